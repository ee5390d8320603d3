#include "change/approximate/beam.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "cache/memory_cache.hpp"
#include "change/approximate/beam_guide.hpp"
#include "change/approximate/squared_distances.hpp"
#include "support/pages.hpp"
#include "support/random.hpp"
#include "support/workers.hpp"

namespace coinsolve::change {
namespace {

using Node = BeamGuide::Node;
using Move = BeamGuide::Move;

constexpr size_t kBatch = 16;   // nodes whose cache misses overlap
constexpr size_t kSlice = 256;  // nodes that a thread takes at a time
constexpr size_t kMostChildren = 4;
constexpr size_t kSeenPerNode = 4;
// The widest layer is still sorted within a few hundredths of a second.
constexpr size_t kNarrowest = 16, kWidest = 1 << 20;
constexpr double kLeastNodeSeconds = 7e-8;
// Early layers get more than an even share of the time, as heuristics err most far from the goal.
constexpr double kEarlyShare = 1.3;

// How a node came from the layer before.
struct Link {
  uint32_t parent : 26, from : 6;
};

// A child that competes for a place in the next layer. The lowest scores win.
struct Candidate {
  Link link;
  uint32_t hash;
  int score;
};

// An array of nodes with their States.
class Nodes {
 public:
  Nodes(size_t count, size_t node_bytes) : pages_(count * node_bytes), node_bytes_(node_bytes) {}

  Node* at(size_t place) const {
    return reinterpret_cast<Node*>(pages_.as<char>() + place * node_bytes_);
  }
  void fetch(size_t place) const {
    const char* first = pages_.as<char>() + place * node_bytes_;
    for (size_t byte = 0; byte < node_bytes_; byte += 64) prefetch(first + byte);
    prefetch(first + node_bytes_ - 1);
  }

 private:
  Pages pages_;
  size_t node_bytes_;
};

// An upper bound on the memory that a beam of this width takes.
double beam_bytes(size_t width, size_t node_bytes, int longest) {
  const size_t lists = 2 * kMostChildren * sizeof(Candidate) + sizeof(int) +
                       2 * kSeenPerNode * sizeof(uint32_t) + longest * sizeof(Link);
  return 2 * Pages::footprint(double(width * node_bytes)) + double(width * lists) +
         SquaredDistances::kMostBytes;
}

// Boards rank by the heuristic's estimate and a `Score`, which sees what bounds must leave out.
template <class Score>
class Beam {
 public:
  Beam(const Puzzle& puzzle, Score score, const BeamGuide& guide, const BeamOptions& options,
       size_t widest, Budget& budget)
      : allowance_(budget, options.seconds),
        puzzle_(puzzle),
        guide_(guide),
        options_(options),
        widest_(widest),
        budget_(budget),
        score_(std::move(score)),
        keys_(puzzle.counts.size()),
        parents_(widest, guide.node_bytes()),
        layer_(widest, guide.node_bytes()),
        seen_(std::bit_ceil(kSeenPerNode * widest)) {
    Random random(options.seed);
    for (auto& by_cell : keys_) {
      std::generate_n(by_cell.begin(), puzzle.grid.size(), [&] { return uint32_t(random.next()); });
    }
  }

  Moves run(const Board& board, uint64_t& nodes) {
    const size_t threads = std::min(size_t(budget_.threads()), 1 + widest_ / (4 * kSlice));
    ThreadPool pool(budget_, int(threads));
    Node& root = *layer_.at(0);
    root = {.board = board, .last_gap = board.gap, .hash = 0, .score = score_.of(board)};
    guide_.load(root);
    slices_.resize(1);
    offer_children(0, 1, Nodes(kMostChildren, guide_.node_bytes()), slices_[0]);
    std::optional<Candidate> nearest;
    size_t nearest_depth = 0;
    while (true) {
      for (const Slice& slice : slices_) {
        if (slice.goal) return moves_to(*slice.goal, trail_.size(), board.gap);
      }
      trail_.push_back(select(next_width()));
      const size_t size = trail_.back().size();
      if (size == 0) return nearest ? moves_to(nearest->link, nearest_depth, board.gap) : Moves();
      if (!nearest || sorted_[0].score < nearest->score) {
        nearest = sorted_[0];
        nearest_depth = trail_.size() - 1;
      }
      std::swap(parents_, layer_);
      slices_.resize((size + kSlice - 1) / kSlice);
      budget_.poll();
      pool.run(slices_.size(), [&](size_t slice) { expand(slice); });
      expanded_ += size;
      nodes += size;
      budget_.add_nodes(size);
    }
  }

 private:
  // What one slice of a layer offers for the next.
  struct alignas(64) Slice {
    std::vector<Candidate> candidates;
    std::optional<Link> goal;
  };

  // By the speed so far. Setting up is taken to have cost as much as one full layer.
  size_t next_width() const {
    const double node_seconds = allowance_.seconds_spent() / double(expanded_ + widest_);
    const double layers = options_.longest - double(trail_.size()) + 2;
    const double width =
        kEarlyShare * allowance_.seconds_left() / layers / std::max(node_seconds, 1e-9);
    return size_t(std::clamp(width, double(kNarrowest), double(widest_)));
  }

  // Zobrist hashing, relative to the root.
  uint32_t hash_after(const Node& node, int from) const {
    const auto& by_cell = keys_[node.board.kinds[from]];
    return node.hash ^ by_cell[from] ^ by_cell[node.board.gap];
  }

  void expand(size_t number) {
    const size_t begin = number * kSlice, end = std::min(begin + kSlice, trail_.back().size());
    Slice& slice = slices_[number];
    const Nodes scratch(kBatch * kMostChildren, guide_.node_bytes());
    slice.candidates.clear();
    slice.candidates.reserve((end - begin) * (kMostChildren - 1));
    for (size_t first = begin; first < end; first += kBatch) {
      const size_t last = std::min(end, first + kBatch);
      dispatch(budget_.fast(), [&] {
        make_nodes(first, last);
        offer_children(first, last, scratch, slice);
      });
    }
  }

  // Most candidates lose, so they keep no State, and the winners' are computed again here.
  COINSOLVE_HOT void make_nodes(size_t begin, size_t end) const {
    const std::vector<Link>& links = trail_.back();
    std::array<Move, kBatch> moves;
    for (size_t i = begin; i < end; ++i) {
      if (i + kBatch < links.size()) parents_.fetch(links[i + kBatch].parent);
      const Node& parent = *parents_.at(links[i].parent);
      const int from = links[i].from;
      Node& node = *layer_.at(i);
      node.board = parent.board;
      node.board.slide(from);
      node.last_gap = parent.board.gap;
      node.hash = hash_after(parent, from);
      moves[i - begin] = {&parent, &node, from, {}};
    }
    guide_.evaluate({moves.data(), end - begin});
    for (size_t i = begin; i < end; ++i) {
      const Move& move = moves[i - begin];
      move.child->score = scores_[i] - rest_of_score(move.estimate, move.child->hash);
    }
  }

  // The hash breaks ties.
  static int rest_of_score(BeamGuide::Estimate estimate, uint32_t hash) {
    return estimate.rank * Score::kPerMove / 8 + int(hash >> 30);
  }

  COINSOLVE_HOT void offer_children(size_t begin, size_t end, const Nodes& scratch,
                                    Slice& slice) const {
    std::array<Move, kBatch * kMostChildren> moves;
    std::array<uint32_t, kBatch * kMostChildren> places;
    size_t count = 0;
    for (size_t i = begin; i < end; ++i) {
      const Node& node = *layer_.at(i);
      const Grid::Neighbours& around = puzzle_.grid.neighbours(node.board.gap);
      for (size_t k = 0; k < kMostChildren; ++k) {  // without a branch to mispredict
        moves[count] = {&node, scratch.at(count), around.cells[k], {}};
        places[count] = uint32_t(i);
        count += int{k < around.count} & int{around.cells[k] != node.last_gap};
      }
    }
    guide_.evaluate({moves.data(), count});

    const int moves_left = options_.longest - int(trail_.size()) - 1;
    for (size_t m = 0; m < count; ++m) {
      const auto& [parent, child, from, estimate] = moves[m];
      if (estimate.bound > moves_left) continue;
      const Link link{places[m], uint32_t(from)};
      const uint32_t hash = hash_after(*parent, from);
      const int score = parent->score + score_.change(parent->board, from);
      slice.candidates.push_back({link, hash, score + rest_of_score(estimate, hash)});
      if (estimate.bound == 0) {
        Board board = parent->board;
        board.slide(from);
        if (puzzle_.is_goal(board)) slice.goal = link;
      }
    }
  }

  template <class Use>
  void for_candidates(const Use& use) const {
    for (const Slice& slice : slices_) {
      for (const Candidate& candidate : slice.candidates) use(candidate);
    }
  }

  // A counting sort by score.
  void sort_candidates() {
    sorted_.clear();
    int least = INT_MAX, most = INT_MIN;
    for_candidates([&](const Candidate& candidate) {
      least = std::min(least, candidate.score);
      most = std::max(most, candidate.score);
    });
    if (least > most) return;
    std::vector<uint32_t> starts(most - least + 2);
    for_candidates([&](const Candidate& candidate) { ++starts[candidate.score - least + 1]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted_.resize(starts.back());
    for_candidates([&](const Candidate& candidate) {
      sorted_[starts[candidate.score - least]++] = candidate;
    });
  }

  // The best candidates that recent layers have not held. Two boards with one hash only lose the
  // beam a node.
  std::vector<Link> select(size_t width) {
    sort_candidates();
    std::vector<Link> links(std::min(width, sorted_.size()));
    scores_.resize(links.size());
    const size_t mask = seen_.size() - 1;
    size_t kept = 0;
    for (size_t i = 0; i < sorted_.size() && kept < links.size(); ++i) {
      if (i + kBatch < sorted_.size()) prefetch(&seen_[sorted_[i + kBatch].hash & mask]);
      const Candidate& candidate = sorted_[i];
      links[kept] = candidate.link;
      scores_[kept] = candidate.score;
      kept += std::exchange(seen_[candidate.hash & mask], candidate.hash) != candidate.hash;
    }
    links.resize(kept);
    return links;
  }

  // `depth` is that of the link's parent.
  Moves moves_to(Link link, size_t depth, int first_gap) const {
    Moves moves(depth + 1, kUp);
    for (; depth > 0; --depth) {
      const Link before = trail_[depth - 1][link.parent];
      moves[depth] = puzzle_.grid.direction(before.from, link.from);
      link = before;
    }
    moves[0] = puzzle_.grid.direction(first_gap, link.from);
    return moves;
  }

  const Budget allowance_;
  const Puzzle& puzzle_;
  const BeamGuide& guide_;
  const BeamOptions options_;
  const size_t widest_;
  Budget& budget_;
  const Score score_;
  std::vector<std::array<uint32_t, kMaxCells>> keys_;  // by kind and cell
  Nodes parents_, layer_;
  std::vector<std::vector<Link>> trail_;  // by depth, from 1
  std::vector<int> scores_;               // of the last layer
  std::vector<Slice> slices_;
  std::vector<Candidate> sorted_;
  std::vector<uint32_t> seen_;
  uint64_t expanded_ = 0;
};

}  // namespace

Moves beam_search(const Puzzle& puzzle, const Board& board, const AnyHeuristic& heuristic,
                  const BeamOptions& options, uint64_t& nodes, Budget& budget) {
  const auto guide = make_beam_guide(puzzle.grid, heuristic, budget.fast());
  const auto bytes = [&](size_t width) {
    return beam_bytes(width, guide->node_bytes(), options.longest);
  };
  const double in_time =
      options.seconds * budget.threads() / kLeastNodeSeconds / (options.longest + 1);
  auto widest = size_t(std::clamp<double>(in_time, kNarrowest, kWidest));
  while (bytes(widest) > options.bytes) {
    widest -= widest / 8;
    if (widest < kNarrowest) return {};
  }
  memory_cache::make_room(uint64_t(bytes(widest)), budget.memory());
  if (FittedScore::suits(puzzle)) {
    return Beam(puzzle, FittedScore(puzzle, options.weights), *guide, options, widest, budget)
        .run(board, nodes);
  }
  return Beam(puzzle, SquaredDistances(puzzle), *guide, options, widest, budget).run(board, nodes);
}

}  // namespace coinsolve::change
