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
  py::object listener;    // None, or a callable (stage, done, total, nodes, seconds left or -1)
  py::object find_cache;  // gives (folder or None, cap)
};

CacheFolder as_cache_folder(const py::handle& folder_and_cap);

// Sets Python's error to a SearchLimitError.
void set_limit_error(const LimitError& error, std::optional<int> lower_bound = {});

// Runs `work` without the GIL. Its budget throws what a signal handler or the listener raises.
void run_engine(const Call& call, const std::function<void(Budget&)>& work);

// The same, for work that may have a result.
template <class Work, class Result = std::invoke_result_t<Work, Budget&>>
Result run(const Call& call, const Work& work) {
  if constexpr (std::is_void_v<Result>) {
    run_engine(call, std::cref(work));
  } else {
    std::optional<Result> result;
    run_engine(call, [&](Budget& budget) { result.emplace(work(budget)); });
    return std::move(*result);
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
