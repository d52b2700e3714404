#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/base/warn.h"
#include "core/mixture.h"
#include "core/variant.h"
#include "mcts/evaluator.h"
#include "models/interface/device.h"

namespace tablut {

struct Checkpoint;

/// A network to play or analyse with. Copies share its weights.
class Model {
 public:
  using EvaluatorMaker = std::function<std::shared_ptr<Evaluator>(const Variant&, Device)>;

  /// Whichever network ships for the rules in force.
  Model() = default;
  /// Reads a checkpoint, a run directory's latest, or a shipped network by its name. An empty name
  /// is as above. Throws InputError.
  explicit Model(const std::string& name, const Warn& warn = ignore_warning);
  Model(std::string name, std::shared_ptr<const Checkpoint> network);
  /// An evaluator of the caller's own.
  Model(std::string name, const Rules& trained_for, EvaluatorMaker make_evaluator);

  /// As `--model` would name it. It is empty if the rules in force choose the network:
  /// `under(rules).name()` never is.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Those that it was trained for. Nothing if the rules in force choose the network.
  [[nodiscard]] const std::optional<Rules>& rules() const { return rules_; }
  /// Whether it was trained for those rules, or for a mixture of their kind.
  [[nodiscard]] bool knows(const Rules& rules) const {
    return rules_ && others_.covers(*rules_, rules);
  }
  /// The one network that it stands for under `rules`.
  [[nodiscard]] Model under(const Rules& rules) const;

  /// Warns if the variant, which must outlive the evaluator, is not one that it knows.
  [[nodiscard]] std::shared_ptr<Evaluator> evaluator(const Variant& variant, Device device,
                                                     const Warn& warn) const;

  bool operator==(const Model& other) const { return name_ == other.name_; }

 private:
  std::string name_;
  std::optional<Rules> rules_;
  Mixture others_;
  EvaluatorMaker make_evaluator_;
};

}  // namespace tablut
