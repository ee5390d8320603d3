// A table's plan, which knows the table's type and the work of building it.
#pragma once

#include <concepts>
#include <typeinfo>

#include "cache/table.hpp"
#include "change/planner/cost_model.hpp"
#include "change/puzzle.hpp"

namespace coinsolve::change {

template <class Type>
struct PlanFor : TablePlan {
  // The table will be made from `puzzle`, which may be of a type that says more.
  PlanFor(const std::derived_from<Puzzle> auto& puzzle, std::string file_key, double kept,
          double scratch, Work to_build) {
    key = std::move(file_key);
    memory_key = key + typeid(Type).name();
    bytes = kept;
    scratch_bytes = scratch;
    work = to_build;
    build_cost = work.cost();
    load_cost = bytes * kCosts.loaded_byte;
    worth_storing = build_cost >= kCosts.worth_storing;
    make_index = [puzzle](Budget& budget) { return std::make_shared<Type>(puzzle, budget); };
  }

  Work work;
};

}  // namespace coinsolve::change
