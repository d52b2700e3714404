#include "models/torch/conv_module.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/pow.h>

#include <algorithm>

#include "models/conv/planes.h"
#include "models/conv/shape.h"
#include "models/interface/policy_map.h"
#include "models/torch/module.h"

namespace tablut {
namespace {

// Convolutions take [batch, channel, rank, file] and dense layers [batch, rank, file, channel].
// The memory is channels last throughout, so neither of these copies.
at::Tensor channels_first(const at::Tensor& board) { return board.permute({0, 3, 1, 2}); }
at::Tensor channels_last(const at::Tensor& board) { return board.permute({0, 2, 3, 1}); }

/// Each channel's mean over a channels-first board, then each one's maximum.
at::Tensor pool(const at::Tensor& board) {
  return at::cat({board.mean({2, 3}), at::max_pool2d(board, {kBoardSize, kBoardSize}).flatten(1)},
                 1);
}

/// From the policy head's vectors to the slots of policy_map.h.
at::Tensor policy_logits(const at::Tensor& vectors) {
  const std::vector<at::Tensor> ends = vectors.split(kPolicyVectorSize, 3);
  const at::Tensor along_ranks = ends[0].matmul(ends[1].transpose(2, 3));
  const at::Tensor along_files = ends[2].transpose(1, 2).matmul(ends[3].permute({0, 2, 3, 1}));
  return at::cat({along_ranks.flatten(1), along_files.flatten(1)}, 1);
}

class Network final : public Module {
 public:
  Network(const Weights& weights, Device device)
      : Module(weights, device,
               {.specs = conv_specs(weights.architecture), .input_size = kSquareCount}),
        shape_(weights.architecture),
        plane_bits_(
            at::pow(2, at::arange(int{kPlaneCount})).to(at::kShort).to(at::Device(device.name()))) {
  }

  void encode(const Variant& variant, const Situation& situation,
              std::uint16_t* input) const override {
    std::ranges::copy(encode_planes(variant, situation.position, situation.repeated), input);
  }

  [[nodiscard]] Output forward(const at::Tensor& planes, Mode mode) const override;

 private:
  /// Convolution, batch norm, the addend if there is one, and ReLU.
  [[nodiscard]] at::Tensor convolve(const std::string& layer, const at::Tensor& input,
                                    const at::Tensor& addend, Mode mode) const;
  [[nodiscard]] at::Tensor dense(const std::string& layer, const at::Tensor& input) const;

  ConvShape shape_;
  at::Tensor plane_bits_;
};

at::Tensor Network::dense(const std::string& layer, const at::Tensor& input) const {
  return at::linear(input, tensors().at(layer + ".weight"), tensors().at(layer + ".bias"));
}

at::Tensor Network::convolve(const std::string& layer, const at::Tensor& input,
                             const at::Tensor& addend, Mode mode) const {
  const auto part = [&](const char* name) { return tensors().at(layer + name); };
  const bool folded = tensors().contains(layer + ".bias");
  const std::array<std::int64_t, 2> ones{1, 1};  // Stride and padding.
  at::Tensor output =
      at::conv2d(input, part(".weight"), folded ? part(".bias") : at::Tensor(), ones, ones);
  if (!folded) {
    constexpr double kMomentum = 0.05;
    output = at::batch_norm(output, part(".norm.weight"), part(".norm.bias"),
                            part(".norm.running_mean"), part(".norm.running_var"),
                            mode == Mode::kTrain, kMomentum, kNormEpsilon, /*cudnn_enabled=*/true);
  }
  if (addend.defined()) output.add_(addend);
  return output.relu_();
}

Network::Output Network::forward(const at::Tensor& planes, Mode mode) const {
  const at::Tensor input = planes.view({-1, kBoardSize, kBoardSize, 1})
                               .bitwise_and(plane_bits_)
                               .to(at::kBool)
                               .to(at::kFloat);
  at::Tensor trunk = convolve("stem", channels_first(input), {}, mode);
  for (int block = 0; block < shape_.blocks; ++block) {
    const at::Tensor hidden = convolve(block_layer(block, "conv1"), trunk, {}, mode);
    if (shape_.pools(block)) {
      const at::Tensor offsets = dense(block_layer(block, "pool"), pool(hidden));
      trunk = channels_first(channels_last(trunk) + offsets.unsqueeze(1).unsqueeze(1));
    }
    trunk = convolve(block_layer(block, "conv2"), hidden, trunk, mode);
  }
  trunk = channels_last(trunk);

  // The game is about the king, so the value head reads his square beside the pooled board.
  const at::Tensor squares = dense("value.squares", trunk).relu();
  const at::Tensor king = input.select(3, kKing).flatten(1).argmax(1).view({-1, 1, 1});
  const at::Tensor at_king = squares.flatten(1, 2).gather(1, king.expand({-1, 1, kValueChannels}));
  const at::Tensor summary = at::cat({pool(channels_first(squares)), at_king.flatten(1)}, 1);
  return {.policy = policy_logits(dense("policy", trunk)),
          .value = dense("value.out", dense("value.hidden", summary).relu()),
          .forecast = mode == Mode::kPlay ? at::Tensor() : dense("forecast", trunk).flatten(1, 2)};
}

}  // namespace

std::unique_ptr<Module> make_conv_module(const Weights& weights, Device device) {
  return std::make_unique<Network>(weights, device);
}

}  // namespace tablut
