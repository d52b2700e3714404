#include "models/table/cpu_learner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/crew.h"
#include "core/movement.h"
#include "models/interface/policy_map.h"
#include "models/table/losses.h"

namespace tablut::table {
namespace {

/// The first and the count of `part`'s share of `total` things.
std::pair<std::size_t, std::size_t> share_of(std::size_t total, std::size_t part,
                                             std::size_t parts) {
  const std::size_t first = total * part / parts;
  return {first, total * (part + 1) / parts - first};
}

class CpuLearner final : public Learner {
 public:
  CpuLearner(const Checkpoint& checkpoint, const LearnerOptions& options, int threads)
      : options_(options),
        architecture_(checkpoint.weights.architecture),
        network_(checkpoint.weights),
        first_moments_(flatten(network_.layout, checkpoint.optimiser.first_moments)),
        second_moments_(flatten(network_.layout, checkpoint.optimiser.second_moments)),
        steps_(checkpoint.optimiser.first_moments.empty() ? 0 : checkpoint.progress.steps),
        members_(threads),
        crew_(threads) {
    for (Member& member : members_) {
      member.gradient.resize(network_.layout.size);
      member.touched.resize(network_.layout.specs.size());
      gradients_.push_back(member.gradient.data());
    }
  }

  void step(const TrainingBatch& batch, double learning_rate) override {
    loss_sums_ += pass(batch, /*backward=*/true);
    ++steps_summed_;
    crew_.run([&](int member) { gather(member); });
    double squares = 0;
    for (const Member& member : members_) squares += member.squares;

    const auto correction = [&](double memory) {
      return static_cast<float>(1 / (1 - std::pow(memory, steps_)));
    };
    ++steps_;
    const Descent descent{
        .values = network_.values.data(),
        .gradient = gradients_.front(),
        .first_moments = first_moments_.data(),
        .second_moments = second_moments_.data(),
        .gradient_scale = static_cast<float>(std::min(1.0, kLargestGradient / std::sqrt(squares))),
        .first_correction = correction(kFirstMomentMemory),
        .second_correction = correction(kSecondMomentMemory),
        .learning_rate = static_cast<float>(learning_rate)};
    crew_.run([&](int member) { descend(descent, member); });
  }

  Losses take_training_losses() override {
    return std::exchange(loss_sums_, {}) / std::exchange(steps_summed_, 0);
  }

  Losses measure(const TrainingBatch& batch) override { return pass(batch, /*backward=*/false); }

  [[nodiscard]] Weights weights() const override {
    return {architecture_, unflatten(network_.layout, network_.values)};
  }

  [[nodiscard]] OptimiserState optimiser_state() const override {
    return {unflatten(network_.layout, first_moments_),
            unflatten(network_.layout, second_moments_)};
  }

 private:
  /// What one thread works on.
  struct Member {
    Aligned<float> gradient;
    /// For each tensor, those of this member's share of its rows that have a gradient.
    std::vector<std::vector<std::size_t>> touched;
    double squares = 0;
    Losses losses;
  };

  Losses pass(const TrainingBatch& batch, bool backward) {
    crew_.run([&](int member) {
      const auto [first, count] = share_of(batch.examples.size(), member, members_.size());
      const std::span examples = std::span(batch.examples).subspan(first, count);
      Losses sums;
      // A side at a time, so that its weights and their gradient stay in the cache.
      for (const Side side : {Side::kWhite, Side::kBlack}) {
        for (const Example& example : examples) {
          if (example.situation.position.mover == side)
            sums += pass(batch, example, backward ? gradients_[member] : nullptr);
        }
      }
      members_[member].losses = sums;
    });
    Losses sums;
    for (const Member& member : members_) sums += member.losses;
    return sums / static_cast<double>(batch.examples.size());
  }

  Losses pass(const TrainingBatch& batch, const Example& example, float* gradient) const {
    const Variant& variant = *example.variant;
    const MoveList moves =
        example.policy_size > 0 ? generate_moves(variant, example.situation.position) : MoveList();
    std::array<float, kPolicySlots> by_slot;
    for (const Move move : moves) by_slot[policy_slot(move)] = 0;
    for (const auto& [move, share] : batch.policy(example)) by_slot[policy_slot(move)] = share;
    std::array<float, kMaxMoves> shares;
    std::ranges::transform(moves, shares.begin(),
                           [&](Move move) { return by_slot[policy_slot(move)]; });

    const float weight = 1 / static_cast<float>(batch.examples.size());
    Losses losses;
    const auto judging = [&](Outputs& outputs) {
      losses = judge(outputs, example, shares.data(), options_, weight);
    };
    learn(network_, traits_of(variant.rules()),
          features_of(variant, example.situation, network_.layout.shape.detail), moves,
          std::ref(judging), gradient);
    return losses;
  }

  void descend(const Descent& descent, std::size_t number) {
    const Layout& layout = network_.layout;
    const auto decay = static_cast<float>(options_.weight_decay);
    for (std::size_t i = 0; i < layout.specs.size(); ++i) {
      const TensorSpec& spec = layout.specs[i];
      if (!spec.by_muon)
        descend_rows(descent, decay * spec.decay, members_[number].touched[i], spec.shape.back());
    }
    // A tensor's two sides lie together, so that an even number of threads has equal shares.
    for (std::size_t i = number; i < layout.matrices.size(); i += members_.size()) {
      const Layout::Matrix& matrix = layout.matrices[i];
      descend_matrix(descent, decay * matrix.decay, matrix);
      transpose(matrix, network_.values, network_.turned);
    }
  }

  void gather(int number) {
    Member& member = members_[number];
    member.squares = 0;
    std::size_t begin = 0;
    for (std::size_t i = 0; const TensorSpec& spec : network_.layout.specs) {
      const std::size_t length = spec.shape.back();
      const auto [first, count] = share_of(spec.size() / length, number, members_.size());
      std::vector<std::size_t>& touched = member.touched[i++];
      touched.clear();
      member.squares += gather_rows(gradients_, {begin + first * length, count, length}, touched);
      begin += spec.size();
    }
  }

  LearnerOptions options_;
  Architecture architecture_;
  Exact network_;
  Aligned<float> first_moments_;
  Aligned<float> second_moments_;
  std::int64_t steps_;
  Losses loss_sums_;
  int steps_summed_ = 0;
  std::vector<Member> members_;
  std::vector<float*> gradients_;
  Crew crew_;
};

}  // namespace

std::unique_ptr<Learner> make_cpu_learner(const Checkpoint& checkpoint,
                                          const LearnerOptions& options, int threads) {
  // With fewer positions each, the threads would spend their time adding up their gradients.
  constexpr int kLeastShare = 16;
  return std::make_unique<CpuLearner>(checkpoint, options,
                                      std::clamp(options.batch / kLeastShare, 1, threads));
}

}  // namespace tablut::table
