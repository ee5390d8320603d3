#include "cache/table.hpp"

#include <algorithm>
#include <cmath>

#include "cache/disk_cache.hpp"
#include "cache/memory_cache.hpp"

namespace coinsolve {
namespace {

std::string describe(const char* action, size_t number, size_t count, double bytes) {
  const auto size = bytes < 1e6 ? std::to_string(std::lround(std::ceil(bytes / 1e3))) + " kB"
                                : std::to_string(std::lround(bytes / 1e6)) + " MB";
  return std::string(action) + " table " + std::to_string(number) + " of " + std::to_string(count) +
         ", " + size;
}

std::shared_ptr<Table> obtain(const TablePlan& plan, size_t number, size_t count, bool from_disk,
                              Budget& whole) {
  Budget budget(whole, HUGE_VAL);  // with stages of its own
  memory_cache::make_room(uint64_t(plan.bytes + plan.scratch_bytes), budget.memory());
  const auto table = plan.make_index(budget);
  const size_t bytes = table->payload_bytes();
  std::optional<Pages> stored;
  if (from_disk && disk_cache::seems_to_hold(plan.key, budget)) {
    budget.begin_stage(describe("loading", number, count, double(bytes)), 0);
    stored = disk_cache::load(plan.key, bytes, budget);
  }
  if (stored) {
    table->adopt(std::move(*stored));
  } else {
    budget.begin_stage(describe("building", number, count, double(bytes)), table->states());
    table->adopt(table->compute_payload(budget));
    budget.advance(table->states() - budget.done());
  }
  memory_cache::put(plan.memory_key, table, uint64_t(plan.bytes));
  if (!stored) budget.announce();
  if (!stored && plan.worth_storing) {
    disk_cache::save(plan.key, table->payload(), budget);
  }
  return table;
}

}  // namespace

double fetch_cost(const TablePlan& plan, bool from_disk, const Budget& budget) {
  if (memory_cache::holds(plan.memory_key)) return 0;
  if (!from_disk || !disk_cache::seems_to_hold(plan.key, budget)) return plan.build_cost;
  return std::min(plan.build_cost, plan.load_cost);
}

Tables fetch(const std::vector<TablePlan>& plans, bool from_disk, Budget& budget) {
  // Finding a table also marks it as just used, so the cache drops all others first.
  Tables tables;
  for (const TablePlan& plan : plans) tables.push_back(memory_cache::find<Table>(plan.memory_key));
  const size_t missing = std::count(tables.begin(), tables.end(), nullptr);
  for (size_t i = 0, number = 1; i < plans.size(); ++i) {
    if (tables[i]) continue;
    const memory_cache::Claim claim(plans[i].memory_key, budget);
    tables[i] = memory_cache::find<Table>(plans[i].memory_key);
    if (!tables[i]) tables[i] = obtain(plans[i], number, missing, from_disk, budget);
    ++number;
  }
  memory_cache::make_room(0, budget.memory());
  return tables;
}

void store(const TablePlan& plan, const Table& table, Budget& budget) {
  if (disk_cache::load(plan.key, table.payload_bytes(), budget)) return;
  disk_cache::save(plan.key, table.payload(), budget);
}

}  // namespace coinsolve
