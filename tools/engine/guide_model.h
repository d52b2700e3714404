#pragma once

#include <memory>
#include <string>

#include "core/base/warn.h"
#include "mcts/solver/zones/guide.h"
#include "models/interface/device.h"

namespace tablut {

/// What leads the search for the king's escape under some rules.
class GuideModel {
 public:
  /// `name` is a file from `tablut guide`; or empty, for the guide that ships for the rules if
  /// there is one; or "none". With no guide, `ordinary` leads. Throws InputError.
  GuideModel(const std::string& name, const Variant& variant, Device device,
             std::shared_ptr<Evaluator> ordinary, const Warn& warn);

  /// For SolveOptions. It is null if the ordinary network leads.
  [[nodiscard]] Evaluator* of_costs() const { return of_costs_.get(); }
  [[nodiscard]] Guide guide() const { return Guide(*ordinary_, of_costs()); }

 private:
  std::shared_ptr<Evaluator> ordinary_;
  std::shared_ptr<Evaluator> of_costs_;
};

}  // namespace tablut
