// What all distance tables share: how they are planned, built, kept and stored.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cache/memory_cache.hpp"
#include "support/budget.hpp"
#include "support/pages.hpp"

namespace coinsolve {

class Table : public memory_cache::Item {
 public:
  // The payload is the part that is slow to compute, and so the part that is stored.
  virtual size_t payload_bytes() const = 0;
  virtual Pages compute_payload(Budget& budget) const = 0;

  const Pages& payload() const { return payload_; }
  void adopt(Pages payload) { payload_ = std::move(payload); }

 private:
  Pages payload_;
};

// Costs are estimates of nanoseconds made from counts alone, so every machine plans alike.
struct TablePlan {
  std::string key;  // names the payload's exact content; a new layout needs a new key
  double bytes;
  double scratch_bytes;  // more, during the build only
  double build_cost;
  std::function<std::shared_ptr<Table>(Budget&)> make_index;
};

// What `fetch` would cost now.
double fetch_cost(const TablePlan& plan, const Budget& budget);

// From memory, from disk, or newly built. The caller has checked that it fits.
std::shared_ptr<Table> fetch(const TablePlan& plan, Budget& budget);

// Tries to leave a sound copy on disk.
void store(const TablePlan& plan, const Table& table, Budget& budget);

}  // namespace coinsolve
