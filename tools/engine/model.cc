#include "tools/engine/model.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/shell_word.h"
#include "models/families.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

constexpr const char* kShipped = "the shipped network";

Model model_of(const std::string& name, Checkpoint checkpoint) {
  return {name, checkpoint.rules,
          [weights = std::make_shared<const Weights>(std::move(checkpoint.weights))](
              const Variant& variant, Device device, int threads) {
            return make_evaluator(variant, *weights, device, threads);
          }};
}

}  // namespace

Model::Model(const std::string& name, const Warn& warn) {
  if (!name.empty()) *this = model_of(name, read_model(name, warn));
}

Model::Model(std::string name, const Rules& trained_for, EvaluatorMaker make_evaluator)
    : name_(std::move(name)), rules_(trained_for), make_evaluator_(std::move(make_evaluator)) {}

Model Model::under(const Rules& rules) const {
  if (rules_) return *this;
  return model_of(kShipped, shipped_network(nearest_shipped(rules)).value());
}

std::shared_ptr<Evaluator> Model::evaluator(const Variant& variant, Device device, int threads,
                                            const Warn& warn) const {
  const Model chosen = under(variant.rules());
  if (chosen.rules_ != variant.rules()) {
    const std::string rules = describe(variant.rules());
    const std::string source = chosen.name_ == kShipped ? describe(*chosen.rules_) : chosen.name_;
    warn(fmt::format(
        "{} was trained for {}, not for {}, so its verdicts may be far off. To adapt it: tablut "
        "run "
        "--from {} --rules {} --minutes 30 --dir runs/adapted",
        chosen.name_, describe(*chosen.rules_), rules, shell_word(source), shell_word(rules)));
  }
  return chosen.make_evaluator_(variant, device, threads);
}

}  // namespace tablut
