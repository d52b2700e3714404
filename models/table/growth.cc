#include "models/table/growth.h"

#include <algorithm>

#include "models/table/shape.h"

namespace tablut::table {
namespace {

/// Of a new matrix's usual size. With nothing at all, no gradient would pass the ReLU after it.
constexpr float kNewLayerShare = 0.002F;

/// Copies each of the old rows to the start of its new place. A matrix over a context has two runs
/// of rows, one for the board and one for the king.
void copy_rows(const Tensor& old, Tensor& fresh, std::size_t old_width, std::size_t width,
               bool has_channel_rows) {
  const std::size_t old_length = old.shape.back();
  const std::size_t length = fresh.shape.back();
  for (std::size_t row = 0; row < old.values.size() / old_length; ++row) {
    const std::size_t place = has_channel_rows ? row / old_width * width + row % old_width : row;
    std::copy_n(&old.values[row * old_length], old_length, &fresh.values[place * length]);
  }
}

}  // namespace

void inherit(const Weights& old, Weights& fresh) {
  const std::size_t old_width = Shape(old.architecture).width;
  const std::size_t width = Shape(fresh.architecture).width;
  for (const TensorSpec& spec : tensor_specs(fresh.architecture)) {
    Tensor& tensor = fresh.tensors.at(spec.name);
    const auto earlier = old.tensors.find(spec.name);
    const bool is_new = earlier == old.tensors.end();
    for (std::size_t i = 0; spec.by_muon && i < tensor.values.size(); ++i) {
      // A layer may fill the new channels, but nothing reads them yet.
      const bool fills = spec.name.starts_with("layer") && i % width >= old_width;
      tensor.values[i] *= is_new ? kNewLayerShare : static_cast<float>(fills);
    }
    if (!is_new) copy_rows(earlier->second, tensor, old_width, width, spec.by_muon);
  }
}

}  // namespace tablut::table
