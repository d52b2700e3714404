#include "models/torch/table_module.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "models/table/features.h"
#include "models/table/shape.h"
#include "models/table/traits.h"
#include "models/torch/module.h"

namespace tablut::table {
namespace {

/// The parts of a row of input: the squares' rows, the board's, the open squares, the king's
/// square, the side to move, the limits' rows and the rules' traits.
constexpr std::array<std::int64_t, 7> kParts{
    kSquareLookups * kSquareCount, kBoardLookups, kSquareCount, 1, 1, kLimitLookups, kTraitCount};

/// A board is [batch, rank, file, channel]. This swaps its ranks and files.
at::Tensor turned(const at::Tensor& board) { return board.transpose(1, 2); }

class Network final : public Module {
 public:
  Network(const Weights& weights, Device device)
      : Module(weights, device,
               {.specs = tensor_specs(weights.architecture),
                .input_size = std::reduce(kParts.begin(), kParts.end()),
                .adam_epsilon = kAdamEpsilon,
                .spares_unused_rows = true}),
        shape_(weights.architecture) {
    const at::Tensor places = at::arange(kBoardSize, at::Device(device.name()));
    adjacent_ = ((places.unsqueeze(1) - places).abs() == 1).to(at::kFloat);
  }

  void encode(const Variant& variant, const Situation& situation,
              std::uint16_t* input) const override {
    const Features features = features_of(variant, situation, shape_.detail);
    for (const auto& rows : features.square_rows) input = std::ranges::copy(rows, input).out;
    input = std::ranges::copy(features.board_rows, input).out;
    for (const std::int32_t open : features.open) *input++ = open != 0 ? 1 : 0;
    *input++ = features.king;
    *input++ = static_cast<std::uint16_t>(features.mover);
    input = std::ranges::copy(features.limit_rows, input).out;
    const auto facts = traits_of(variant.rules());
    for (std::size_t i = 0; i < kTraitCount; ++i) *input++ = facts[i] ? 1 : 0;
  }

  [[nodiscard]] Output forward(const at::Tensor& input, Mode /*mode*/) const override {
    // The tensor is signed, and the rows of fine tables need all 16 bits.
    const std::vector<at::Tensor> parts =
        (input.to(at::kLong) & 0xffff).split_with_sizes(kParts, 1);
    const at::Tensor open = parts[2].reshape({-1, kBoardSize, kBoardSize});
    const at::Tensor along_ranks = sight(open);
    const at::Tensor along_files = sight(turned(open));
    const at::Tensor king = parts[3].unsqueeze(2).expand({-1, 1, shape_.width});

    const at::Tensor facts = parts[6].unsqueeze(1).to(at::kFloat);
    const auto movers = [&](const std::string& name) {
      return tensors().at(name).index_select(0, parts[4].flatten());
    };
    const auto weight = [&](const std::string& name) {
      const at::Tensor own = movers(name);
      return own.dim() > 2 ? own
                           : own + kTraitScale * facts.bmm(movers(rules_tensor(name))).squeeze(1);
    };
    const auto on_each_square = [](const at::Tensor& row) {
      return row.reshape({-1, 1, 1, row.size(-1)});
    };
    const auto times = [&](const at::Tensor& board, const std::string& name) {
      return board.flatten(1, 2).bmm(weight(name)).view(board.sizes());
    };
    const auto from_context = [&](const at::Tensor& board, const std::string& matrix,
                                  const std::string& bias) {
      const at::Tensor squares = board.flatten(1, 2);
      const at::Tensor context =
          at::cat({kPoolScale * squares.sum(1, /*keepdim=*/true), squares.gather(1, king)}, 2);
      return context.bmm(weight(matrix)) + weight(bias).unsqueeze(1);
    };

    at::Tensor board =
        (look_up(parts[0], parts[1], parts[5]) + on_each_square(weight("input.bias"))).relu();
    for (int layer = 0; layer < shape_.layers; ++layer) {
      const auto name = [&](std::string_view part) { return layer_tensor(layer, part); };
      const at::Tensor beside = adjacent_.matmul(board) + turned(adjacent_.matmul(turned(board)));
      const at::Tensor seen = along_ranks.matmul(board) + turned(along_files.matmul(turned(board)));
      const at::Tensor mixed = on_each_square(weight(name("own"))) * board +
                               on_each_square(weight(name("beside"))) * beside +
                               on_each_square(weight(name("along"))) * seen;
      const at::Tensor offsets = from_context(board, name("context"), name("bias"));
      board = board + (times(mixed, name("weight")) + on_each_square(offsets)).relu();
    }

    // A move's logit is its origin's query times its destination, and a term for leaving at all.
    const at::Tensor queries =
        times(board, "policy.weight") + on_each_square(weight("policy.bias"));
    const at::Tensor leaving = (board * on_each_square(weight("policy.origin"))).sum(3, true);
    const at::Tensor in_ranks = queries.matmul(board.transpose(2, 3)) + leaving;
    const at::Tensor in_files =
        turned(queries).matmul(turned(board).transpose(2, 3)) + turned(leaving);
    const at::Tensor hidden = from_context(board, "value.weight", "value.bias").relu();
    return {.policy = at::cat({in_ranks.flatten(1), in_files.flatten(1)}, 1),
            .value = (hidden * weight("value.out")).sum(2),
            .forecast = {}};
  }

 private:
  [[nodiscard]] at::Tensor look_up(const at::Tensor& square_rows, const at::Tensor& board_rows,
                                   const at::Tensor& limit_rows) const {
    std::vector<at::Tensor> tables;
    for (const TensorSpec& spec : std::span(traits().specs).first(kTableCount))
      tables.push_back(tensors().at(spec.name).flatten(0, 1));
    const at::Tensor all = at::cat(tables);
    const auto sum_of = [&](const at::Tensor& rows, std::int64_t lookups, std::int64_t side) {
      return all.index_select(0, rows.flatten())
          .view({-1, lookups, side, side, shape_.width})
          .sum(1);
    };
    const at::Tensor limits =
        all.index_select(0, limit_rows.flatten()) * limit_rows.ne(0).reshape({-1, 1});
    return sum_of(square_rows, kSquareLookups, kBoardSize) + sum_of(board_rows, kBoardLookups, 1) +
           limits.view({-1, kLimitLookups, 1, 1, shape_.width}).sum(1);
  }

  /// [batch, line, place, place]: 1 where two squares of a line have only open ones between them.
  static at::Tensor sight(const at::Tensor& open) {
    const at::Tensor closed = 1 - open;
    const at::Tensor up_to = closed.cumsum(2);
    const at::Tensor clear = ((up_to - closed).unsqueeze(2) == up_to.unsqueeze(3)).triu(1);
    return clear.logical_or(clear.transpose(2, 3)).to(at::kFloat);
  }

  Shape shape_;
  at::Tensor adjacent_;
};

}  // namespace

std::unique_ptr<Module> make_module(const Weights& weights, Device device) {
  return std::make_unique<Network>(weights, device);
}

}  // namespace tablut::table
