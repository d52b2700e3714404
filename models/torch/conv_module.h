#pragma once

#include "models/torch/module_maker.h"

namespace tablut {

/// The residual network in LibTorch: the definition that training and every evaluator follow.
std::unique_ptr<Module> make_conv_module(const Weights& weights, Device device);

}  // namespace tablut
