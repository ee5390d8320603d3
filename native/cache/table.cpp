#include "cache/table.hpp"

#include <algorithm>

#include "cache/disk_cache.hpp"
#include "cache/memory_cache.hpp"

namespace coinsolve {
namespace {

constexpr double kLoadCostPerByte = 0.25;
constexpr double kCostWorthStoring = 5e7;

}  // namespace

double fetch_cost(const TablePlan& plan, const Budget& budget) {
  if (memory_cache::holds(plan.key)) return 0;
  if (!disk_cache::seems_to_hold(plan.key, budget)) return plan.build_cost;
  return std::min(plan.build_cost, plan.bytes * kLoadCostPerByte);
}

std::shared_ptr<Table> fetch(const TablePlan& plan, Budget& budget) {
  if (auto kept = memory_cache::find<Table>(plan.key)) return kept;

  memory_cache::make_room(uint64_t(plan.bytes + plan.scratch_bytes), budget.memory());
  budget.begin_stage("table " + plan.key, 0);
  const auto table = plan.make_index(budget);
  auto stored = disk_cache::load(plan.key, table->payload_bytes(), budget);
  table->adopt(stored ? std::move(*stored) : table->compute_payload(budget));
  memory_cache::put(plan.key, table, uint64_t(plan.bytes));
  if (!stored && plan.build_cost >= kCostWorthStoring) {
    disk_cache::save(plan.key, table->payload(), budget);
  }
  return table;
}

void store(const TablePlan& plan, const Table& table, Budget& budget) {
  if (disk_cache::load(plan.key, table.payload_bytes(), budget)) return;
  disk_cache::save(plan.key, table.payload(), budget);
}

}  // namespace coinsolve
