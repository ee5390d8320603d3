#include "bindings/host.hpp"

#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <chrono>
#include <thread>

namespace coinsolve::bindings {
namespace {

// While Python shuts down, it ends a daemon thread that asks for the GIL by unwinding its stack,
// which would abort the process from within C++. Such a thread sleeps here until the exit instead.
class ParkIfEnded {
 public:
  ~ParkIfEnded() {
    while (!survived) std::this_thread::sleep_for(std::chrono::hours(1));
  }
  bool survived = false;
};

template <class Action>
void guarded(const Action& action) {
  ParkIfEnded guard;
  action();
  guard.survived = true;
}

}  // namespace

void WithoutGil::take_gil() {
  guarded([&] { PyEval_RestoreThread(thread_); });
}

void WithoutGil::visit_python(const py::object& listener, const Progress& progress) {
  take_gil();
  bool failed = PyErr_CheckSignals() != 0;
  if (!failed && !listener.is_none()) {
    guarded([&] {
      PyObject* result = PyObject_CallFunction(listener.ptr(), "sKKKd", progress.stage.c_str(),
                                               static_cast<unsigned long long>(progress.done),
                                               static_cast<unsigned long long>(progress.total),
                                               static_cast<unsigned long long>(progress.nodes),
                                               progress.seconds_left.value_or(-1));
      failed = !result;
      Py_XDECREF(result);
    });
  }
  std::optional<py::error_already_set> error;
  if (failed) error.emplace();
  thread_ = PyEval_SaveThread();
  if (error) throw *error;
}

CacheFolder WithoutGil::ask_for_cache(const py::object& find_cache) {
  take_gil();
  PyObject* found = nullptr;
  guarded([&] { found = PyObject_CallNoArgs(find_cache.ptr()); });
  CacheFolder folder;
  std::exception_ptr error;
  try {
    if (!found) throw py::error_already_set();
    folder = as_cache_folder(py::reinterpret_steal<py::object>(found));
  } catch (...) {
    error = std::current_exception();
  }
  thread_ = PyEval_SaveThread();
  if (error) std::rethrow_exception(error);
  return folder;
}

void set_limit_error(const LimitError& error, std::optional<int> lower_bound) {
  const py::object type = py::module_::import("coinsolve._errors").attr("SearchLimitError");
  py::set_error(type, type(error.what(), py::arg("limit") = error.limit,
                           py::arg("lower_bound") = lower_bound));
}

CacheFolder as_cache_folder(const py::handle& folder_and_cap) {
  const auto [folder, cap] =
      folder_and_cap.cast<std::pair<std::optional<std::filesystem::path>, uint64_t>>();
  return {.path = folder.value_or(""), .cap = cap};
}

}  // namespace coinsolve::bindings
