#include "models/table/shape.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "models/interface/outputs.h"
#include "models/table/traits.h"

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
                     .shape = {2, table_rows(shape.detail)[table], width},
                     .mean = start,
                     .deviation = start,
                     .decay = 1,
                     .is_later = table == kLimits});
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
                     .decay = 0.1F,
                     .by_muon = rows > kValueOutputs});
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

  const std::size_t earlier = specs.size();
  vector("input.bias", width, 0);
  for (const TensorSpec& spec : std::vector(specs)) {
    if (spec.shape.size() != 2) continue;
    specs.push_back(
        {.name = rules_tensor(spec.name), .shape = {2, kTraitCount, spec.shape[1]}, .decay = 1});
  }
  for (TensorSpec& spec : std::span(specs).subspan(earlier)) spec.is_later = true;
  return specs;
}

Layout::Layout(const Architecture& architecture)
    : shape(architecture), specs(tensor_specs(architecture)) {
  std::array<std::map<std::string, std::size_t>, 2> begins;
  for (const TensorSpec& spec : specs) {
    for (auto& side : begins) {
      side[spec.name] = size;
      if (spec.by_muon)
        matrices.push_back({.begin = size,
                            .inputs = spec.shape[1],
                            .outputs = spec.shape[2],
                            .decay = spec.decay});
      size += spec.size() / 2;
    }
    if (spec.name.starts_with("table.")) tables_size = size;
  }
  for (std::size_t side = 0; side < halves.size(); ++side) {
    const auto& begin = begins[side];
    Half& half = halves[side];
    vectors_size = 0;
    const auto in_block = [&](const std::string& name) {
      const std::size_t length = std::ranges::find(specs, name, &TensorSpec::name)->shape[1];
      half.vectors.push_back({vectors_size, length, begin.at(name), begin.at(rules_tensor(name))});
      vectors_size += length;
      return half.vectors.back().place;
    };
    half.input_bias = in_block("input.bias");
    for (int layer = 0; layer < shape.layers; ++layer) {
      half.layers[layer] = {.own = in_block(layer_tensor(layer, "own")),
                            .beside = in_block(layer_tensor(layer, "beside")),
                            .along = in_block(layer_tensor(layer, "along")),
                            .bias = in_block(layer_tensor(layer, "bias")),
                            .weight = begin.at(layer_tensor(layer, "weight")),
                            .context = begin.at(layer_tensor(layer, "context"))};
    }
    half.query_bias = in_block("policy.bias");
    half.origin = in_block("policy.origin");
    half.hidden_bias = in_block("value.bias");
    half.query = begin.at("policy.weight");
    half.hidden = begin.at("value.weight");
    half.out = begin.at("value.out");
  }
}

}  // namespace tablut::table
