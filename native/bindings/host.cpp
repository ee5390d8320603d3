#include "bindings/host.hpp"

#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <chrono>
#include <thread>

namespace coinsolve::bindings {
namespace {

// While Python shuts down, it ends a daemon thread that asks for the GIL by unwinding its stack,
// which would abort the process from within C++. Such a thread sleeps here until the exit instead.
template <class Action>
void guarded(const Action& action) {
  struct ParkIfEnded {
    bool survived = false;

    ~ParkIfEnded() {
      while (!survived) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  action();
  guard.survived = true;
}

struct WithoutGil {
  PyThreadState* const thread = PyEval_SaveThread();

  ~WithoutGil() { take_gil(); }
  void take_gil() const {
    guarded([&] { PyEval_RestoreThread(thread); });
  }
};

struct WithGil {
  explicit WithGil(const WithoutGil& away) { away.take_gil(); }
  ~WithGil() { PyEval_SaveThread(); }
};

// The arguments are plain C values, as no Python object may be destroyed by that unwinding.
template <class... Arguments>
py::object call_python(const py::object& function, const char* format, Arguments... arguments) {
  PyObject* result = nullptr;
  guarded([&] { result = PyObject_CallFunction(function.ptr(), format, arguments...); });
  if (!result) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

}  // namespace

void run_engine(const Call& call, const std::function<void(Budget&)>& work) {
  const bool listening = !call.listener.is_none();
  const WithoutGil away;
  const auto host = [&](const Progress& progress) {
    using Count = unsigned long long;
    const WithGil gil(away);
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (call.listener.is_none()) return;
    call_python(call.listener, "sKKKd", progress.stage.c_str(), Count{progress.done},
                Count{progress.total}, Count{progress.nodes}, progress.seconds_left.value_or(-1));
  };
  Limits limits = call.limits;
  limits.find_cache = [&] {
    const WithGil gil(away);
    return as_cache_folder(call_python(call.find_cache, nullptr));
  };
  Budget budget(std::move(limits), host, listening);
  work(budget);
  budget.announce();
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
