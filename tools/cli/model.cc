#include "tools/cli/model.h"

#include <fmt/format.h>

#include "models/families.h"
#include "tools/cli/status_lines.h"
#include "training/data/run_checkpoints.h"

namespace tablut {

Model::Model(const std::string& name, const Rules& rules) : name_(name) {
  if (!name.empty()) {
    checkpoint_ = read_model(name, warn);
    return;
  }
  std::optional<Checkpoint> shipped = shipped_network(describe(rules));
  if (!shipped) shipped = shipped_network(describe(Rules()));
  checkpoint_ = std::move(shipped).value();
  name_ = "the shipped network";
}

std::shared_ptr<Evaluator> Model::evaluator(const Variant& variant, Device device,
                                            int threads) const {
  if (rules() != variant.rules()) {
    warn(fmt::format("{} was trained for {}, not for {}", name_, describe(rules()),
                     describe(variant.rules())));
  }
  return make_evaluator(variant, checkpoint_.weights, device, threads);
}

}  // namespace tablut
