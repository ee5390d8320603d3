// Lists the positions of a tablebase that play can reach.
#include "cache/memory_cache.hpp"
#include "fight/solver.hpp"
#include "fight/tablebase.hpp"
#include "support/errors.hpp"

namespace coinsolve::fight {
namespace {

// Calls `use(mover, other, entry)` for the unfinished positions of one slice that are marked.
template <class Use>
void for_marked(const TablebaseIndex& index, const bool* marks, Pile mover, Pile other,
                Pacer& pacer, const Use& use) {
  const size_t slice = index.slice(mover, other);
  for (mover[0] = int16_t(index.most_pennies()); mover[0] >= 0; --mover[0]) {
    for (other[0] = int16_t(index.last_in_row(mover[0])); other[0] >= 0; --other[0]) {
      pacer.tick();
      const size_t entry = slice + index.row(mover[0]) + other[0];
      if (marks[entry] && mover != Pile{} && other != Pile{}) use(mover, other, entry);
    }
  }
}

class Reach {
 public:
  Reach(const TablebaseIndex& index, const std::vector<Pile>& sets, const Position& root,
        Pacer& pacer)
      : index_(index), pacer_(pacer), pages_(size_t(index.entries())), marks_(pages_.as<bool>()) {
    marks_[index.entry(root.hands[0], root.hands[1])] = true;
    // Moves lead only to sets with lower numbers, or within a pair.
    for (size_t first = sets.size(); first-- > 0;) {
      for (size_t second = first + 1; second-- > 0;) {
        pacer.tick();
        if (!index.can_meet(sets[first], sets[second])) continue;
        spend_pennies(sets[first], sets[second]);
        spend_larger(sets[first], sets[second]);
        if (first != second) spend_larger(sets[second], sets[first]);
      }
    }
  }

  const bool* marks() const { return marks_; }
  size_t count() const { return count_; }

 private:
  void spend_pennies(const Pile& first, const Pile& second) {
    bool* first_moves = marks_ + index_.slice(first, second);
    bool* second_moves = marks_ + index_.slice(second, first);
    for (int a = index_.most_pennies(); a >= 0; --a) {
      pacer_.tick();
      for (int b = index_.last_in_row(a); b >= 0; --b) {
        if ((a == 0 && first == Pile{}) || (b == 0 && second == Pile{})) continue;
        const size_t ab = index_.row(a) + b, ba = index_.row(b) + a;
        if (a > 0 && first_moves[ab]) second_moves[ba - 1] = true;
        if (b > 0 && second_moves[ba]) first_moves[ab - 1] = true;
      }
    }
  }

  void spend_larger(const Pile& larger, const Pile& other_larger) {
    held_.clear();
    for_marked(index_, marks_, larger, other_larger, pacer_,
               [&](const Pile& mover, const Pile& other, size_t) {
                 held_.push_back({mover[0], other[0]});
               });
    count_ += held_.size();
    if (held_.empty()) return;
    index_.for_larger_moves(larger, other_larger, pacer_, [&](size_t slice, int pennies) {
      pacer_.tick(int64_t(held_.size()));
      for (const auto& [own, theirs] : held_) {
        const int most = std::min(index_.last_in_row(theirs) - own, pennies);
        std::fill_n(marks_ + slice + index_.row(theirs) + own, most + 1, true);
      }
    });
  }

  const TablebaseIndex& index_;
  Pacer& pacer_;
  Pages pages_;
  bool* marks_;
  size_t count_ = 0;
  std::vector<std::array<int16_t, 2>> held_;  // the pennies in each hand
};

}  // namespace

Tabulation tabulate(const Position& position, Budget& budget) {
  const Position root = position.compact();
  if (root.game.seats > 2) throw InputError("tabulate is for two players");
  if (root.game.seats < 2) return {};
  const TablebaseIndex index(root);
  const double working_bytes = Tablebase::bytes(index) + Pages::footprint(index.entries());
  budget.require_memory(working_bytes, "the index of all positions");
  const Tablebase values(index, budget);
  if (!values.is_sound()) throw LimitError("these games are too long to tabulate");
  Pacer pacer(budget);
  const Reach reach(index, values.larger_sets(), root, pacer);

  const size_t count = reach.count(), width = root.game.denominations;
  const double bytes = working_bytes + double(count * (3 * width * sizeof(int16_t) + 5));
  budget.require_memory(bytes, "the list of all positions");
  memory_cache::make_room(uint64_t(bytes), budget.memory());
  Tabulation all{0,
                 budget.done(),
                 Pages(count * 2 * width * sizeof(int16_t)),
                 Pages(count * width * sizeof(int16_t)),
                 Pages(count),
                 Pages(count * sizeof(int32_t))};
  const auto add = [&](const Pile& mover, const Pile& other, size_t entry) {
    const size_t row = all.count++;
    for (size_t d = 0; d < width; ++d) {
      all.hands.as<int16_t>()[2 * row * width + d] = mover[d];
      all.hands.as<int16_t>()[(2 * row + 1) * width + d] = other[d];
      all.table.as<int16_t>()[row * width + d] = int16_t(root.game.totals[d] - mover[d] - other[d]);
    }
    all.mover_wins.as<bool>()[row] = values.value(entry).mover_wins;
    all.plies.as<int32_t>()[row] = values.value(entry).plies;
  };
  for (const Pile& mover : values.larger_sets()) {
    for (const Pile& other : values.larger_sets()) {
      pacer.tick();
      if (index.can_meet(mover, other)) for_marked(index, reach.marks(), mover, other, pacer, add);
    }
  }
  return all;
}

}  // namespace coinsolve::fight
