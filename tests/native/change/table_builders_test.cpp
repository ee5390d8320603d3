// The three bit-parallel table builders, against the plain one.
#include <doctest/doctest.h>

#include <cstring>

#include "budgets.hpp"
#include "change/pdb/group_table.hpp"
#include "change/pdb/mirror_table.hpp"
#include "change/pdb/two_kind_table.hpp"
#include "change/puzzles.hpp"

namespace coinsolve::change {
namespace {

// A picture as in a table's name: kinds from a, _ for the gap, and a dot for a blank.
GroupGoal drawn(int rows, const std::string& picture, bool is_target) {
  GroupGoal puzzle{{Grid(rows, int(picture.size()) / rows), {}, {}}};
  Board board{.kinds = {}, .gap = uint8_t(picture.find('_'))};
  for (size_t cell = 0; cell < picture.size(); ++cell) {
    board.kinds[cell] = picture[cell] < 'a' ? kNoCoin : Kind(picture[cell] - 'a');
  }
  for (char kind = 'a'; picture.find(kind) != picture.npos; ++kind) {
    puzzle.counts.push_back(int(std::count(picture.begin(), picture.end(), kind)));
  }
  if (is_target) puzzle.target = board;
  return puzzle;
}

int look_up(const MirrorTable& table, const Board& board) { return table.distance(board); }
int look_up(const GroupTable& table, const Board& board) {
  GroupWalk walk(table, board);
  GroupWalk::finish_all({&walk, 1});
  return walk.steps();
}
int look_up(const TwoKindTable& table, const Board& board) {
  return table.distance(table.coins_of(board), board.gap);
}

template <class Type>
void check_every_entry(const GroupGoal& puzzle) {
  const TrueDistances plain(puzzle);
  REQUIRE(plain.boards.size() > 10);
  for (const bool portable : {false, true}) {
    INFO(puzzle.name(), ", portable: ", portable);
    Limits limits = test_limits();
    limits.portable = portable;
    Budget budget(limits);
    Type table(puzzle, budget);
    table.adopt(table.compute_payload(budget));
    const auto is_wrong = [&](const Board& board) {
      return look_up(table, board) != plain.of(board);
    };
    CHECK(std::count_if(plain.boards.begin(), plain.boards.end(), is_wrong) == 0);
  }
}

// For tables that are large enough for threads, and too large for the plain builder.
template <class Type>
void check_threads_agree(const GroupGoal& puzzle) {
  INFO(puzzle.name());
  Budget one(test_limits(1)), three(test_limits(3));
  const Type table(puzzle, one);
  const Pages alone = table.compute_payload(one), shared = table.compute_payload(three);
  CHECK(std::memcmp(alone.as<char>(), shared.as<char>(), table.payload_bytes()) == 0);
}

}  // namespace

TEST_CASE("a mirror table holds the plain builder's distances") {
  check_every_entry<MirrorTable>(drawn(3, "aabbc_", false));
  check_every_entry<MirrorTable>(drawn(3, "aaaabbcd_", false));
  check_every_entry<MirrorTable>(drawn(5, "aaaabbccd_", false));
  check_every_entry<MirrorTable>(drawn(7, "aaaaaaaaaabbb_", false));
  check_every_entry<MirrorTable>(drawn(3, "aaaaaaaaaaaabb_", false));
  check_every_entry<MirrorTable>(
      drawn(3, "aaaaaaaaaaaaaaaaaaaabbb_", false));  // lanes past one word
}

TEST_CASE("a group's table holds the plain builder's distances") {
  check_every_entry<GroupTable>(drawn(2, "_abcde", true));
  check_every_entry<GroupTable>(drawn(4, "_a..b......c....", true));  // it shuts in the gap
  check_every_entry<GroupTable>(drawn(3, "abc.._.de", true));         // orders past one word
  check_every_entry<GroupTable>(drawn(3, "aa..._..b..b", true));
  check_every_entry<GroupTable>(drawn(3, "aabb......._", false));
  check_every_entry<GroupTable>(drawn(5, "aaaab...._", false));
  for (const char* picture : {"aabbcc.._", "aabbcd.._"}) {
    GroupGoal alike = drawn(3, picture, false);
    alike.middle_pairs = 1;  // which rules nothing out on three columns
    check_every_entry<GroupTable>(alike);
  }
}

TEST_CASE("a table of two kinds holds the plain builder's distances") {
  check_every_entry<TwoKindTable>(drawn(2, "aa_bba", true));
  check_every_entry<TwoKindTable>(drawn(3, "ababa_ababab", true));
  check_every_entry<TwoKindTable>(drawn(6, "abbbbbaaaab_", true));
  check_every_entry<TwoKindTable>(drawn(2, "_aaaaaaaaaaaaaaaaaaaaaabba", true));
  check_every_entry<TwoKindTable>(drawn(5, "abbbbbbbbbbb_bbbbbbbbbbba", true));
}

TEST_CASE("threads build the table that one thread does") {
  check_threads_agree<MirrorTable>(drawn(3, "aaaaabbbbccccd_", false));
  check_threads_agree<GroupTable>(drawn(4, "_abcde..........", true));
  check_threads_agree<TwoKindTable>(drawn(4, "_aaaaaaaaaaaaaaabbbbbbbb", true));
}

}  // namespace coinsolve::change
