// Minimax on a yes-or-no question, which is alpha-beta with a null window: the first move that
// wins for the mover's side cuts off the rest. The stack is on the heap, as games can be deep.
// Moves are generated in stages, and looked up in the table before any is searched (enhanced
// transposition cut-offs). Threads share the table, and spread out by ABDADA.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "fight/checkpoint.hpp"
#include "fight/moves.hpp"
#include "fight/ordering.hpp"
#include "fight/prover.hpp"
#include "fight/transposition_table.hpp"
#include "fight/turn_bounds.hpp"

namespace coinsolve::fight {

// Positions that some thread is searching, so that the others can try their siblings first (after
// Weill's ABDADA). It only reorders moves, so a lost or mistaken claim costs nothing but time.
class AbdadaTable {
 public:
  bool is_claimed(uint64_t hash) const {
    return slots_[hash >> kShift].load(std::memory_order_relaxed) == tag(hash);
  }
  void claim(uint64_t hash) { slots_[hash >> kShift].store(tag(hash), std::memory_order_relaxed); }
  void release(uint64_t hash) { slots_[hash >> kShift].store(0, std::memory_order_relaxed); }

 private:
  static constexpr int kShift = 64 - 14;

  static uint32_t tag(uint64_t hash) { return uint32_t(hash >> 16) | 1; }

  std::array<std::atomic<uint32_t>, size_t{1} << (64 - kShift)> slots_{};
};

// One thread's search of one position.
template <size_t kWords>
class Minimax {
 public:
  struct Shared {
    const Query& query;
    const KeyLayout& layout;
    const TurnBounds& bounds;
    const Ordering& ordering;
    TranspositionTable<kWords>& table;
    AbdadaTable* abdada;          // null for a lone thread
    ProofCheckpoint* checkpoint;  // null without a checkpoint
    size_t stack_bytes;
    // Told the nodes since its last call. False stops the search.
    std::function<bool(uint64_t)> should_continue;
  };

  Minimax(const Position& position, const Shared& shared, Budget& budget)
      : shared_(shared), now_(position), pacer_(budget) {
    for (int seat = 0; seat < now_.game.seats; ++seat) {
      const Pile& hand = now_.hands[seat];
      turns_[seat] = {count_coins(hand), shared.bounds.most_of_hand(hand)};
    }
  }

  // The exact answer at `threshold`, or nothing if the search was stopped. All that it stores is
  // exact either way. The game is not over.
  COINSOLVE_HOT std::optional<Proof> run(int threshold) {
    enter(now_.turn, shared_.layout.template key_of<kWords>(now_), threshold);
    for (;;) {
      if (nodes_ - reported_ >= kNodesPerReport && !check_in()) return std::nullopt;
      Frame& frame = frames_.back();
      if (frame.state == State::kOpen) {
        step(frame);
        continue;
      }
      const bool team_wins = (frame.state == State::kWon) == in_team(frame);
      if (shared_.query.tactics.transpositions) store(frame, team_wins);
      if (frames_.size() == 1) {
        report();
        if (frame.state == State::kLost) return Proof{team_wins, std::nullopt};
        return Proof{team_wins, children_[frame.current].move};
      }
      leave();
      if (team_wins == in_team(frames_.back())) frames_.back().state = State::kWon;
    }
  }

 private:
  static constexpr uint64_t kNodesPerReport = 512;
  static constexpr size_t kMovesAtOnce = 128;
  static constexpr size_t kSharedDepth = 64;

  enum class State : uint8_t { kOpen, kWon, kLost };  // for the mover's side

  // Takes to which nothing can be added come first, and usually spare generating the rest.
  enum class Stage : uint8_t { kFullTakes, kOtherTakes, kDone };

  struct Child {
    Key<kWords> key;
    int64_t score;
    Turns turns;
    Move move;
    bool deferred;
  };

  struct Frame {
    Key<kWords> key;
    MoveGenerator moves{0};
    Turns turns;
    uint64_t nodes_before;
    size_t begin, current, next;  // its children run from `begin` to the end of the list
    int mover, next_mover = 0, threshold, threshold_below;
    State state = State::kOpen;
    Stage stage = Stage::kFullTakes;
    bool has_tried = false, has_claim = false;
  };

  bool in_team(const Frame& frame) const { return has(shared_.query.team, frame.mover); }
  bool has_deadlines() const { return now_.game.seats == 2; }
  bool keeps_to_full_takes(const Frame& frame) const {
    return !has_deadlines() && frame.threshold == (in_team(frame) ? 1 : -1);
  }

  // Whether what was updated move by move is what the position gives afresh.
  bool is_in_step(const Frame& frame) const {
    Position position = now_;
    position.turn = frame.mover;
    const Pile& hand = position.hands[frame.mover];
    return !position.is_over() && frame.key == shared_.layout.template key_of<kWords>(position) &&
           frame.turns.fewest == count_coins(hand) &&
           frame.turns.most == shared_.bounds.most_of_hand(hand);
  }

  COINSOLVE_HOT void enter(int mover, const Key<kWords>& key, int threshold) {
    const size_t end = children_.size();
    // A deadline comes a ply nearer.
    const int step = has_deadlines() ? (threshold > 0) - (threshold < 0) : 0;
    frames_.push_back({.key = key,
                       .turns = turns_[mover],
                       .nodes_before = nodes_++,
                       .begin = end,
                       .current = end,
                       .next = end,
                       .mover = mover,
                       .threshold = threshold,
                       .threshold_below = threshold + step});
    COINSOLVE_ASSERT(is_in_step(frames_.back()));
  }

  COINSOLVE_HOT void store(const Frame& frame, bool team_wins) {
    const uint64_t nodes = nodes_ - frame.nodes_before;
    const auto entry = shared_.table.entry(frame.key, frame.threshold, team_wins, nodes);
    shared_.table.add(entry);
    if (!shared_.checkpoint) return;
    // Which entries are worth saving is hard to predict, so each is written, and some are kept.
    if (noted_ + kWords > for_checkpoint_.size()) for_checkpoint_.resize(2 * (noted_ + kWords));
    std::copy(entry.begin(), entry.end(), for_checkpoint_.begin() + noted_);
    noted_ += shared_.layout.words() * (nodes >= shared_.checkpoint->least_nodes());
  }

  COINSOLVE_HOT void leave() {
    children_.resize(frames_.back().begin);
    frames_.pop_back();
    Frame& parent = frames_.back();
    const Child& child = children_[parent.current];
    if (parent.has_claim) shared_.abdada->release(hash_of(child.key));
    shift_coins<-1>(parent.mover, child.move);
    turns_[parent.mover] = parent.turns;
  }

  template <int kSign>
  COINSOLVE_HOT void shift_coins(int seat, const Move& move) {
    Pile hand = now_.hands[seat], table = now_.table;
    for (int d = 0; d < kMaxDenominations; ++d) {
      const auto gain = int16_t(kSign * (move.change[d] - (int16_t(d) == int16_t(move.coin))));
      hand[d] = int16_t(hand[d] + gain);
      table[d] = int16_t(table[d] - gain);
    }
    now_.hands[seat] = hand;
    now_.table = table;
  }

  // Tries the frame's next move.
  COINSOLVE_HOT void step(Frame& frame) {
    if (frame.next == children_.size()) return generate(frame);
    frame.current = frame.next++;
    const Child child = children_[frame.current];
    if (frame.has_tried || frames_.size() == 1) {
      if (const auto known = shared_.table.find(child.key, frame.threshold_below)) {
        if (*known == in_team(frame)) frame.state = State::kWon;
        return;
      }
    }
    // Threads share the first move, which usually decides. The root keeps to its order, so that
    // the move it names does not depend on the threads.
    const size_t depth = frames_.size();
    frame.has_claim = shared_.abdada && frame.has_tried && depth > 1 && depth < kSharedDepth;
    if (frame.has_claim) {
      if (!child.deferred && shared_.abdada->is_claimed(hash_of(child.key))) {
        children_.emplace_back(child).deferred = true;
        return;
      }
      shared_.abdada->claim(hash_of(child.key));
    }
    frame.has_tried = true;
    shift_coins<1>(frame.mover, child.move);
    turns_[frame.mover] = child.turns;
    enter(frame.next_mover, child.key, frame.threshold_below);
  }

  // Lists the next moves that need a search, best first, or else decides the frame.
  COINSOLVE_HOT void generate(Frame& frame) {
    const StaticCutoff cutoff(turns_, now_.game.seats, frame.mover, shared_.query,
                              has_deadlines() ? frame.threshold : 0);
    if (frame.stage == Stage::kDone || cutoff.is_lost(frame.turns.most - 1)) {
      frame.state = State::kLost;
      return;
    }
    children_.resize(frame.begin);
    frame.next = frame.begin;
    frame.next_mover = cutoff.next_mover();
    Key<kWords> passed = frame.key;
    shared_.layout.add_turn(passed, frame.next_mover - frame.mover);
    const Ordering::Weights& weights =
        shared_.ordering.for_turn(now_, frame.mover, frames_.size() == 1);
    MoveGenerator moves = frame.moves;
    while (children_.size() < frame.begin + kMovesAtOnce) {
      if (!moves.next(now_.game, now_.hands[frame.mover], now_.table, pacer_)) {
        moves = next_stage(frame);
        break;
      }
      if (frame.stage == Stage::kOtherTakes && !moves.could_add(0, now_.game, now_.table)) continue;
      const Child child = make_child(frame, passed, moves.move(), weights);
      if (cutoff.is_lost(child.turns.most)) continue;
      children_.push_back(child);
      if (cutoff.is_won(child.turns.fewest)) {
        frame.current = children_.size() - 1;
        frame.state = State::kWon;
        return;
      }
      shared_.table.prefetch_bucket(child.key);
    }
    frame.moves = moves;
    sort_children(frame);
  }

  MoveGenerator next_stage(Frame& frame) const {
    const Seats team = shared_.query.team, all = now_.all_seats();
    const Seats teammates = (in_team(frame) ? team : all & ~team) & ~only(frame.mover);
    int not_to_leave = 0;
    if (frame.stage == Stage::kFullTakes && !keeps_to_full_takes(frame)) {
      not_to_leave = shared_.query.tactics.dominance ? first_not_to_leave(now_, teammates)
                                                     : MoveGenerator::kEveryMove;
    }
    frame.stage = not_to_leave > 0 ? Stage::kOtherTakes : Stage::kDone;
    return MoveGenerator(not_to_leave);
  }

  COINSOLVE_HOT Child make_child(const Frame& frame, const Key<kWords>& passed, const Move& move,
                                 const Ordering::Weights& weights) const {
    Child child{passed,
                weights.played[move.coin],
                {frame.turns.fewest - 1, frame.turns.most - shared_.bounds.most_of_coin(move.coin)},
                move,
                false};
    shared_.layout.add_coins(child.key, frame.mover, move.coin, -1);
    for (int d = 0; d < move.coin; ++d) {
      const int count = move.change[d];
      child.score += count * weights.taken[d];
      child.turns.fewest += count;
      child.turns.most += count * shared_.bounds.most_of_coin(d);
      shared_.layout.add_coins(child.key, frame.mover, d, count);
    }
    if (weights.change_left != 0) {
      const int pennies_left = now_.table[0] - move.change[0] + (move.coin == 0);
      child.score += shared_.ordering.score_of_table(weights, pennies_left);
    }
    return child;
  }

  // Below the root, asks the table about every move before any is searched.
  COINSOLVE_HOT void sort_children(Frame& frame) {
    size_t end = frame.begin;
    for (size_t i = frame.begin; i < children_.size(); ++i) {
      if (frames_.size() > 1) {
        if (const auto known = shared_.table.find(children_[i].key, frame.threshold_below)) {
          if (*known != in_team(frame)) continue;
          frame.state = State::kWon;
          return;
        }
      }
      const Child child = children_[i];
      size_t place = end++;
      for (; place > frame.begin && children_[place - 1].score < child.score; --place) {
        children_[place] = children_[place - 1];
      }
      children_[place] = child;
    }
    children_.resize(end);
  }

  COINSOLVE_NOINLINE bool check_in() {
    if (frames_.size() * sizeof(Frame) + children_.size() * sizeof(Child) > shared_.stack_bytes) {
      throw StackFull();
    }
    if (shared_.abdada) drop_work_done_elsewhere();
    return report();
  }

  COINSOLVE_NOINLINE bool report() {
    if (shared_.checkpoint) shared_.checkpoint->add({for_checkpoint_.data(), noted_});
    noted_ = 0;
    return shared_.should_continue(nodes_ - std::exchange(reported_, nodes_));
  }

  void drop_work_done_elsewhere() {
    for (size_t depth = 1; depth < std::min(kSharedDepth, frames_.size()); ++depth) {
      if (const auto known = shared_.table.find(frames_[depth].key, frames_[depth].threshold)) {
        while (frames_.size() > depth + 1) leave();
        frames_.back().state = *known == in_team(frames_.back()) ? State::kWon : State::kLost;
      }
    }
  }

  const Shared shared_;
  Position now_;  // but for the turn, which the frames keep
  Pacer pacer_;
  std::array<Turns, kMaxSeats> turns_{};
  std::vector<Frame> frames_;
  std::vector<Child> children_;
  std::vector<uint64_t> for_checkpoint_;  // entries since the last report
  size_t noted_ = 0;                      // words of those
  uint64_t nodes_ = 0, reported_ = 0;
};

}  // namespace coinsolve::fight
