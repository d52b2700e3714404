#include "tools/python/network.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "models/exchange/network_file.h"
#include "models/exchange/parts.h"
#include "models/families.h"
#include "models/interface/policy_map.h"
#include "tools/python/arrays.h"
#include "tools/python/function_evaluator.h"
#include "tools/python/interpreter.h"
#include "tools/python/positions.h"
#include "tools/python/text.h"
#include "training/data/run_checkpoints.h"

namespace tablut::python {
namespace {

SharedNetwork shared(std::string name, Checkpoint checkpoint) {
  return {std::move(name), std::make_shared<const Checkpoint>(std::move(checkpoint)), nullptr};
}

SharedNetwork from_parts(const Metadata& metadata,
                         const std::map<std::string, ArrayIn<float>>& tensors) {
  Checkpoint network = described_by(metadata);
  for (const auto& [name, array] : tensors) {
    network.weights.tensors[name] = {.shape = shape_of(array),
                                     .values = {array.data(), array.data() + array.size()}};
  }
  complete_weights(network.weights);
  return shared("the network", std::move(network));
}

SharedNetwork untrained(const RulesArgument& rules, const std::string& family,
                        const nb::dict& sizes, std::uint64_t seed) {
  Architecture architecture = default_architecture(family);
  Settings settings;
  declare_network(settings, architecture);
  settings.set("family", family);
  assign(settings, sizes);
  return shared("the network", {.rules = rules_from(rules).rules(),
                                .weights = random_weights(architecture, seed),
                                .progress = {},
                                .optimiser = {}});
}

std::map<std::string, Array<float>> tensors_of(const SharedNetwork& self) {
  std::map<std::string, Array<float>> arrays;
  for (const auto& [name, tensor] : self.checkpoint->weights.tensors)
    std::ranges::copy(tensor.values, (arrays[name] = new_array<float>(tensor.shape)).data());
  return arrays;
}

/// Answers for some of the positions, from `first`, into their rows of the two arrays.
void judge_rows(Evaluator& evaluator, const Positions& positions, std::size_t first,
                std::size_t count, float* policy, float* value) {
  std::vector<Query> queries(count);
  std::vector<Query*> batch;
  for (std::size_t row = first; Query& query : queries) {
    const Situation& situation = positions.situations[row];
    query.position = situation.position;
    query.repeated = situation.repeated;
    query.quiet_plies = situation.quiet_plies;
    query.plies = situation.plies;
    query.moves = positions.moves[row];
    if (query.moves.empty()) throw InputError("position {}: the game is over", row);
    batch.push_back(&query);
    ++row;
  }
  evaluator.evaluate(batch);
  for (std::size_t row = first; const Query& query : queries) {
    float* const slots = policy + row * kPolicySlots;
    std::fill_n(slots, kPolicySlots, -std::numeric_limits<float>::infinity());
    for (std::size_t i = 0; i < query.moves.size(); ++i)
      slots[policy_slot(query.moves[i])] = query.logits[i];
    const auto [white, draw, black] = query.chances;
    std::ranges::copy(std::array{std::log(white), std::log(draw), std::log(black)},
                      value + 3 * row);
    ++row;
  }
}

std::tuple<Array<float>, Array<float>> logits_of(SharedNetwork& self, const Positions& positions) {
  const SharedRules& rules = positions.rules;
  if (!self.recent || self.recent->rules != rules) {
    self.recent = std::make_shared<const OwnedEvaluator>(OwnedEvaluator{
        rules, Model(self.name, self.checkpoint).evaluator(rules.variant(), Device(), warn)});
  }
  const std::shared_ptr<const OwnedEvaluator> owned = self.recent;
  const std::size_t count = positions.situations.size();
  const auto policy = new_array<float>({count, kPolicySlots});
  const auto value = new_array<float>({count, 3});
  without_gil([&](const KeepGoing& keep_going) {
    constexpr std::size_t kAtOnce = 256;
    for (std::size_t first = 0; first < count && keep_going(); first += kAtOnce) {
      judge_rows(*owned->evaluator, positions, first, std::min(kAtOnce, count - first),
                 policy.data(), value.data());
    }
  });
  return {policy, value};
}

}  // namespace

Model model_from(nb::handle judge, const SharedRules& rules) {
  if (judge.is_none()) return {};
  if (nb::isinstance<SharedNetwork>(judge)) {
    const auto& network = nb::cast<const SharedNetwork&>(judge);
    return {network.name, network.checkpoint};
  }
  return {"the function", rules.rules(),
          [=](const Variant&, Device) { return function_evaluator(judge, rules); }};
}

void bind_network(nb::module_& module) {
  using Self = const SharedNetwork&;
  nb::class_<SharedNetwork>(module, "Network")
      .def_static(
          "read",
          [](const std::filesystem::path& model) { return shared(model, read_model(model, warn)); },
          "model"_a)
      .def_static("from_parts", from_parts, "metadata"_a, "tensors"_a,
                  nb::sig("def from_parts(metadata: collections.abc.Mapping[str, str], tensors: "
                          "collections.abc.Mapping[str, numpy.typing.NDArray[numpy.float32]]) -> "
                          "Network"))
      .def_static("untrained", untrained, "rules"_a, "family"_a, "sizes"_a, "seed"_a)
      .def_prop_ro("rules", [](Self self) { return SharedRules(self.checkpoint->rules); })
      .def_prop_ro("metadata", [](Self self) { return metadata_of(*self.checkpoint); })
      .def_prop_ro("parameters",
                   [](Self self) { return self.checkpoint->weights.parameter_count(); })
      .def_prop_ro("description", [](Self self) { return describe(self.checkpoint->weights); })
      .def("tensors", tensors_of)
      .def("logits", logits_of, "positions"_a)
      .def(
          "export",
          [](Self self, const std::filesystem::path& path) {
            export_network(path, *self.checkpoint);
          },
          "path"_a);
}

}  // namespace tablut::python
