#include "tools/python/function_evaluator.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/notation.h"
#include "models/interface/policy_map.h"
#include "tools/python/arrays.h"
#include "tools/python/positions.h"

namespace tablut::python {
namespace {

void require_shape(const char* name, const ArrayIn<float>& array,
                   const std::vector<std::size_t>& shape) {
  if (shape_of(array) != shape)
    throw InputError("the evaluator's {} has the shape {}, not {}", name, shape_of(array), shape);
}

void answer(Query& query, const float* policy, const float* value) {
  for (std::size_t i = 0; i < query.moves.size(); ++i) {
    query.logits[i] = policy[policy_slot(query.moves[i])];
    if (std::isfinite(query.logits[i])) continue;
    throw InputError("the evaluator's logit for {} is {}, in {}", to_string(query.moves[i]),
                     query.logits[i], to_string(query.position));
  }
  // Minus infinity is how an evaluator rules out a result, such as a draw.
  const std::span logits(value, 3);
  if (std::ranges::any_of(logits, [](float logit) { return std::isnan(logit); }) ||
      std::isinf(std::ranges::max(logits))) {
    throw InputError("the evaluator's value is {}, in {}", logits, to_string(query.position));
  }
  query.chances = Chances::from_logits(value);
}

class FunctionEvaluator final : public Evaluator {
 public:
  FunctionEvaluator(nb::handle function, SharedRules rules)
      : function_(function), rules_(std::move(rules)) {}

  void evaluate(Batch batch) override {
    if (batch.empty()) return;
    Positions positions{.rules = rules_, .situations = {}, .moves = {}};
    positions.moves.reserve(batch.size());
    for (const Query* query : batch) {
      positions.situations.push_back(Situation::of(*query));
      positions.moves.push_back(query->moves);
    }

    const nb::gil_scoped_acquire held;
    const auto [policy, value] =
        nb::cast<std::tuple<ArrayIn<float>, ArrayIn<float>>>(function_(std::move(positions)));
    require_shape("policy", policy, {batch.size(), kPolicySlots});
    require_shape("value", value, {batch.size(), 3});
    for (std::size_t row = 0; row < batch.size(); ++row)
      answer(*batch[row], policy.data() + row * kPolicySlots, value.data() + row * 3);
  }

 private:
  nb::handle function_;
  SharedRules rules_;
};

}  // namespace

std::shared_ptr<Evaluator> function_evaluator(nb::handle function, const SharedRules& rules) {
  return std::make_shared<FunctionEvaluator>(function, rules);
}

}  // namespace tablut::python
