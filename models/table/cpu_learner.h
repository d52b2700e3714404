#pragma once

#include <memory>

#include "models/interface/learner.h"

namespace tablut::table {

/// Takes the steps that autograd would, by the kernels. Each batch is split over `threads`.
std::unique_ptr<Learner> make_cpu_learner(const Checkpoint& checkpoint,
                                          const LearnerOptions& options, int threads);

}  // namespace tablut::table
