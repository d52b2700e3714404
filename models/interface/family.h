#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/variant.h"
#include "models/interface/device.h"
#include "models/interface/learner.h"
#include "models/interface/network_evaluator.h"

namespace tablut {

/// A key under `network`. No two families share one.
struct SizeKey {
  std::string_view name;
  int usual;
  std::pair<int, int> range;
  int multiple;
  std::string_view help;
  /// If not, a network cannot inherit from one that has another value.
  bool grows = true;
};

/// All of a family of networks that needs no LibTorch. `models/torch/` has the rest.
struct Family {
  std::string_view name;
  std::vector<SizeKey> sizes;
  /// "3 blocks of 32 channels".
  std::string (*describe)(const Architecture&);
  std::vector<TensorSpec> (*tensor_specs)(const Architecture&);
  std::unique_ptr<NetworkEvaluator> (*make_evaluator)(const Variant&, const Weights&, Device);
  /// Null if autograd is the fastest that it has.
  std::unique_ptr<Learner> (*make_cpu_learner)(const Checkpoint&, const LearnerOptions&,
                                               int threads) = nullptr;
  /// If not, its evaluator stays on the CPU whatever the device.
  bool has_gpu_kernel = false;
  /// Whether the options and the limits are among its inputs.
  bool is_told_the_rules = false;
  /// Makes a fresh network, no smaller in any size, answer as an old one does. Null if it cannot.
  void (*inherit)(const Weights& old, Weights& fresh) = nullptr;
};

}  // namespace tablut
