#pragma once

// Every file must see the same converters.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

// The module `tablut._core`. Its plain classes are public as they are; the rest is for the Python
// in `tablut/`, which checks the arguments.
//
// HDF5 is used only with the GIL held, and so by one thread at a time.
namespace tablut::python {

namespace nb = nanobind;
using nb::literals::operator""_a;

void bind_rules(nb::module_& module);
void bind_game(nb::module_& module);
void bind_records(nb::module_& module);
void bind_positions(nb::module_& module);
void bind_network(nb::module_& module);
void bind_search(nb::module_& module);
void bind_match(nb::module_& module);
void bind_balance(nb::module_& module);
void bind_shard(nb::module_& module);
void bind_self_play(nb::module_& module);
void bind_window(nb::module_& module);
void bind_run(nb::module_& module);

}  // namespace tablut::python
