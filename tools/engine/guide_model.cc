#include "tools/engine/guide_model.h"

#include <utility>

#include "core/base/text.h"
#include "models/checkpoint.h"
#include "models/families.h"
#include "tools/engine/model.h"

namespace tablut {

GuideModel::GuideModel(const std::string& name, const Variant& variant, Device device,
                       std::shared_ptr<Evaluator> ordinary, const Warn& warn)
    : ordinary_(std::move(ordinary)) {
  if (lower_case(name) == "none") return;
  if (!name.empty()) {
    of_costs_ = Model(name, warn).evaluator(variant, device, warn);
  } else if (const std::optional<Checkpoint> shipped = shipped_guide(variant.rules())) {
    of_costs_ = make_evaluator(variant, shipped->weights, device);
  }
}

}  // namespace tablut
