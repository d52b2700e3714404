#include "tools/engine/model.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/shell_word.h"
#include "models/families.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

Model model_of(const std::string& name, Checkpoint checkpoint) {
  return {name, checkpoint.rules,
          [weights = std::make_shared<const Weights>(std::move(checkpoint.weights))](
              const Variant& variant, Device device) {
            return make_evaluator(variant, *weights, device);
          },
          checkpoint.mixture};
}

}  // namespace

Model::Model(const std::string& name, const Warn& warn) {
  if (!name.empty()) *this = model_of(name, read_model(name, warn));
}

Model::Model(std::string name, const Rules& trained_for, EvaluatorMaker make_evaluator,
             Mixture others)
    : name_(std::move(name)),
      rules_(trained_for),
      others_(std::move(others)),
      make_evaluator_(std::move(make_evaluator)) {}

Model Model::under(const Rules& rules) const {
  if (rules_) return *this;
  const std::string name = shipped_for(rules);
  return model_of(name, shipped_network(name).value());
}

std::shared_ptr<Evaluator> Model::evaluator(const Variant& variant, Device device,
                                            const Warn& warn) const {
  const Model chosen = under(variant.rules());
  if (!chosen.knows(variant.rules())) {
    const std::string rules = describe(variant.rules());
    const std::string own = describe(*chosen.rules_);
    warn(
        fmt::format("{} was trained for {}, not for {}, so its verdicts may be far off. "
                    "To adapt it: tablut run --from {} --rules {} --minutes 30 --dir runs/adapted",
                    chosen.name_ == own ? "the shipped network" : chosen.name_, own, rules,
                    shell_word(chosen.name_), shell_word(rules)));
  }
  return chosen.make_evaluator_(variant, device);
}

}  // namespace tablut
