#include "core/base/error.h"
#include "core/limits.h"
#include "core/version.h"
#include "mcts/solver/certificate.h"
#include "tools/analysis/analyzer.h"
#include "tools/python/bindings.h"
#include "tools/python/text.h"

// NOLINTNEXTLINE(readability-identifier-naming, performance-unnecessary-value-param): the macro's.
NB_MODULE(_core, module) {
  using namespace tablut;
  using namespace tablut::python;

  // Users would be warned of whatever their other modules still hold when the interpreter ends.
  nb::set_leak_warnings(false);

  nb::object input_error = nb::steal(PyErr_NewExceptionWithDoc(
      "tablut._core.InputError", "A file, key, move or argument is wrong. The message names it.",
      PyExc_ValueError, nullptr));
  module.attr("InputError") = input_error;
  // nanobind's own translator fails on a message that quotes bytes which are not UTF-8.
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const InputError& error) {
          PyErr_SetObject(static_cast<PyObject*>(type), text_of(error.what()).ptr());
        }
      },
      input_error.release().ptr());

  module.attr("VERSION") = kVersion;
  module.attr("MAX_VISITS") = kMaxVisits;
  module.attr("MAX_MOVETIME") = kMaxMovetime;
  module.attr("MAX_LINES") = kMaxLines;
  module.attr("MAX_PROOF_PLIES") = kMaxProofPlies;
  module.attr("MAX_THREADS") = kMaxThreads;
  module.attr("LEAST_MEMORY") = AnalyzerOptions::kLeastMemoryMib;
  module.attr("MOST_MEMORY") = AnalyzerOptions::kMostMemoryMib;

  bind_rules(module);
  bind_game(module);
  bind_records(module);
  bind_positions(module);
  bind_network(module);
  bind_search(module);
  bind_match(module);
  bind_balance(module);
  bind_shard(module);
  bind_self_play(module);
  bind_window(module);
  bind_run(module);
}
