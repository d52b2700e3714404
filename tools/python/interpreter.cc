#include "tools/python/interpreter.h"

#include <exception>

#include "core/base/stopwatch.h"
#include "tools/python/text.h"

namespace tablut::python {

void without_gil(const std::function<void(const KeepGoing&)>& work) {
  // Taking the GIL from a busy thread can take 5 ms.
  constexpr double kLookSeconds = 0.1;
  std::exception_ptr raised;
  Stopwatch since_look;
  {
    const nb::gil_scoped_release released;
    work([&] {
      if (!raised && since_look.lap(kLookSeconds)) {
        const nb::gil_scoped_acquire held;
        if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(nb::python_error());
      }
      return !raised;
    });
  }
  if (raised) std::rethrow_exception(raised);
}

void warn(const std::string& line) {
  const nb::gil_scoped_acquire held;
  nb::module_::import_("tablut._arguments").attr("warn")(text_of(line));
}

}  // namespace tablut::python
