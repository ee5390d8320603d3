#include "fight/prover.hpp"

#include "cache/memory_cache.hpp"
#include "fight/minimax.hpp"

namespace coinsolve::fight {
namespace {

constexpr uint64_t kLeastMemory = 1 << 16, kSmallestTable = 1 << 13;
constexpr uint64_t kNodesWorthThreads = 1 << 15;
constexpr int kGrowthBits = 2;
constexpr size_t kEntriesAtOnce = 256;
// Turns grow, so that a proof ends even where the table is too small to keep one turn's work.
constexpr uint64_t kFirstShare = 1 << 15, kGrowthDivisor = 8;

constexpr size_t kMaxKeyWords = 12;
static_assert(most_key_words(kMaxSeats, clear_bits(kFullTakesRange)) <= kMaxKeyWords);
static_assert(most_key_words(2, clear_bits(kMaxDeadlineRange)) <= kMaxKeyWords);
static_assert(clear_bits(kMaxDeadlineRange) + 1 < 64, "the turn shares a word with the clear bits");

// A table starts small and grows fourfold up to a fixed size, so a short search touches little
// memory. Growing stops the search; it starts again from the root, and finds its work in the table.
template <size_t kWords>
class SizedProver final : public Prover {
 public:
  SizedProver(const Position& root, const Query& query, Budget& budget, ProofCheckpoint* checkpoint)
      : Prover(query, budget),
        layout_(root, clear_bits(query.range)),
        bounds_(root.game, !query.tactics.static_cutoffs),
        checkpoint_(checkpoint),
        threads_(query.tactics.parallel ? budget.threads() : 1),
        stack_bytes_(std::clamp<uint64_t>(budget.memory() / 8, 1 << 20, 1 << 28)),
        most_buckets_(most_buckets(budget.memory())),
        growths_left_(growths(most_buckets_)),
        table_(buckets(), query.range) {
    if (checkpoint) resume();
  }

  std::optional<Proof> prove(const Position& position, const Ordering& ordering, int threshold,
                             uint64_t node_limit) override {
    COINSOLVE_ASSERT(!position.is_over() && std::abs(threshold) <= query_.range);
    const uint64_t alone_until = budget_.done() + kNodesWorthThreads;
    while (budget_.done() < node_limit) {
      budget_.poll();
      if (budget_.done() >= crowded_at()) grow();
      const bool alone = threads_ > 1 && budget_.done() < alone_until;
      const uint64_t stop = std::min({node_limit, crowded_at(), alone ? alone_until : node_limit});
      if (auto proof = search(position, ordering, threshold, alone ? 1 : threads_, stop)) {
        COINSOLVE_ASSERT(!proof->move || position.is_legal(*proof->move));
        return proof;
      }
    }
    return std::nullopt;
  }

 private:
  using Table = TranspositionTable<kWords>;

  // The last table, the one before it and the stacks all fit at once.
  size_t most_buckets(uint64_t memory) const {
    const uint64_t bytes = (memory - std::min<uint64_t>(memory / 8, stack_bytes_)) / 5 * 4;
    return size_t(std::min<uint64_t>(UINT32_MAX, bytes / Table::kBucketBytes));
  }
  static int growths(size_t buckets) {
    int count = 0;
    while ((buckets >>= kGrowthBits) * Table::kBucketBytes >= kSmallestTable) ++count;
    return count;
  }
  size_t buckets() const { return most_buckets_ >> kGrowthBits * growths_left_; }
  uint64_t crowded_at() const {
    if (growths_left_ == 0) return kNoNodeLimit;
    const uint64_t room = buckets() * Table::kSlots / 4 * 3;
    return first_node_ + room - std::min(room, resumed_);
  }

  void grow() {
    while (budget_.done() >= crowded_at()) --growths_left_;
    memory_cache::make_room(buckets() * Table::kBucketBytes / 4 * 5, budget_.memory());
    Table larger(buckets(), query_.range);
    larger.absorb(table_, threads_, budget_);
    table_ = std::move(larger);
  }

  void resume() {
    const size_t words = layout_.words();
    checkpoint_->begin(query_, words);
    resumed_ = checkpoint_->most_entries();
    if (budget_.done() >= crowded_at()) grow();
    table_.share(false);
    checkpoint_->read([&](Checkpoint::Record record) {
      const auto entry = [&](size_t number) {
        Key<kWords> copy{};
        std::copy_n(&record[number * words], words, copy.begin());
        return copy;
      };
      for_slices(budget_, 1, record.size() / words, kEntriesAtOnce, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) table_.prefetch_bucket(table_.key_in(entry(i)));
        for (size_t i = begin; i < end; ++i) table_.add(entry(i));
      });
    });
  }

  std::optional<Proof> search(const Position& position, const Ordering& ordering, int threshold,
                              int threads, uint64_t stop) {
    const auto abdada = threads > 1 ? std::make_unique<AbdadaTable>() : nullptr;
    table_.share(threads > 1);
    std::atomic<bool> proved{false};
    const auto should_continue = [&](uint64_t nodes) {
      budget_.advance(nodes);
      budget_.add_nodes(nodes);
      budget_.poll();
      if (budget_.nodes() > query_.tactics.most_nodes) throw OutOfNodes();
      return !proved && budget_.done() < stop;
    };
    // Vectors may hold twice what they use.
    const size_t stack_bytes = std::max<size_t>(1 << 19, stack_bytes_ / 2 / threads);
    const typename Minimax<kWords>::Shared shared{query_,      layout_,     bounds_,
                                                  ordering,    table_,      abdada.get(),
                                                  checkpoint_, stack_bytes, should_continue};
    std::optional<Proof> first;
    run_workers(budget_, threads, [&](int) {
      Minimax<kWords> search(position, shared, budget_);
      const auto proof = dispatch(budget_.fast(), [&] { return search.run(threshold); });
      if (proof && !proved.exchange(true)) first = proof;
    });
    return first;
  }

  const KeyLayout layout_;
  const TurnBounds bounds_;
  ProofCheckpoint* const checkpoint_;
  const int threads_;
  const uint64_t first_node_ = budget_.done(), stack_bytes_;
  const size_t most_buckets_;
  int growths_left_;
  uint64_t resumed_ = 0;  // entries from the checkpoint
  Table table_;
};

}  // namespace

std::unique_ptr<Prover> Prover::make(const Position& root, const Query& query, Budget& budget,
                                     ProofCheckpoint* checkpoint) {
  budget.require_memory(kLeastMemory, "a transposition table");
  const size_t words = KeyLayout(root, clear_bits(query.range)).words();
  if (words == 1) return std::make_unique<SizedProver<1>>(root, query, budget, checkpoint);
  if (words == 2) return std::make_unique<SizedProver<2>>(root, query, budget, checkpoint);
  if (words <= 4) return std::make_unique<SizedProver<4>>(root, query, budget, checkpoint);
  return std::make_unique<SizedProver<kMaxKeyWords>>(root, query, budget, checkpoint);
}

std::optional<Proof> Prover::prove_duel(const Position& position, int threshold,
                                        uint64_t node_limit) {
  return prove(position, Ordering(position.game, only(0), kThrifty, kThrifty), threshold,
               node_limit);
}

// Much of a search goes into showing that some try of the winning side fails, against every take
// that it has. So each side first tries to win by full takes alone. That is exact: a side that wins
// with fewer moves wins with all of them, and a failure is never taken for a loss.
Proof Prover::prove_team(const Position& position) {
  COINSOLVE_ASSERT(position.game.seats > 2);
  const Seats first = favourite(position, query_.team);
  for (const Seats side : {first, position.all_seats() & ~first}) {
    // A lone seat makes only full takes in any case.
    if (!query_.tactics.narrowing || seats_in(side, position) < 2) {
      return take_turns(position, side, 0);
    }
    const bool is_team = side == query_.team;
    const Proof proof = take_turns(position, side, is_team ? 1 : -1);
    if (proof.team_wins == is_team) return proof;
  }
  return take_turns(position, first, 0);
}

Proof Prover::take_turns(const Position& position, Seats attackers, int threshold) {
  std::span<const Turn> turns = turns_for(position, attackers);
  const Order& at_root = turns[0].order;
  if (query_.tactics.only_order >= 0) {
    turns = {&kEachOrder[query_.tactics.only_order % std::size(kEachOrder)], 1};
  }

  for (uint64_t nodes = kFirstShare;; nodes += nodes / kGrowthDivisor) {
    for (const auto& [order, share] : turns) {
      const Ordering ordering(position.game, attackers, order, at_root);
      const uint64_t stop = budget_.done() + nodes * share;
      if (const auto proof = prove(position, ordering, threshold, stop)) return *proof;
    }
  }
}

}  // namespace coinsolve::fight
