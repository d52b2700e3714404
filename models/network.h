#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <string>

#include "models/device.h"
#include "models/weights.h"

namespace tablut {

/// The residual network in LibTorch: the definition that training and every evaluator follow.
/// Given folded weights, it runs without batch norm.
class Network {
 public:
  enum class Mode : std::uint8_t {
    kPlay,      ///< No auxiliary outputs.
    kValidate,  ///< All outputs, with batch norm's running statistics.
    kTrain,     ///< All outputs, with the batch's statistics, which update the running ones.
  };

  struct Output {
    at::Tensor policy;    ///< [batch, kPolicySlots]
    at::Tensor value;     ///< [batch, kValueOutputs]
    at::Tensor forecast;  ///< [batch, kSquareCount, kForecastChannels]
  };

  Network(const Weights& weights, Device device);

  /// `planes` is [batch, kSquareCount] of 16-bit integers, on the network's device.
  [[nodiscard]] Output forward(const at::Tensor& planes, Mode mode) const;

  [[nodiscard]] Weights weights() const;

  [[nodiscard]] const std::map<std::string, at::Tensor>& tensors() const { return tensors_; }

 private:
  /// Convolution, batch norm, the addend if there is one, and ReLU.
  [[nodiscard]] at::Tensor convolve(const std::string& layer, const at::Tensor& input,
                                    const at::Tensor& addend, Mode mode) const;
  [[nodiscard]] at::Tensor dense(const std::string& layer, const at::Tensor& input) const;

  Architecture architecture_;
  std::map<std::string, at::Tensor> tensors_;
  at::Tensor plane_bits_;
};

/// A view of the values, which must outlive it.
at::Tensor to_torch(const Tensor& tensor);
Tensor from_torch(const at::Tensor& tensor);

}  // namespace tablut
