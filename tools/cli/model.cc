#include "tools/cli/model.h"

#include "core/error.h"
#include "models/network_evaluator.h"
#include "training/data/run_directory.h"

namespace tablut {

Model::Model(const std::string& name) : name_(name) {
  if (name.empty()) {
    throw InputError(
        "no model is named: give a checkpoint or a run directory, such as the one that "
        "'tablut run --config quickstart --dir runs/quickstart' makes");
  }
  checkpoint_ = read_checkpoint(find_model(name));
}

std::shared_ptr<Evaluator> Model::evaluator(const Variant& variant, Device device,
                                            int threads) const {
  if (rules() != variant.rules()) {
    fmt::print(stderr, "warning: {} was trained for {}, not for {}\n", name_, describe(rules()),
               describe(variant.rules()));
  }
  return make_evaluator(variant, checkpoint_.weights, device, threads);
}

}  // namespace tablut
