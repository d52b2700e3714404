#include "tests/models/emulated_gpu.h"

#include <barrier>
#include <bit>
#include <deque>
#include <limits>
#include <thread>
#include <vector>

#include "models/conv/cuda_kernel.h"
#include "models/conv/cuda_packing.h"
#include "models/store/half.h"

namespace tablut::gpu {
namespace {

using Halves = std::array<Half, 8>;

struct Warp {
  std::barrier<> barrier{kWarpSize};
  std::array<int, kWarpSize> places{};
  /// The operands of a product: for each row or column of the tile, its 16 inputs.
  std::array<std::array<float, kMatrix>, kTile> squares{}, filters{};
};

struct Block {
  /// Shared memory starts as not-a-number, so that a read of what nothing wrote spoils the answer.
  Block(const Plan& plan, int number)
      : number(number),
        barrier(plan.threads()),
        warps(plan.threads() / kWarpSize),
        words(plan.shared_bytes() / 4, ~0U),
        floats(words.size(), std::numeric_limits<float>::quiet_NaN()) {}

  int number;
  std::barrier<> barrier;
  std::deque<Warp> warps;
  std::vector<std::uint32_t> words;
  std::vector<float> floats;
};

class EmulatedThread {
 public:
  EmulatedThread(Block& block, int index) : block_(&block), index_(index) {}

  [[nodiscard]] int block() const { return block_->number; }
  [[nodiscard]] int index() const { return index_; }
  void sync() const { block_->barrier.arrive_and_wait(); }
  [[nodiscard]] std::uint32_t* words() const { return block_->words.data(); }
  [[nodiscard]] float* floats() const { return block_->floats.data(); }

  static std::uint32_t narrow(Pair pair) {
    return std::bit_cast<std::uint32_t>(
        std::array{static_cast<Half>(pair.first), static_cast<Half>(pair.second)});
  }
  static Pair widen(std::uint32_t word) {
    const auto halves = std::bit_cast<std::array<Half, 2>>(word);
    return {static_cast<float>(halves[0]), static_cast<float>(halves[1])};
  }
  static Fragment load(const Fragment* fragment) { return *fragment; }

  [[nodiscard]] Fragment load_matrix(int place) const {
    warp().places[lane()] = place;
    warp().barrier.arrive_and_wait();
    Fragment matrix{};
    for (int quarter = 0; quarter < 4; ++quarter)
      matrix.words[quarter] =
          block_->words.at(warp().places[8 * quarter + lane() / 4] + lane() % 4);
    warp().barrier.arrive_and_wait();
    return matrix;
  }

  void multiply(Sums& sums, const Fragments& squares, const Fragments& filters) const {
    Warp& shared = warp();
    const int group = lane() / 4;
    const int pair = lane() % 4 * 2;
    for (int m = 0; m < kMatricesPerTile; ++m) {
      for (int i = 0; i < 8; ++i) {
        shared.squares[kMatrix * m + group + i / 2 % 2 * 8][pair + i % 2 + i / 4 * 8] =
            static_cast<float>(std::bit_cast<Halves>(squares[m])[i]);
        shared.filters[kMatrix * m + group + i / 4 * 8][pair + i % 2 + i / 2 % 2 * 8] =
            static_cast<float>(std::bit_cast<Halves>(filters[m])[i]);
      }
    }
    shared.barrier.arrive_and_wait();
    for (int line = 0; line < kTile / 8; ++line) {
      for (int column = 0; column < kTile / 8; ++column) {
        for (int input = 0; input < kMatrix; ++input) {
          const float square = shared.squares[8 * line + group][input];
          sums[line][column].first += square * shared.filters[8 * column + pair][input];
          sums[line][column].second += square * shared.filters[8 * column + pair + 1][input];
        }
      }
    }
    shared.barrier.arrive_and_wait();
  }

 private:
  [[nodiscard]] Warp& warp() const { return block_->warps[index_ / kWarpSize]; }
  [[nodiscard]] int lane() const { return index_ % kWarpSize; }

  Block* block_;
  int index_;
};

class EmulatedGpu final : public Evaluator {
 public:
  EmulatedGpu(const Variant& variant, const Weights& weights, std::size_t shared_bytes)
      : variant_(variant),
        plan_(make_plan(weights.architecture, shared_bytes)),
        packed_(pack(weights)) {}

  void evaluate(Batch batch) override {
    std::vector<Question> questions(batch.size());
    std::vector<Answer> answers(batch.size());
    for (std::size_t i = 0; i < batch.size(); ++i)
      write_question(variant_, *batch[i], questions[i]);
    const Job job{.plan = plan_,
                  .fragments = packed_.fragments.data(),
                  .scalars = packed_.scalars.data(),
                  .questions = questions.data(),
                  .answers = answers.data(),
                  .count = static_cast<int>(batch.size())};
    for (int number = 0; number * plan_.boards < job.count; ++number) {
      Block block(plan_, number);
      std::vector<std::jthread> threads(plan_.threads());
      for (int index = 0; index < plan_.threads(); ++index) {
        threads[index] =
            std::jthread([&, index] { ForwardPass(job, EmulatedThread(block, index)).run(); });
      }
    }
    for (std::size_t i = 0; i < batch.size(); ++i) read_answer(answers[i], *batch[i]);
  }

 private:
  const Variant& variant_;
  Plan plan_;
  PackedWeights packed_;
};

}  // namespace
}  // namespace tablut::gpu

std::unique_ptr<tablut::Evaluator> tablut::make_emulated_gpu(const Variant& variant,
                                                             const Weights& weights,
                                                             std::size_t shared_bytes) {
  return std::make_unique<gpu::EmulatedGpu>(variant, weights, shared_bytes);
}
