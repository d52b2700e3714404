#pragma once

#include <memory>

#include "core/variant.h"
#include "models/interface/network_evaluator.h"
#include "models/torch/module_maker.h"

namespace tablut {

/// Runs a module eagerly, in single precision. Each batch stays on its caller's thread.
std::unique_ptr<NetworkEvaluator> make_module_evaluator(ModuleMaker make_module,
                                                        const Variant& variant,
                                                        const Weights& weights, Device device);

}  // namespace tablut
