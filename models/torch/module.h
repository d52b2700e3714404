#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <string>

#include "core/variant.h"
#include "models/interface/device.h"
#include "models/interface/situation.h"
#include "models/store/weights.h"

namespace tablut {

/// A family's network in LibTorch: its parameters, its inputs and its forward pass.
class Module {
 public:
  enum class Mode : std::uint8_t {
    kPlay,      ///< No auxiliary outputs.
    kValidate,  ///< All outputs, with batch norm's running statistics.
    kTrain,     ///< All outputs, with the batch's statistics, which update the running ones.
  };

  struct Output {
    at::Tensor policy;    ///< [batch, kPolicySlots]
    at::Tensor value;     ///< [batch, kValueOutputs]
    at::Tensor forecast;  ///< [batch, kSquareCount, kForecastChannels], if the family makes one.
  };

  struct Traits {
    std::vector<TensorSpec> specs;
    std::int64_t input_size = 0;
    double adam_epsilon = 1e-8;
    /// A step leaves alone the rows whose gradient is zero, and their moments too.
    bool spares_unused_rows = false;
  };

  Module(const Weights& weights, Device device, Traits traits);
  virtual ~Module() = default;

  /// Writes one position's row of the input.
  virtual void encode(const Variant& variant, const Situation& situation,
                      std::uint16_t* input) const = 0;

  /// `input` is [batch, input_size] of 16-bit integers, on the module's device.
  [[nodiscard]] virtual Output forward(const at::Tensor& input, Mode mode) const = 0;

  [[nodiscard]] Weights weights() const;
  [[nodiscard]] const std::map<std::string, at::Tensor>& tensors() const { return tensors_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }

 private:
  Architecture architecture_;
  Traits traits_;
  std::map<std::string, at::Tensor> tensors_;
};

/// Sets how many threads share the calling thread's LibTorch work. A new thread inherits the last
/// number set anywhere, and one thread may both search and train, so call it before each job.
void use_threads(int threads);

/// A view of the values, which must outlive it.
at::Tensor to_torch(const Tensor& tensor);
Tensor from_torch(const at::Tensor& tensor);

}  // namespace tablut
