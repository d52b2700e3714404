#include "models/conv/cpu_evaluator.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <optional>
#include <vector>

#include "models/conv/cpu_layers.h"
#include "models/conv/planes.h"
#include "models/conv/shape.h"
#include "models/interface/policy_map.h"

namespace tablut {
namespace {

/// Enough boards to reuse each weight, few enough to stay in the second-level cache.
constexpr std::size_t kBoardsAtOnce = 4;

struct Workspace {
  Floats input, trunk, hidden, terms, pooled, offsets, policy, squares, value_hidden, value;
};

/// Each byte's eight bits, as floats.
constexpr auto kBitsAsFloats = [] {
  std::array<std::array<float, 8>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    for (std::size_t bit = 0; bit < 8; ++bit) table[byte][bit] = (byte >> bit & 1) != 0 ? 1 : 0;
  }
  return table;
}();

void unpack(const Planes& planes, float* out) {
  for (const unsigned bits : planes) {
    out = std::ranges::copy(kBitsAsFloats[bits & 0xff], out).out;
    out = std::ranges::copy(kBitsAsFloats[bits >> 8], out).out;
  }
}

/// Writes each channel's mean over the board, then each one's maximum. No input is negative.
void pool(const float* board, std::size_t channels, float* out) {
  for (std::size_t first = 0; first < channels; first += kOutputGroup) {
    std::array<float, kOutputGroup> sums{};
    std::array<float, kOutputGroup> highest{};
    for (std::size_t square = 0; square < kSquareCount; ++square) {
      const float* values = board + square * channels + first;
#pragma omp simd
      for (std::size_t i = 0; i < kOutputGroup; ++i) {
        sums[i] += values[i];
        highest[i] = highest[i] > values[i] ? highest[i] : values[i];
      }
    }
    for (std::size_t i = 0; i < kOutputGroup; ++i) {
      out[first + i] = sums[i] / kSquareCount;
      out[channels + first + i] = highest[i];
    }
  }
}

void read_logits(const float* policy, Query& query) {
  for (std::size_t i = 0; i < query.moves.size(); ++i) {
    const Move move = query.moves[i];
    const int axis = runs_along_file(move) ? 2 * kPolicyVectorSize : 0;
    const float* leaving = &policy[move.from() * kPolicyChannels + axis];
    const float* arriving = &policy[move.to() * kPolicyChannels + axis + kPolicyVectorSize];
    query.logits[i] = std::transform_reduce(leaving, leaving + kPolicyVectorSize, arriving, 0.0F);
  }
}

WinogradConvolution convolution(const Weights& folded, const std::string& name) {
  return {folded.tensors.at(name + ".weight"), folded.tensors.at(name + ".bias")};
}

DenseLayer dense(const Weights& folded, const std::string& name, bool relu) {
  return {folded.tensors.at(name + ".weight"), folded.tensors.at(name + ".bias"), relu};
}

}  // namespace

/// Mirrors Network::forward, less the auxiliary outputs; a test holds the two together.
class CpuEvaluator::Layers {
 public:
  explicit Layers(const Weights& folded)
      : channels_(ConvShape(folded.architecture).channels),
        stem_(convolution(folded, "stem")),
        policy_(dense(folded, "policy", false)),
        value_squares_(dense(folded, "value.squares", true)),
        value_hidden_(dense(folded, "value.hidden", true)),
        value_out_(dense(folded, "value.out", false)) {
    const ConvShape shape(folded.architecture);
    for (int i = 0; i < shape.blocks; ++i) {
      blocks_.push_back({.first = convolution(folded, block_layer(i, "conv1")),
                         .second = convolution(folded, block_layer(i, "conv2")),
                         .pool = std::nullopt});
      if (shape.pools(i)) {
        blocks_.back().pool = dense(folded, block_layer(i, "pool"), false);
      }
    }
  }

  void evaluate(const Variant& variant, Batch batch) const {
    thread_local Workspace work;
    for (std::size_t first = 0; first < batch.size(); first += kBoardsAtOnce) {
      const Batch group = batch.subspan(first, std::min(kBoardsAtOnce, batch.size() - first));
      run_trunk(variant, group, work);
      run_heads(group, work);
    }
  }

 private:
  struct Block {
    WinogradConvolution first;
    WinogradConvolution second;
    std::optional<DenseLayer> pool;
  };

  void run_trunk(const Variant& variant, Batch group, Workspace& work) const {
    const std::size_t boards = group.size();
    work.input.resize(boards * kSquareCount * kPlaneCount);
    work.trunk.resize(boards * kSquareCount * channels_);
    work.hidden.resize(work.trunk.size());
    for (std::size_t i = 0; i < boards; ++i) {
      unpack(encode_planes(variant, group[i]->position, group[i]->repeated),
             &work.input[i * kSquareCount * kPlaneCount]);
    }
    stem_.apply(work.input.data(), nullptr, work.trunk.data(), boards, work.terms);
    for (const Block& block : blocks_) {
      block.first.apply(work.trunk.data(), nullptr, work.hidden.data(), boards, work.terms);
      if (block.pool) add_pooled(*block.pool, boards, work);
      block.second.apply(work.hidden.data(), work.trunk.data(), work.trunk.data(), boards,
                         work.terms);
    }
  }

  void add_pooled(const DenseLayer& layer, std::size_t boards, Workspace& work) const {
    work.pooled.resize(boards * 2 * channels_);
    for (std::size_t i = 0; i < boards; ++i) {
      pool(&work.hidden[i * kSquareCount * channels_], channels_, &work.pooled[i * 2 * channels_]);
    }
    layer.apply(work.pooled.data(), 2 * channels_, boards, work.offsets);
    for (std::size_t row = 0; row < boards * kSquareCount; ++row) {
      const float* offsets = &work.offsets[row / kSquareCount * channels_];
      float* trunk = &work.trunk[row * channels_];
#pragma omp simd
      for (std::size_t i = 0; i < channels_; ++i) trunk[i] += offsets[i];
    }
  }

  void run_heads(Batch group, Workspace& work) const {
    constexpr std::size_t kWidth = kValueChannels;
    const std::size_t boards = group.size();
    policy_.apply(work.trunk.data(), channels_, boards * kSquareCount, work.policy);
    value_squares_.apply(work.trunk.data(), channels_, boards * kSquareCount, work.squares);
    work.pooled.resize(boards * 3 * kWidth);
    for (std::size_t i = 0; i < boards; ++i) {
      const float* board = &work.squares[i * kSquareCount * kWidth];
      float* summary = &work.pooled[i * 3 * kWidth];
      pool(board, kWidth, summary);
      std::copy_n(board + group[i]->position.king * kWidth, kWidth, summary + 2 * kWidth);
    }
    value_hidden_.apply(work.pooled.data(), 3 * kWidth, boards, work.value_hidden);
    value_out_.apply(work.value_hidden.data(), value_hidden_.width(), boards, work.value);
    for (std::size_t i = 0; i < boards; ++i) {
      read_values(&work.value[i * value_out_.width()], *group[i]);
      read_logits(&work.policy[i * kSquareCount * kPolicyChannels], *group[i]);
    }
  }

  std::size_t channels_;
  WinogradConvolution stem_;
  std::vector<Block> blocks_;
  DenseLayer policy_;
  DenseLayer value_squares_;
  DenseLayer value_hidden_;
  DenseLayer value_out_;
};

CpuEvaluator::CpuEvaluator(const Variant& variant, const Weights& weights)
    : variant_(variant), layers_(std::make_shared<const Layers>(fold_batch_norm(weights))) {}

void CpuEvaluator::load(const Weights& weights) {
  auto layers = std::make_shared<const Layers>(fold_batch_norm(weights));
  const std::scoped_lock lock(mutex_);
  layers_ = std::move(layers);
}

void CpuEvaluator::evaluate(Batch batch) {
  const std::shared_ptr<const Layers> layers = [&] {
    const std::scoped_lock lock(mutex_);
    return layers_;
  }();
  layers->evaluate(variant_, batch);
}

}  // namespace tablut
