// A perfect index of boards for the mirror goal.
//
// Turning a board upside down keeps its distance from the goal, so the gap is taken to be in the
// top half or the middle row. The coins there, in reading order, are the board's *sequence*; a
// sideways move leaves it as it is. The bottom half, read from the last row up, is its *lane*.
//
//      a b c d      sequence = head + tail = abcd + efg
//      e f _ g      gap      = 6
//      h i j k      lane     = hijk            mirrored when lane = head, gap in the middle row
//
// No move between such boards touches the lane, so all lanes of a sequence can move at once.
#pragma once

#include <cstdint>
#include <vector>

#include "change/pdb/arrangements.hpp"

namespace coinsolve::change {

class MirrorIndex {
 public:
  using Bag = Arrangements::Bag;

  // The boards whose lanes hold the same coins.
  struct Family {
    Bag lane_bag;
    uint32_t sequences, lanes, words;  // words of 64 lanes
    uint64_t first_sequence, first_word, first_entry;

    // While a table is built, a family's bits are laid out [gap][sequence][word].
    size_t words_per_gap() const { return size_t{sequences} * words; }
    size_t word(int gap, size_t sequence = 0) const {
      return first_word + gap * words_per_gap() + sequence * words;
    }
  };

  // The boards of a family whose heads hold the same coins, in the order tail, head.
  struct Block {
    uint32_t family, head_family;
    uint32_t offset;  // its first sequence within the family
    uint32_t heads, tails;

    uint32_t end() const { return offset + heads * tails; }
  };

  struct Totals {
    double sequences = 0, words = 0, entries = 0, index_bytes = 0;
  };
  // The size of an index, without building it.
  static Totals measure(const Grid& grid, const Counts& counts);

  MirrorIndex(const Grid& grid, const Counts& counts);

  const Grid& grid() const { return grid_; }
  int gaps() const { return grid_.half() + grid_.cols(); }
  const Totals& totals() const { return totals_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  const std::vector<Family>& families() const { return families_; }
  const Family& family(const Block& block) const { return families_[block.family]; }
  // Where the block's boards land when they are turned upside down, with the gap in the middle.
  const Block& flipped(const Block& block) const { return find(block.head_family, block.family); }

  uint32_t sequence_number(uint32_t family, const Kind* sequence) const;
  void read_sequence(const Block& block, uint32_t number, Kind* sequence) const;
  // Makes it the one with the next number in its block, which is quicker than reading that.
  void next_sequence(Kind* sequence) const {
    Kind* const tail = sequence + grid_.half();
    if (!std::next_permutation(sequence, tail))
      std::next_permutation(tail, tail + grid_.cols() - 1);
  }
  void read_lane(const Family& family, uint32_t lane, Kind* coins) const {
    orders_.unrank({family.lane_bag, lane}, coins);
  }

  // The gap varies fastest, so a sideways move stays within a cache line.
  uint64_t entry(const Family& family, uint32_t sequence, uint32_t lane, int gap) const {
    return family.first_entry + (uint64_t{sequence} * family.lanes + lane) * gaps() + gap;
  }
  uint64_t entry(const Board& board) const;

 private:
  const Block& find(uint32_t family, uint32_t head_family) const {
    return blocks_[block_of_[family * families_.size() + head_family]];
  }

  Grid grid_;
  Arrangements orders_;
  Totals totals_;
  std::vector<Family> families_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> family_of_;  // by bag
  std::vector<uint32_t> block_of_;   // by family and the head's family
};

}  // namespace coinsolve::change
