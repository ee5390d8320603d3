// Runs engine calls for Python: without the GIL, but with Ctrl-C and progress.
#pragma once

#include <pybind11/pybind11.h>

#include <optional>
#include <type_traits>

#include "support/budget.hpp"
#include "support/errors.hpp"

namespace coinsolve::bindings {

namespace py = pybind11;

struct Call {
  Limits limits;
  py::object listener;  // None, or a callable (stage, done, total, nodes, seconds left or -1)
  // Gives (folder or None, cap). It serves while `limits` has no `find_cache` of its own.
  py::object find_cache;
};

CacheFolder as_cache_folder(const py::handle& folder_and_cap);

// Sets Python's error to a SearchLimitError.
void set_limit_error(const LimitError& error, std::optional<int> lower_bound = {});

class WithoutGil {
 public:
  WithoutGil() = default;
  ~WithoutGil();
  WithoutGil(const WithoutGil&) = delete;

  // Throws what a signal handler or the listener raises.
  void visit_python(const py::object& listener, const Progress& progress);
  CacheFolder ask_for_cache(const py::object& find_cache);

 private:
  PyThreadState* const thread_ = PyEval_SaveThread();
};

template <class Work>
auto run(const Call& call, const Work& work) {
  const bool listening = !call.listener.is_none();
  WithoutGil away;
  const auto host = [&](const Progress& progress) { away.visit_python(call.listener, progress); };
  Limits limits = call.limits;
  if (!limits.find_cache) limits.find_cache = [&] { return away.ask_for_cache(call.find_cache); };
  Budget budget(std::move(limits), host, listening);
  if constexpr (std::is_void_v<decltype(work(budget))>) {
    work(budget);
    budget.announce();
  } else {
    auto result = work(budget);
    budget.announce();
    return result;
  }
}

void bind_change(py::module_& module);
void bind_batch(py::module_& module);
void bind_rows(py::module_& module);
void bind_fight(py::module_& module);
void bind_testing_change(py::module_& module);
void bind_testing_fight(py::module_& module);
void bind_capi(py::module_& module);

}  // namespace coinsolve::bindings
