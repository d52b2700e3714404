#pragma once

#include "models/interface/learner.h"
#include "models/table/kernels.h"

namespace tablut::table {

/// Returns an example's losses, and replaces each output with the slope in it of their weighted
/// sum, times `weight`. `shares` are the policy's targets, one for each logit.
Losses judge(Outputs& outputs, const Example& example, const float* shares,
             const LearnerOptions& options, float weight);

}  // namespace tablut::table
