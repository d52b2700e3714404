#include "models/torch/autograd_learner.h"

#include <ATen/Context.h>
#include <ATen/TensorOperators.h>
#include <ATen/autocast_mode.h>
#include <ATen/core/grad_mode.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "models/torch/examples.h"
#include "models/torch/module.h"
#include "models/torch/repeated_work.h"

namespace tablut {
namespace {

/// While it lives, CUDA's convolutions and matrix products on this thread run in bfloat16.
/// That has single precision's range, so the loss needs no scaling.
class MixedPrecision {
 public:
  explicit MixedPrecision(bool enabled) {
    at::autocast::set_autocast_dtype(at::kCUDA, at::kBFloat16);
    at::autocast::set_autocast_enabled(at::kCUDA, enabled);
  }
  ~MixedPrecision() {
    at::autocast::set_autocast_enabled(at::kCUDA, false);
    at::autocast::clear_cache();
  }
  MixedPrecision(const MixedPrecision&) = delete;
  MixedPrecision& operator=(const MixedPrecision&) = delete;
};

/// The tensors that share one method and one weight decay, with the optimiser's state for each.
struct ParameterGroup {
  std::vector<std::string> names;
  std::vector<at::Tensor> values, first_moments, second_moments;
};

/// A saved moment in its tensor's memory layout, or zeros if none were saved.
at::Tensor moment_for(const at::Tensor& tensor, const std::string& name,
                      const NamedTensors& saved) {
  at::Tensor moment = at::zeros_like(tensor);
  if (!saved.empty()) moment.copy_(to_torch(saved.at(name)));
  return moment;
}

Losses to_losses(const at::Tensor& four) {
  const std::vector<float> values = from_torch(four).values;
  return {.total = values[0], .policy = values[1], .value = values[2], .auxiliary = values[3]};
}

at::Tensor cross_entropy(const at::Tensor& logits, const at::Tensor& targets) {
  return -(logits.log_softmax(1) * targets).sum(1).mean();
}

void clip(const std::vector<at::Tensor>& gradients) {
  const at::Tensor norm = at::stack(at::_foreach_norm(gradients)).norm();
  at::_foreach_mul_(gradients, (kLargestGradient / norm).clamp_max(1));
}

/// Calls `work`, and says what to do about it if the device's memory runs out.
template <typename Work>
auto minding_memory(std::int64_t rows, const Work& work) {
  try {
    return work();
  } catch (const c10::Error& error) {
    // CUDA's own errors, unlike the allocator's, have no class for it.
    if (std::strstr(error.what_without_backtrace(), "out of memory") == nullptr) throw;
    throw std::runtime_error(
        fmt::format("the GPU has no memory for a batch of {}: lower training.batch, or keep other "
                    "programs off it",
                    rows));
  }
}

at::Tensor forecast_loss(const at::Tensor& forecast, const at::Tensor& targets) {
  // The mean over squares is small beside the other losses.
  constexpr double kBoardWeight = 10;
  return cross_entropy(forecast.select(2, 0), targets.select(2, 0)) +
         kBoardWeight * at::binary_cross_entropy_with_logits(forecast.narrow(2, 1, 2).contiguous(),
                                                             targets.narrow(2, 1, 2).contiguous());
}

/// Calls `update`, and then undoes it in the rows whose gradient is zero.
template <typename Update>
void sparing_unused_rows(const ParameterGroup& group, at::TensorList gradients,
                         const Update& update) {
  std::vector<at::Tensor> before;
  const std::array parts{&group.values, &group.first_moments, &group.second_moments};
  for (const auto* part : parts) {
    for (const at::Tensor& tensor : *part) before.push_back(tensor.clone());
  }
  update();
  for (std::size_t i = 0; i < before.size(); ++i) {
    const std::size_t index = i % gradients.size();
    const at::Tensor& tensor = (*parts[i / gradients.size()])[index];
    tensor.copy_(at::where(gradients[index].ne(0).any(-1, /*keepdim=*/true), tensor, before[i]));
  }
}

void step_by_muon(const at::Tensor& matrices, const at::Tensor& gradient, const at::Tensor& moment,
                  const at::Tensor& learning_rate, double decay) {
  moment.lerp_(gradient, 1 - kFirstMomentMemory);
  at::Tensor direction = moment.lerp(gradient, 1 - kFirstMomentMemory);
  direction /= direction.square().sum({-2, -1}, /*keepdim=*/true).sqrt() + kMuonEpsilon;
  const auto [linear, cubic, quintic] = kMuonPolynomial;
  for (int round = 0; round < kMuonRounds; ++round) {
    const at::Tensor gram = direction.mT().matmul(direction);
    direction = linear * direction + direction.matmul(cubic * gram + quintic * gram.matmul(gram));
  }
  const float scale = muon_scale(matrices.size(-2), matrices.size(-1));
  matrices.mul_(1 - decay * learning_rate).sub_(direction * learning_rate, scale);
}

class AutogradLearner final : public Learner {
 public:
  AutogradLearner(std::unique_ptr<Module> module, const Checkpoint& checkpoint,
                  const LearnerOptions& options, Device device, int threads, Launch launch)
      : options_(options),
        device_(device.name()),
        launch_(device.cuda ? launch : Launch::kEager),
        threads_(device.cuda ? 1 : threads),
        crew_(device.cuda ? std::clamp<int>(options.batch / FlatBatch::kLeastRows, 1, threads) : 1),
        mixed_precision_(options.mixed_precision && device.cuda &&
                         at::detail::getCUDAHooks().supportsBFloat16ConvolutionWithCuDNNv8()),
        module_(std::move(module)),
        steps_(checkpoint.optimiser.first_moments.empty() ? 0 : checkpoint.progress.steps),
        step_count_(at::full({}, steps_, at::dtype(at::kFloat).device(device_))),
        loss_sums_(at::zeros({4}, device_)),
        learning_rate_(at::zeros({}, device_)) {
    const OptimiserState& saved = checkpoint.optimiser;
    for (const TensorSpec& spec : module_->traits().specs) {
      if (!is_trained(spec.name)) continue;
      const at::Tensor& tensor = module_->tensors().at(spec.name);
      ParameterGroup& group = groups_[{spec.by_muon, spec.decay}];
      group.names.push_back(spec.name);
      group.first_moments.push_back(moment_for(tensor, spec.name, saved.first_moments));
      group.second_moments.push_back(moment_for(tensor, spec.name, saved.second_moments));
      group.values.push_back(tensor.requires_grad_());
    }
  }

  void step(const TrainingBatch& batch, double learning_rate) override {
    use_threads(threads_);
    const std::int64_t rows = std::ssize(batch.examples);
    minding_memory(rows, [&] {
      if (!examples_ || examples_->input.size(0) != rows) {
        update_.emplace(launch_, [this] { descend(); });
        examples_.emplace(rows, *module_, device_);
      }
      examples_->fill(EncodedBatch(*module_, batch, ++steps_, crew_));
      learning_rate_.fill_(learning_rate);
      update_->run();
    });
    ++steps_summed_;
  }

  Losses take_training_losses() override {
    const Losses mean = to_losses(loss_sums_ / std::exchange(steps_summed_, 0));
    loss_sums_.zero_();
    return mean;
  }

  Losses measure(const TrainingBatch& batch) override {
    const at::NoGradGuard no_gradients;
    use_threads(threads_);
    const std::int64_t rows = std::ssize(batch.examples);
    return minding_memory(rows, [&] {
      const Examples examples(rows, *module_, device_);
      examples.fill(EncodedBatch(*module_, batch, 0, crew_));
      return to_losses(losses(examples, Module::Mode::kValidate));
    });
  }

  [[nodiscard]] Weights weights() const override { return module_->weights(); }

  [[nodiscard]] OptimiserState optimiser_state() const override {
    OptimiserState saved;
    for (const auto& [kind, group] : groups_) {
      for (std::size_t i = 0; i < group.names.size(); ++i) {
        saved.first_moments[group.names[i]] = from_torch(group.first_moments[i]);
        saved.second_moments[group.names[i]] = from_torch(group.second_moments[i]);
      }
    }
    return saved;
  }

 private:
  /// The four of Losses.
  [[nodiscard]] at::Tensor losses(const Examples& batch, Module::Mode mode) const {
    const Module::Output output = [&] {
      const MixedPrecision precision(mixed_precision_);
      return module_->forward(batch.input, mode);
    }();

    constexpr float kIllegal = -1e4;
    const at::Tensor policy =
        cross_entropy(output.policy.to(at::kFloat).masked_fill(batch.policy < 0, kIllegal),
                      batch.policy.clamp_min(0));

    const at::Tensor values = output.value.to(at::kFloat);
    const at::Tensor value = cross_entropy(values.narrow(1, 0, 3), batch.values.narrow(1, 0, 3));

    at::Tensor auxiliary = at::smooth_l1_loss(values.select(1, 3), batch.values.select(1, 3));
    if (output.forecast.defined()) {
      auxiliary =
          auxiliary + forecast_loss(output.forecast.to(at::kFloat), batch.forecasts.to(at::kFloat));
    }

    const at::Tensor total =
        policy + options_.value_weight * value + options_.auxiliary_weight * auxiliary;
    return at::stack({total, policy, value, auxiliary});
  }

  /// One step on `examples_`.
  void descend() {
    const at::Tensor four = losses(*examples_, Module::Mode::kTrain);
    // backward() gives each gradient its tensor's memory layout, which the fused update relies on.
    four[0].backward();

    const at::NoGradGuard no_gradients;
    std::vector<at::Tensor> gradients;
    for (const auto& [kind, group] : groups_) {
      for (const at::Tensor& value : group.values)
        gradients.push_back(std::exchange(value.mutable_grad(), {}));
    }
    clip(gradients);
    step_count_ += 1;
    at::TensorList rest = gradients;
    for (const auto& entry : groups_) {
      const double decay = entry.first.second * options_.weight_decay;
      const ParameterGroup& group = entry.second;
      const std::size_t count = group.values.size();
      const auto update = [&] {
        at::_fused_adamw_(group.values, rest.slice(0, count), group.first_moments,
                          group.second_moments, {}, std::vector(count, step_count_), learning_rate_,
                          kFirstMomentMemory, kSecondMomentMemory, decay,
                          module_->traits().adam_epsilon, /*amsgrad=*/false, /*maximize=*/false);
      };
      if (entry.first.first) {
        for (std::size_t i = 0; i < count; ++i)
          step_by_muon(group.values[i], rest[i], group.first_moments[i], learning_rate_, decay);
      } else if (module_->traits().spares_unused_rows) {
        sparing_unused_rows(group, rest.slice(0, count), update);
      } else {
        update();
      }
      rest = rest.slice(count);
    }
    loss_sums_ += four;
  }

  LearnerOptions options_;
  at::Device device_;
  Launch launch_;
  int threads_;  ///< LibTorch's own.
  /// Encodes batches for a GPU. On a CPU that is a trifle beside the step.
  Crew crew_;
  bool mixed_precision_;
  std::unique_ptr<Module> module_;
  /// By whether Muon trains them, and their share of the weight decay.
  std::map<std::pair<bool, float>, ParameterGroup> groups_;
  std::int64_t steps_;
  /// The same as a tensor, which is how AdamW's bias correction wants it.
  at::Tensor step_count_;
  at::Tensor loss_sums_;
  at::Tensor learning_rate_;
  int steps_summed_ = 0;
  std::optional<Examples> examples_;
  std::optional<RepeatedWork> update_;
};

}  // namespace

std::unique_ptr<Learner> make_autograd_learner(ModuleMaker make_module,
                                               const Checkpoint& checkpoint,
                                               const LearnerOptions& options, Device device,
                                               int threads, Launch launch) {
  use_threads(device.cuda ? 1 : threads);
  return minding_memory(options.batch, [&] {
    RepeatedWork::prepare(device);
    return std::make_unique<AutogradLearner>(make_module(checkpoint.weights, device), checkpoint,
                                             options, device, threads, launch);
  });
}

BatchEncoder make_module_encoder(ModuleMaker make_module, const Weights& weights, int threads) {
  const std::shared_ptr<const Module> module = make_module(weights, Device());
  return [module, crew = std::make_shared<Crew>(threads)](const TrainingBatch& batch) {
    const EncodedBatch encoded(*module, batch, /*seed=*/0, *crew);
  };
}

}  // namespace tablut
