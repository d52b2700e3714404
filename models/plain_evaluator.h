#pragma once

#include <memory>

#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/device.h"
#include "models/weights.h"

namespace tablut {

/// The network exactly as training sees it, in eager single-precision LibTorch: the reference that
/// the fast evaluators are checked and timed against. It sets LibTorch to one thread.
std::unique_ptr<Evaluator> make_plain_evaluator(const Variant& variant, const Weights& weights,
                                                Device device);

}  // namespace tablut
