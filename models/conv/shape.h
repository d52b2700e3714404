#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/interface/outputs.h"
#include "models/store/weights.h"

namespace tablut {

struct ConvShape {
  explicit ConvShape(const Architecture& architecture)
      : blocks(architecture.sizes.at("blocks")),
        channels(architecture.sizes.at("channels")),
        value_hidden(architecture.sizes.at("value_hidden")) {}

  /// Every second block, counted back from the last, also sees the whole board by pooling.
  [[nodiscard]] bool pools(int block) const { return (blocks - block) % 2 == 1; }

  int blocks;
  int channels;
  int value_hidden;
};

/// The width of the per-square features that the value head pools.
inline constexpr int kValueChannels = 32;
inline constexpr double kNormEpsilon = 1e-5;

// The policy head gives each square four short vectors: for leaving it and for arriving on it,
// along a rank and along a file. A move's logit is the dot product of its two ends' vectors, so
// what is known at the destination need not travel to the piece through the convolutions.
inline constexpr int kPolicyVectorSize = 8;
/// In the order: leaving along a rank, arriving along a rank, leaving and arriving along a file.
inline constexpr int kPolicyChannels = 4 * kPolicyVectorSize;

/// In PyTorch's layouts: [out, in, 3, 3] for a convolution, [out, in] for a dense layer.
std::vector<TensorSpec> conv_specs(const Architecture& architecture);

/// `block2.conv1`, for instance.
std::string block_layer(int block, std::string_view layer);

/// The same function for inference: each convolution gets a bias, and loses its batch norm.
Weights fold_batch_norm(const Weights& weights);

}  // namespace tablut
