#include "models/table/shape.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "models/interface/outputs.h"
#include "models/table/features.h"

namespace tablut::table {

std::string layer_tensor(int layer, std::string_view part) {
  return fmt::format("layer{}.{}", layer, part);
}

std::vector<TensorSpec> tensor_specs(const Architecture& architecture) {
  const Shape shape(architecture);
  const std::size_t width = shape.width;
  std::vector<TensorSpec> specs;
  for (std::size_t table = 0; table < kTableCount; ++table) {
    // The others start at zero, so that a pattern never seen says nothing.
    const float start = table == kOffset ? 0.1F : 0;
    specs.push_back({.name = fmt::format("table.{}", kTableNames[table]),
                     .shape = {2, kTableRows[table], width},
                     .mean = start,
                     .deviation = start,
                     .decay = 1});
  }
  const auto vector = [&](const std::string& name, std::size_t size, float deviation) {
    specs.push_back({.name = name, .shape = {2, size}, .deviation = deviation});
  };
  const auto matrix = [&](const std::string& name, std::size_t rows, std::size_t columns,
                          float gain) {
    // Every position trains these, so they need less decay than a table's rare rows.
    specs.push_back({.name = name,
                     .shape = {2, rows, columns},
                     .deviation = gain / std::sqrt(static_cast<float>(width)),
                     .decay = 0.1F});
  };
  for (int layer = 0; layer < shape.layers; ++layer) {
    vector(layer_tensor(layer, "own"), width, 1);
    vector(layer_tensor(layer, "beside"), width, 0.25F);
    vector(layer_tensor(layer, "along"), width, 0.1F);
    vector(layer_tensor(layer, "bias"), width, 0);
    matrix(layer_tensor(layer, "weight"), width, width, 1);
    matrix(layer_tensor(layer, "context"), 2 * width, width, 0.25F);
  }
  matrix("policy.weight", width, width, 0.125F);
  vector("policy.bias", width, 0);
  vector("policy.origin", width, 0);
  matrix("value.weight", 2 * width, kValueHidden, 0.7F);
  vector("value.bias", kValueHidden, 0);
  matrix("value.out", kValueOutputs, kValueHidden, 0.1F);
  return specs;
}

Layout::Layout(const Architecture& architecture)
    : shape(architecture), specs(tensor_specs(architecture)) {
  std::array<std::map<std::string, std::size_t>, 2> begins;
  for (const TensorSpec& spec : specs) {
    for (auto& side : begins) {
      side[spec.name] = size;
      if (spec.name.ends_with(".weight") || spec.name.ends_with(".context"))
        matrices.push_back({.begin = size, .inputs = spec.shape[1], .outputs = spec.shape[2]});
      size += spec.size() / 2;
    }
  }
  for (std::size_t side = 0; side < halves.size(); ++side) {
    const auto& begin = begins[side];
    Half& half = halves[side];
    for (int layer = 0; layer < shape.layers; ++layer) {
      const auto of = [&](std::string_view part) { return begin.at(layer_tensor(layer, part)); };
      half.layers[layer] = {.own = of("own"),
                            .beside = of("beside"),
                            .along = of("along"),
                            .bias = of("bias"),
                            .weight = of("weight"),
                            .context = of("context")};
    }
    half.query = begin.at("policy.weight");
    half.query_bias = begin.at("policy.bias");
    half.origin = begin.at("policy.origin");
    half.hidden = begin.at("value.weight");
    half.hidden_bias = begin.at("value.bias");
    half.out = begin.at("value.out");
  }
}

}  // namespace tablut::table
