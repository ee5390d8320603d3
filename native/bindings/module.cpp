#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bindings/host.hpp"
#include "cache/checkpoint.hpp"
#include "cache/disk_cache.hpp"
#include "cache/memory_cache.hpp"
#include "support/errors.hpp"

namespace coinsolve::bindings {
namespace {

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    py::set_error(py::module_::import("coinsolve._errors").attr("InputError"), error.what());
  } catch (const LimitError& error) {
    set_limit_error(error);
  } catch (const std::bad_alloc&) {
    set_limit_error(LimitError(kOutOfMemory));
  }
}

Call make_call(double seconds, uint64_t memory, int threads, bool portable, py::object find_cache,
               py::object listener) {
  return {{seconds, memory, threads, portable, {}}, std::move(listener), std::move(find_cache)};
}

// For the C API, whose searches must never wait for the GIL.
void find_cache_now(Call& call) {
  call.limits.find_cache = [folder = as_cache_folder(call.find_cache())] { return folder; };
}

auto stored_files(const std::filesystem::path& folder) {
  std::vector<std::pair<std::filesystem::path, uint64_t>> files;
  for (const auto& file : disk_cache::list(folder)) files.emplace_back(file.path, file.bytes);
  return files;
}

}  // namespace

// No GIL is needed. The engine runs without it, and locks its one shared thing, the
// memory cache. Each object bound here never changes, or belongs to a single call.
PYBIND11_MODULE(_core, module, py::mod_gil_not_used()) {
  py::register_local_exception_translator(translate);
  py::class_<Call>(module, "Limits", py::module_local())
      .def(py::init(&make_call))
      .def("find_cache_now", &find_cache_now);
  py::class_<Checkpoint>(module, "Checkpoint", py::module_local())
      .def(py::init<std::filesystem::path>())
      .def("close", &Checkpoint::close);
  module.def("release", &memory_cache::clear);
  module.def("stored_files", &stored_files);
  module.attr("compiler") = COINSOLVE_COMPILER;
  module.attr("has_fast_instructions") = has_fast_instructions();
  bind_capi(module);

  auto change_module = module.def_submodule("change");
  bind_change(change_module);
  bind_batch(change_module);
  bind_rows(change_module);
  auto fight_module = module.def_submodule("fight");
  bind_fight(fight_module);

#ifdef COINSOLVE_HOOKS
  auto testing = module.def_submodule("testing");
  testing.def("bytes_kept", &memory_cache::bytes_kept);
  auto testing_change = testing.def_submodule("change");
  bind_testing_change(testing_change);
  auto testing_fight = testing.def_submodule("fight");
  bind_testing_fight(testing_fight);
#endif
}

}  // namespace coinsolve::bindings
