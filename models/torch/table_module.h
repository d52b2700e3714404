#pragma once

#include "models/torch/module_maker.h"

namespace tablut::table {

/// The table network in LibTorch: the definition that training and every evaluator follow.
std::unique_ptr<Module> make_module(const Weights& weights, Device device);

}  // namespace tablut::table
