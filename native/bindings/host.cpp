#include "bindings/host.hpp"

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
      PyObject* result = PyObject_CallFunction(listener.ptr(), "sKK", progress.stage.c_str(),
                                               static_cast<unsigned long long>(progress.done),
                                               static_cast<unsigned long long>(progress.total));
      failed = !result;
      Py_XDECREF(result);
    });
  }
  std::optional<py::error_already_set> error;
  if (failed) error.emplace();
  thread_ = PyEval_SaveThread();
  if (error) throw *error;
}

}  // namespace coinsolve::bindings
