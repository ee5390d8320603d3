#include "change/planner/selector.hpp"

#include <algorithm>
#include <cmath>

#include "cache/memory_cache.hpp"
#include "change/planner/tier.hpp"

namespace coinsolve::change {
namespace {

// The tier that a catalogue gave.
struct Stored : memory_cache::Item {
  Catalogue catalogue;
  SharedTier tier;
};

std::string key_for(const Puzzle& puzzle, Method method, const Budget& budget) {
  return "selector " + puzzle.name() + " " + std::to_string(int(method)) + " " +
         std::to_string(budget.memory());
}

bool is_weaker(const SharedTier& a, const SharedTier& b) {
  return !a->exact && (b->exact || a->strength < b->strength);
}

bool is_in_memory(const SharedTier& tier) {
  return std::all_of(tier->plans.begin(), tier->plans.end(),
                     [](const TablePlan& plan) { return memory_cache::holds(plan.memory_key); });
}

}  // namespace

const Upgrades::Upgrade* Upgrades::best(Effort effort) const {
  const auto total = [&](const Upgrade& upgrade) {
    return upgrade.cost +
           std::max(effort.forecast * upgrade.hoped_share, effort.boards * upgrade.least_per_board);
  };
  const Upgrade* best = nullptr;
  for (const Upgrade& upgrade : upgrades) {
    const bool pays = upgrade.cost < effort.forecast * (1 - upgrade.safe_share);
    if (pays && (!best || total(upgrade) < total(*best))) best = &upgrade;
  }
  if (!best) return nullptr;
  const double margin = effort.forecast * (1 - best->safe_share) / best->cost;
  const double trial = std::max(kCosts.shortest_trial, kCosts.longest_trial / margin);
  return effort.spent >= trial * best->cost ? best : nullptr;
}

std::shared_ptr<HeuristicSelector> HeuristicSelector::of(const Puzzle& puzzle, Method method,
                                                         const Budget& budget) {
  const std::string key = key_for(puzzle, method, budget);
  if (auto kept = memory_cache::find<HeuristicSelector>(key)) return kept;
  auto selector = std::make_shared<HeuristicSelector>(puzzle, method, budget);
  memory_cache::put(key, selector, 0);
  return selector;
}

HeuristicSelector::HeuristicSelector(const Puzzle& puzzle, Method method, const Budget& budget)
    : puzzle_(puzzle), method_(method), stored_key_("stored " + key_for(puzzle, method, budget)) {
  const double memory = double(budget.memory());
  if (method != Method::kTable) {
    for (Tier& tier : puzzle.target ? target_tiers(puzzle, memory) : mirror_tiers(puzzle, memory)) {
      tiers_.push_back(std::make_shared<Tier>(std::move(tier)));
    }
    std::stable_sort(tiers_.begin() + 1, tiers_.end(), is_weaker);
  }
  if (method == Method::kIda || !puzzle.grid.is_small()) return;
  Tier full = puzzle.target ? full_target_tier(puzzle) : full_mirror_tier(puzzle);
  if (method == Method::kTable) budget.require_memory(full.peak_bytes(), "the full table");
  if (full.peak_bytes() > memory) return;
  std::erase_if(tiers_, [&](auto& tier) { return tier->build_cost() >= full.build_cost(); });
  tiers_.push_back(std::make_shared<Tier>(std::move(full)));
}

SharedTier HeuristicSelector::start() const {
  const SharedTier& own = *std::find_if(tiers_.rbegin(), tiers_.rend() - 1, is_in_memory);
  if (own->exact) return own;
  const auto kept = memory_cache::find<Stored>(stored_key_);
  const SharedTier stored = kept ? kept->tier : nullptr;
  return stored && is_weaker(own, stored) && is_in_memory(stored) ? stored : own;
}

SharedTier HeuristicSelector::at_hand(const Budget& budget) const {
  const auto is_stored = [&](const TablePlan& plan) {
    return disk_cache::seems_to_hold(plan.key, budget);
  };
  const auto is_quick = [&](const TablePlan& plan) {
    return !plan.worth_storing || memory_cache::holds(plan.memory_key) || is_stored(plan);
  };
  SharedTier best = start();
  for (const SharedTier& tier : stronger_than(*best, true, budget)) {
    const auto& plans = tier->plans;
    if (std::any_of(plans.begin(), plans.end(), is_stored) &&
        std::all_of(plans.begin(), plans.end(), is_quick)) {
      best = tier;
    }
  }
  return best;
}

// Null if the stored tables make none that fits.
SharedTier HeuristicSelector::stored_tier(const Budget& budget) const {
  Catalogue catalogue = disk_cache::catalogue(budget);
  const std::string start = puzzle_.grid.name() + (puzzle_.target ? " target " : " mirror ");
  std::erase_if(catalogue, [&](const std::string& key) { return !key.starts_with(start); });
  if (catalogue.empty() || !puzzle_.grid.is_small()) return nullptr;
  auto kept = memory_cache::find<Stored>(stored_key_);
  if (kept && kept->catalogue == catalogue) return kept->tier;
  auto tier = puzzle_.target ? stored_target_tier(puzzle_, catalogue)
                             : stored_mirror_tier(puzzle_, catalogue);
  kept = std::make_shared<Stored>();
  kept->catalogue = catalogue;
  if (tier && tier->peak_bytes() <= double(budget.memory())) {
    kept->tier = std::make_shared<Tier>(std::move(*tier));
  }
  memory_cache::put(stored_key_, kept, 0);
  return kept->tier;
}

std::vector<SharedTier> HeuristicSelector::stronger_than(const Tier& tier, bool ask_disk,
                                                         const Budget& budget) const {
  if (tier.exact) return {};
  std::vector<SharedTier> tiers = tiers_;
  if (const SharedTier stored = ask_disk ? stored_tier(budget) : nullptr) {
    tiers.insert(std::upper_bound(tiers.begin(), tiers.end(), stored, is_weaker), stored);
  }
  std::erase_if(tiers, [&](auto& each) { return !each->exact && each->strength <= tier.strength; });
  return tiers;
}

Upgrades HeuristicSelector::upgrades(const Tier& from, double forecast,
                                     const Budget& budget) const {
  if (from.exact) return {{}, HUGE_VAL};
  if (forecast < kCosts.worth_pricing) return {{}, kCosts.worth_pricing};
  const bool ask_disk = forecast >= kCosts.worth_asking_disk;
  Upgrades priced{{}, ask_disk ? HUGE_VAL : kCosts.worth_asking_disk};
  for (const SharedTier& next : stronger_than(from, ask_disk, budget)) {
    const bool from_disk = ask_disk && next->build_cost() >= kCosts.worth_asking_disk;
    double cost = 0;
    for (const TablePlan& plan : next->plans) cost += fetch_cost(plan, from_disk, budget);
    const double node_cost = next->exact ? 0 : next->node.cost();
    const auto share = [&](double power) {
      return node_cost / from.node.cost() * std::exp(power * (from.strength - next->strength));
    };
    priced.upgrades.push_back({next, cost, share(kCosts.hoped_power), share(kCosts.safe_power),
                               kCosts.fewest_nodes * node_cost});
  }
  return priced;
}

LoadedTier HeuristicSelector::load(const Tier& tier, Budget& budget, bool prefer_stored) const {
  const bool from_disk =
      prefer_stored || method_ == Method::kTable || tier.build_cost() >= kCosts.worth_asking_disk;
  const Tables tables = fetch(tier.plans, from_disk, budget);
  return {tables, tier.make_heuristic(tables), tier.exact};
}

}  // namespace coinsolve::change
