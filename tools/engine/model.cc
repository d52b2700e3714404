#include "tools/engine/model.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/shell_word.h"
#include "models/families.h"
#include "training/data/run_checkpoints.h"

namespace tablut {

Model::Model(const std::string& name, const Warn& warn) {
  if (!name.empty())
    *this = Model(name, std::make_shared<const Checkpoint>(read_model(name, warn)));
}

Model::Model(std::string name, std::shared_ptr<const Checkpoint> network)
    : name_(std::move(name)),
      rules_(network->rules),
      others_(network->mixture),
      make_evaluator_([network = std::move(network)](const Variant& variant, Device device) {
        return make_evaluator(variant, network->weights, device);
      }) {}

Model::Model(std::string name, const Rules& trained_for, EvaluatorMaker make_evaluator)
    : name_(std::move(name)), rules_(trained_for), make_evaluator_(std::move(make_evaluator)) {}

Model Model::under(const Rules& rules) const {
  if (rules_) return *this;
  const std::string name = shipped_for(rules);
  return {name, std::make_shared<const Checkpoint>(shipped_network(name).value())};
}

std::shared_ptr<Evaluator> Model::evaluator(const Variant& variant, Device device,
                                            const Warn& warn) const {
  const Model chosen = under(variant.rules());
  if (!chosen.knows(variant.rules())) {
    warn(
        fmt::format("{}, so its verdicts may be far off. "
                    "To adapt it: tablut run --from {} --rules {} --minutes 30 --dir runs/adapted",
                    trained_for_others(chosen.name_, *chosen.rules_, variant.rules()),
                    shell_word(chosen.name_), shell_word(describe(variant.rules()))));
  }
  return chosen.make_evaluator_(variant, device);
}

}  // namespace tablut
