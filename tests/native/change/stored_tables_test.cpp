#include <doctest/doctest.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "budgets.hpp"
#include "cache/disk_cache.hpp"
#include "change/planner/tier.hpp"
#include "change/puzzles.hpp"
#include "folder.hpp"

namespace coinsolve::change {
namespace {

namespace fs = std::filesystem;

struct Folder : TemporaryFolder {
  Folder() { memory_cache::clear(); }
  ~Folder() { memory_cache::clear(); }

  Limits limits() const {
    Limits limits = test_limits();
    limits.find_cache = [this] { return CacheFolder{path, 1 << 30}; };
    return limits;
  }
};

bool same_bytes(const Pages& a, const Pages& b) {
  return a.size() == b.size() && std::memcmp(a.as<char>(), b.as<char>(), a.size()) == 0;
}

}  // namespace

TEST_CASE("tables that a release stored are found by their headers, and built byte for byte") {
  const Folder folder;
  for (const char* name : {"tables_v1", "prepared_v1"}) {
    for (const auto& file : fs::directory_iterator(fs::path(COINSOLVE_TEST_DATA) / name)) {
      fs::copy_file(file.path(), folder.path / file.path().filename());
    }
  }
  Budget budget(folder.limits());
  const Catalogue catalogue = disk_cache::catalogue(budget);
  REQUIRE(catalogue.size() == disk_cache::list(folder.path).size());
  const auto is_used_whole = [&](const std::string& key, const Tier& tier) {
    for (const TablePlan& plan : tier.plans) {
      if (plan.key != key) continue;
      const auto table = plan.make_index(budget);
      const auto stored = disk_cache::load(key, table->payload_bytes(), budget);
      return stored && same_bytes(*stored, table->compute_payload(budget));
    }
    return false;
  };
  for (const std::string& key : catalogue) {
    INFO(key);
    if (key.starts_with("4x4")) {
      // No plan would make these for the second target, which is the first upside down.
      for (const char* target : {"_abcdefghijklmno", "abcdefghijklmno_"}) {
        CHECK(is_used_whole(key, stored_target_tier(puzzle_of(4, target, true), {key}).value()));
      }
    } else if (key.starts_with("2x3")) {
      CHECK(is_used_whole(key, full_target_tier(puzzle_of(2, "_abdec", true))));
    } else if (key.ends_with("additive")) {
      const Puzzle puzzle = puzzle_of(3, "aabbccddefg_", false);
      CHECK(is_used_whole(key, stored_mirror_tier(puzzle, {key}).value()));
    } else {
      Counts counts;
      std::istringstream text(key.substr(std::string("3x4 mirror ").size()));
      for (int count; text >> count;) counts.push_back(count);
      CHECK(is_used_whole(key, full_mirror_tier({Grid(3, key[2] - '0'), counts, {}})));
    }
  }
}

TEST_CASE("a table for another region of the gap, or other coins, serves no group") {
  const Puzzle puzzle = puzzle_of(3, "_abcdefgh", true);
  CHECK(stored_target_tier(puzzle, {"3x3 target _a.b..... additive"}));
  CHECK(stored_target_tier(puzzle, {"3x3 target .a.b...._ additive"}));  // in another corner
  CHECK(!stored_target_tier(puzzle_of(3, "abcd_efgh", true), {"3x3 target _a.b..... additive"}));
  CHECK(!stored_target_tier(puzzle, {"3x3 target _a.a..... additive", "3x3 target ", "3x3"}));
}

TEST_CASE("a stored table is read back, unless it is damaged") {
  const Folder folder;
  Budget budget(folder.limits());
  const HeuristicSelector selector(puzzle_of(3, "aaaabbcc_", false), Method::kTable, budget);
  const TablePlan& plan = selector.tiers()[0]->plans[0];
  const auto table = fetch({plan}, true, budget)[0];
  store(plan, *table, budget);
  const auto is_read_back = [&] {
    const auto stored = disk_cache::load(plan.key, table->payload_bytes(), budget);
    return stored && same_bytes(*stored, table->payload());
  };
  CHECK(is_read_back());

  const auto files = disk_cache::list(folder.path);
  REQUIRE(files.size() == 1);
  std::fstream(files[0].path, std::ios::in | std::ios::out | std::ios::binary)
      .seekp(300)
      .put('\x7f');
  CHECK(!disk_cache::load(plan.key, table->payload_bytes(), budget));
  store(plan, *table, budget);
  CHECK(is_read_back());
}

TEST_CASE("a table in which release 1.0 reached no state is built again") {
  const Folder folder;
  Budget budget(folder.limits());
  const TablePlan plan = full_target_tier(puzzle_of(2, "abcde_", true)).plans[0];
  const Pages sound = plan.make_index(budget)->compute_payload(budget);
  disk_cache::save(plan.key, Pages(sound.size()), budget);
  REQUIRE(disk_cache::seems_to_hold(plan.key, budget));
  CHECK(same_bytes(fetch({plan}, true, budget)[0]->payload(), sound));
}

TEST_CASE("groups refuse tables that were built for another goal") {
  Budget budget(test_limits());
  const Tier ours = full_target_tier(puzzle_of(2, "abcde_", true));
  const Tier theirs = full_target_tier(puzzle_of(2, "abcd_e", true));
  CHECK_THROWS_AS(ours.make_heuristic(fetch(theirs.plans, false, budget)), std::logic_error);
}

TEST_CASE("callers that want one table at once build it once") {
  const Folder folder;
  const Budget planning(test_limits());
  TablePlan plan = HeuristicSelector(puzzle_of(3, "aaaabbcc_", false), Method::kTable, planning)
                       .tiers()[0]
                       ->plans[0];
  std::atomic<int> builds{0};
  plan.make_index = [&builds, make = plan.make_index](Budget& budget) {
    ++builds;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // for the others to arrive
    return make(budget);
  };
  std::vector<std::thread> callers;
  for (int i = 0; i < 4; ++i) {
    callers.emplace_back([&] {
      Budget budget(test_limits());
      fetch({plan}, false, budget);
    });
  }
  for (std::thread& caller : callers) caller.join();
  CHECK(builds == 1);
}

}  // namespace coinsolve::change
