#include "models/conv/cuda_packing.h"

#include <algorithm>
#include <bit>
#include <string>

#include "core/base/error.h"
#include "models/conv/planes.h"
#include "models/interface/network_evaluator.h"
#include "models/interface/policy_map.h"
#include "models/store/half.h"

namespace tablut::gpu {
namespace {

static_assert(kSide == kBoardSize && kMostMoves == kMaxMoves && kValues == kValueOutputs);
static_assert(kPlanes == kPlaneCount && kKingPlane == kKing);
static_assert(kHeadChannels == kPolicyChannels);
static_assert(kHeadChannels == kValueChannels);

/// One lane's share of the 16 by 16 matrix at `output` and `input`, as the mma instruction wants
/// it. Outputs past the last are zero.
Fragment fragment_of(const Tensor& filters, std::size_t tap, std::size_t output, std::size_t input,
                     std::size_t lane) {
  const std::size_t inputs = filters.shape[1];
  const std::size_t taps = filters.values.size() / filters.shape[0] / inputs;
  std::array<Half, 8> halves{};
  for (std::size_t i = 0; i < halves.size(); ++i) {
    const std::size_t out = output + i / 4 * 8 + lane / 4;
    const std::size_t in = input + i / 2 % 2 * 8 + lane % 4 * 2 + i % 2;
    if (out < filters.shape[0])
      halves[i] = static_cast<Half>(filters.values[(out * inputs + in) * taps + tap]);
  }
  return std::bit_cast<Fragment>(halves);
}

void add_layer(PackedWeights& packed, const Tensor& filters, const Tensor& bias) {
  const std::size_t taps = filters.shape.size() == 4 ? 9 : 1;
  for (std::size_t tile = 0; tile < filters.shape[0]; tile += kTile) {
    for (std::size_t tap = 0; tap < taps; ++tap) {
      for (std::size_t input = 0; input < filters.shape[1]; input += kMatrix) {
        for (std::size_t output = tile; output < tile + kTile; output += kMatrix) {
          for (std::size_t lane = 0; lane < kWarpSize; ++lane)
            packed.fragments.push_back(fragment_of(filters, tap, output, input, lane));
        }
      }
    }
    for (std::size_t output = tile; output < tile + kTile; ++output)
      packed.scalars.push_back(output < bias.values.size() ? bias.values[output] : 0);
  }
}

void add_dense(PackedWeights& packed, const Tensor& weight, const Tensor& bias) {
  for (std::size_t input = 0; input < weight.shape[1]; ++input) {
    for (std::size_t output = 0; output < weight.shape[0]; ++output)
      packed.scalars.push_back(weight.values[output * weight.shape[1] + input]);
  }
  packed.scalars.insert(packed.scalars.end(), bias.values.begin(), bias.values.end());
}

Tensor stacked(Tensor top, const Tensor& bottom) {
  top.shape[0] += bottom.shape[0];
  top.values.insert(top.values.end(), bottom.values.begin(), bottom.values.end());
  return top;
}

}  // namespace

Plan make_plan(const Architecture& architecture, std::size_t shared_bytes) {
  const ConvShape shape(architecture);
  Plan plan{.blocks = shape.blocks,
            .channels = shape.channels,
            .value_hidden = shape.value_hidden,
            .pooling_blocks = 0,
            .boards = kMostBoards};
  for (int block = 0; block < shape.blocks; ++block) {
    if (shape.pools(block)) plan.pooling_blocks |= std::uint64_t{1} << block;
  }
  for (; plan.boards > 0; --plan.boards) {
    if (plan.shared_bytes() <= shared_bytes) return plan;
  }
  throw InputError("network.channels: {} are too many for this GPU's {} KiB of shared memory",
                   shape.channels, shared_bytes >> 10);
}

PackedWeights pack(const Weights& weights) {
  const NamedTensors tensors = fold_batch_norm(weights).tensors;
  PackedWeights packed;
  const auto add = [&](const auto& as, const std::string& layer) {
    as(packed, tensors.at(layer + ".weight"), tensors.at(layer + ".bias"));
  };
  add(add_layer, "stem");
  const ConvShape shape(weights.architecture);
  for (int block = 0; block < shape.blocks; ++block) {
    add(add_layer, block_layer(block, "conv1"));
    if (shape.pools(block)) add(add_dense, block_layer(block, "pool"));
    add(add_layer, block_layer(block, "conv2"));
  }
  add_layer(packed, stacked(tensors.at("policy.weight"), tensors.at("value.squares.weight")),
            stacked(tensors.at("policy.bias"), tensors.at("value.squares.bias")));
  add(add_dense, "value.hidden");
  add(add_dense, "value.out");
  // The kernel reads one step ahead.
  packed.fragments.resize(packed.fragments.size() + std::size_t{kTile} / kMatrix * kWarpSize);
  return packed;
}

void write_question(const Variant& variant, const Query& query, Question& question) {
  question.planes = encode_planes(variant, query.position, query.repeated);
  question.move_count = static_cast<std::uint16_t>(query.moves.size());
  std::ranges::transform(query.moves, question.moves.begin(), [](Move move) {
    return static_cast<std::uint16_t>(move.from() + 256 * move.to());
  });
}

void read_answer(const Answer& answer, Query& query) {
  read_values(answer.values.data(), query);
  std::copy_n(answer.logits.begin(), query.moves.size(), query.logits.begin());
}

}  // namespace tablut::gpu
