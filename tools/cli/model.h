#pragma once

#include <memory>
#include <string>

#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/checkpoint.h"
#include "models/interface/device.h"

namespace tablut {

/// A network that the user named, as read_model() takes it.
class Model {
 public:
  /// An empty name means the network that ships for `rules`, or else brainking's.
  /// Throws InputError.
  explicit Model(const std::string& name, const Rules& rules = {});

  [[nodiscard]] const Rules& rules() const { return checkpoint_.rules; }

  /// Warns on standard error if the variant is not the one that it was trained for.
  [[nodiscard]] std::shared_ptr<Evaluator> evaluator(const Variant& variant, Device device,
                                                     int threads = 1) const;

 private:
  std::string name_;
  Checkpoint checkpoint_;
};

}  // namespace tablut
