#include "training/learner/learner.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/autocast_mode.h>
#include <ATen/core/grad_mode.h>
#include <fmt/format.h>

#include <array>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "models/network.h"
#include "models/policy_map.h"
#include "training/learner/repeated_work.h"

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

/// The tensors that share one weight decay, with AdamW's state for each.
struct ParameterGroup {
  double weight_decay = 0;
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

/// Scales the gradients down, all alike, so that a freak batch cannot wreck the network.
void clip(const std::vector<at::Tensor>& gradients) {
  constexpr double kLargestNorm = 5;
  const at::Tensor norm = at::stack(at::_foreach_norm(gradients)).norm();
  at::_foreach_mul_(gradients, (kLargestNorm / norm).clamp_max(1));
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

/// A batch on the device. The shapes depend on the number of rows alone.
struct Examples {
  Examples(std::int64_t rows, at::Device device)
      : planes(at::empty({rows, kSquareCount}, at::dtype(at::kShort).device(device))),
        policy(at::empty({rows, kPolicySlots}, device)),
        values(at::empty({rows, kValueOutputs}, device)),
        forecasts(at::empty({rows, kSquareCount, kForecastChannels},
                            at::dtype(at::kByte).device(device))) {}

  /// Does not wait for a GPU.
  void fill(const TrainingBatch& batch) const {
    const auto upload = [&](const auto& data, at::IntArrayRef shape, at::ScalarType type) {
      const at::Tensor view =
          at::from_blob(const_cast<void*>(static_cast<const void*>(data.data())), shape, type);
      return planes.is_cuda() ? view.pin_memory().to(planes.device(), /*non_blocking=*/true) : view;
    };
    const std::int64_t moves = std::ssize(batch.move_slots);
    planes.copy_(upload(batch.planes, planes.sizes(), at::kShort));
    policy.fill_(-1).view(-1).index_copy_(0, upload(batch.move_slots, {moves}, at::kLong),
                                          upload(batch.move_shares, {moves}, at::kFloat));
    values.copy_(upload(batch.values, values.sizes(), at::kFloat));
    forecasts.copy_(upload(batch.forecasts, forecasts.sizes(), at::kByte));
  }

  at::Tensor planes;
  at::Tensor policy;  ///< Below zero in the slots that are no legal move.
  at::Tensor values;
  at::Tensor forecasts;
};

}  // namespace

struct Learner::State {
  TrainingOptions options;
  at::Device device;
  bool mixed_precision;
  Network network;
  std::array<ParameterGroup, 2> groups;
  /// As a tensor, which is how AdamW's bias correction wants it.
  at::Tensor steps;
  at::Tensor loss_sums;
  at::Tensor learning_rate;
  int steps_summed = 0;
  std::optional<Examples> examples;
  std::optional<RepeatedWork> update;

  /// The four of Losses.
  [[nodiscard]] at::Tensor losses(const Examples& batch, Network::Mode mode) const {
    const Network::Output output = [&] {
      const MixedPrecision precision(mixed_precision);
      return network.forward(batch.planes, mode);
    }();

    constexpr float kIllegal = -1e4;
    const at::Tensor policy =
        cross_entropy(output.policy.to(at::kFloat).masked_fill(batch.policy < 0, kIllegal),
                      batch.policy.clamp_min(0));

    const at::Tensor values = output.value.to(at::kFloat);
    const at::Tensor value = cross_entropy(values.narrow(1, 0, 3), batch.values.narrow(1, 0, 3));

    const at::Tensor forecast = output.forecast.to(at::kFloat);
    const at::Tensor forecast_targets = batch.forecasts.to(at::kFloat);
    // The mean over squares is small beside the other two.
    constexpr double kBoardWeight = 10;
    const at::Tensor auxiliary =
        at::smooth_l1_loss(values.select(1, 3), batch.values.select(1, 3)) +
        cross_entropy(forecast.select(2, 0), forecast_targets.select(2, 0)) +
        kBoardWeight *
            at::binary_cross_entropy_with_logits(forecast.narrow(2, 1, 2).contiguous(),
                                                 forecast_targets.narrow(2, 1, 2).contiguous());

    const at::Tensor total =
        policy + options.value_weight * value + options.auxiliary_weight * auxiliary;
    return at::stack({total, policy, value, auxiliary});
  }

  /// One step on `examples`.
  void descend() {
    const at::Tensor four = losses(*examples, Network::Mode::kTrain);
    // backward() gives each gradient its tensor's memory layout, which the fused update relies on.
    four[0].backward();

    const at::NoGradGuard no_gradients;
    std::vector<at::Tensor> gradients;
    for (const ParameterGroup& group : groups) {
      for (const at::Tensor& value : group.values)
        gradients.push_back(std::exchange(value.mutable_grad(), {}));
    }
    clip(gradients);
    steps += 1;
    at::TensorList rest = gradients;
    for (const ParameterGroup& group : groups) {
      const std::size_t count = group.values.size();
      at::_fused_adamw_(group.values, rest.slice(0, count), group.first_moments,
                        group.second_moments, {}, std::vector(count, steps), learning_rate,
                        /*beta1=*/0.9, /*beta2=*/0.99, group.weight_decay, /*eps=*/1e-8,
                        /*amsgrad=*/false, /*maximize=*/false);
      rest = rest.slice(count);
    }
    loss_sums += four;
  }
};

Learner::Learner(const Checkpoint& checkpoint, const TrainingOptions& options, Device device,
                 int threads) {
  at::set_num_threads(threads);
  minding_memory(options.batch, [&] { load(checkpoint, options, device); });
}

void Learner::load(const Checkpoint& checkpoint, const TrainingOptions& options, Device device) {
  RepeatedWork::prepare(device);
  const at::Device place(device.name());
  const OptimiserState& saved = checkpoint.optimiser;
  const bool resumed = !saved.first_moments.empty();
  state_ = std::make_unique<State>(
      State{.options = options,
            .device = place,
            .mixed_precision = options.mixed_precision && device.cuda &&
                               at::detail::getCUDAHooks().supportsBFloat16ConvolutionWithCuDNNv8(),
            .network = Network(checkpoint.weights, device),
            .groups = {},
            .steps = at::full({}, resumed ? checkpoint.progress.steps : 0,
                              at::dtype(at::kFloat).device(place)),
            .loss_sums = at::zeros({4}, place),
            .learning_rate = at::zeros({}, place),
            .examples = {},
            .update = {}});
  state_->groups[0].weight_decay = options.weight_decay;

  for (const auto& [name, tensor] : state_->network.tensors()) {
    if (!is_trained(name)) continue;
    // Biases and batch norm's scales do not decay.
    ParameterGroup& group = state_->groups[tensor.dim() > 1 ? 0 : 1];
    group.names.push_back(name);
    group.first_moments.push_back(moment_for(tensor, name, saved.first_moments));
    group.second_moments.push_back(moment_for(tensor, name, saved.second_moments));
    group.values.push_back(tensor.requires_grad_());
  }
}

Learner::~Learner() = default;

void Learner::step(const TrainingBatch& batch, double learning_rate) {
  State& state = *state_;
  const std::int64_t rows = std::ssize(batch.planes);
  minding_memory(rows, [&] {
    if (!state.examples || state.examples->planes.size(0) != rows) {
      state.update.emplace(state.device.is_cuda(), [&state] { state.descend(); });
      state.examples.emplace(rows, state.device);
    }
    state.examples->fill(batch);
    state.learning_rate.fill_(learning_rate);
    state.update->run();
  });
  ++state.steps_summed;
}

Losses Learner::take_training_losses() {
  const Losses mean = to_losses(state_->loss_sums / std::exchange(state_->steps_summed, 0));
  state_->loss_sums.zero_();
  return mean;
}

Losses Learner::measure(const TrainingBatch& batch) const {
  const at::NoGradGuard no_gradients;
  return minding_memory(std::ssize(batch.planes), [&] {
    const Examples examples(std::ssize(batch.planes), state_->device);
    examples.fill(batch);
    return to_losses(state_->losses(examples, Network::Mode::kValidate));
  });
}

Weights Learner::weights() const { return state_->network.weights(); }

OptimiserState Learner::optimiser_state() const {
  OptimiserState saved;
  for (const ParameterGroup& group : state_->groups) {
    for (std::size_t i = 0; i < group.names.size(); ++i) {
      saved.first_moments[group.names[i]] = from_torch(group.first_moments[i]);
      saved.second_moments[group.names[i]] = from_torch(group.second_moments[i]);
    }
  }
  return saved;
}

}  // namespace tablut
