#include <algorithm>
#include <cstdlib>
#include <span>

#include "models/exchange/inputs.h"
#include "models/interface/outputs.h"
#include "models/onnx/family_graphs.h"
#include "models/table/shape.h"
#include "models/table/traits.h"

namespace tablut {
namespace {

/// [place, place]: 1 for the pairs of a line's places for which `holds` does.
Tensor pairs_where(bool (*holds)(int, int)) {
  Tensor pairs{.shape = {kBoardSize, kBoardSize}, .values = {}};
  for (int first = 0; first < kBoardSize; ++first) {
    for (int second = 0; second < kBoardSize; ++second)
      pairs.values.push_back(holds(first, second) ? 1 : 0);
  }
  return pairs;
}

/// A board is [batch, rank, file, channel].
class TableGraph : public OnnxGraph {
 public:
  TableGraph(const Weights& weights, const Rules& rules)
      : tensors_(weights.tensors), shape_(weights.architecture), traits_(table::traits_of(rules)) {
    const Value features =
        input(features_name(shape_.detail), kInt32, {kFeatureChannels, kBoardSize, kBoardSize});
    mover_ = apply("ReduceMax", {channels(features, kMoverChannel, 1)},
                   {{"axes", Ints{1, 2, 3}}, {"keepdims", 0}});
    king_ = reshape(as_float(channels(features, kKingChannel, 1)), {kBoardSize, kBoardSize, 1});
    one_ = constant("one", {.shape = {}, .values = {1}});
    pool_scale_ = constant("pool_scale", {.shape = {}, .values = {table::kPoolScale}});
    onward_ = constant("onward", pairs_where([](int from, int to) { return from < to; }));
    const Value adjacent = constant(
        "adjacent", pairs_where([](int from, int to) { return std::abs(from - to) == 1; }));
    const Value open =
        reshape(as_float(channels(features, kOpenChannel, 1)), {kBoardSize, kBoardSize, 1});
    const Value along_ranks = sight(open);
    const Value along_files = sight(turned(open));

    const Value tables = all_tables(weights);
    std::vector<Value> terms{
        weight("input.bias"),
        reshape(sum(apply("Gather", {tables, channels(features, 0, kRowChannels)}), {1}),
                {kBoardSize, kBoardSize, shape_.width})};
    // A network from before there were such rows has only zeros there, and keeps its one input.
    const bool heeds_limits = std::ranges::any_of(tensors_.at("table.limits").values,
                                                  [](float value) { return value != 0; });
    if (heeds_limits && rules.max_plies + rules.max_quiet_plies > 0)
      terms.push_back(limits(tables));
    Value board = apply("Relu", {apply("Sum", terms)});
    for (int layer = 0; layer < shape_.layers; ++layer) {
      const auto name = [&](std::string_view part) { return table::layer_tensor(layer, part); };
      const Value mixed = apply(
          "Sum", {apply("Mul", {board, weight(name("own"))}),
                  apply("Mul", {spread(board, adjacent, adjacent), weight(name("beside"))}),
                  apply("Mul", {spread(board, along_ranks, along_files), weight(name("along"))})});
      const Value offsets = dense(context(board), name("context"), name("bias"));
      const Value change = apply("Add", {times(mixed, name("weight")), offsets});
      board = apply("Add", {board, apply("Relu", {change})});
    }

    const Value queries = dense(board, "policy.weight", "policy.bias");
    const Value leaving = sum(apply("Mul", {board, weight("policy.origin")}), {3});
    const Value hidden = apply("Relu", {dense(context(board), "value.weight", "value.bias")});
    const Value values = sum(apply("Mul", {hidden, weight("value.out")}), {3});
    add_outputs(*this, logits(queries, board, leaving),
                logits(turned(queries), turned(board), turned(leaving)),
                reshape(values, {kValueOutputs}));
  }

 private:
  Value as_float(const Value& value) { return apply("Cast", {value}, {{"to", kFloat}}); }
  Value sum(const Value& value, const Ints& axes) {
    return apply("ReduceSum", {value, integers(axes)});
  }
  Value turned(const Value& board) { return transpose(board, {0, 2, 1, 3}); }
  Value transposed(const Value& matrices) { return transpose(matrices, {0, 1, 3, 2}); }

  /// The mover's half of a tensor, with as many axes as a board.
  Value weight(const std::string& name) {
    Tensor tensor = tensors_.at(name);
    if (tensor.shape.size() == 2) add_traits(tensors_.at(table::rules_tensor(name)), tensor);
    tensor.shape.insert(tensor.shape.begin() + 1, 4 - tensor.shape.size(), 1);
    return apply("Gather", {constant(name, tensor), mover_});
  }

  void add_traits(const Tensor& by_rules, Tensor& vector) const {
    const std::size_t length = vector.shape[1];
    for (std::size_t row = 0; row < 2 * table::kTraitCount; ++row) {
      if (!traits_[row % table::kTraitCount]) continue;
      for (std::size_t i = 0; i < length; ++i)
        vector.values[row / table::kTraitCount * length + i] +=
            table::kTraitScale * by_rules.values[row * length + i];
    }
  }

  Value times(const Value& board, const std::string& matrix) {
    return apply("MatMul", {board, weight(matrix)});
  }

  Value dense(const Value& board, const std::string& matrix, const std::string& bias) {
    return apply("Add", {times(board, matrix), weight(bias)});
  }

  Value all_tables(const Weights& weights) {
    std::vector<float> all;
    const std::vector<TensorSpec> specs = table::tensor_specs(weights.architecture);
    for (const TensorSpec& spec : std::span(specs).first(table::kTableCount)) {
      const std::vector<float>& values = tensors_.at(spec.name).values;
      all.insert(all.end(), values.begin(), values.end());
    }
    const std::size_t width = shape_.width;
    return constant("tables", {.shape = {all.size() / width, width}, .values = all});
  }

  Value limits(const Value& tables) {
    constexpr std::int64_t kRows = table::kLimitLookups;
    const Value rows = input("limits", kInt32, {kRows});
    const Value in_sight = reshape(apply("Min", {as_float(rows), one_}), {kRows, 1});
    const auto shift = static_cast<std::int64_t>(first_row(shape_.detail, table::kLimits) -
                                                 first_row(table::Detail::kCoarse, table::kLimits));
    const Value own_rows =
        apply("Add", {apply("Cast", {rows}, {{"to", kInt64}}), integers({shift})});
    return reshape(sum(apply("Mul", {apply("Gather", {tables, own_rows}), in_sight}), {1}),
                   {1, 1, shape_.width});
  }

  /// [batch, line, place, place]: 1 where two squares of a line have only open ones between them.
  Value sight(const Value& open) {
    // The closed squares before each place, and those up to and including it.
    const Value closed = apply("Sub", {one_, open});
    const Value before = apply("MatMul", {transposed(closed), onward_});
    const Value up_to = apply("Add", {transposed(before), closed});
    const Value clear = apply("Mul", {as_float(apply("Equal", {up_to, before})), onward_});
    return apply("Add", {clear, transposed(clear)});
  }

  /// Each square's sum of the others that the two masks link it with.
  Value spread(const Value& board, const Value& in_ranks, const Value& in_files) {
    return apply("Add", {apply("MatMul", {in_ranks, board}),
                         turned(apply("MatMul", {in_files, turned(board)}))});
  }

  /// The whole board and the king's square, as a board of one square.
  Value context(const Value& board) {
    return apply("Concat",
                 {apply("Mul", {sum(board, {1, 2}), pool_scale_}),
                  sum(apply("Mul", {board, king_}), {1, 2})},
                 {{"axis", 3}});
  }

  Value logits(const Value& queries, const Value& board, const Value& leaving) {
    return apply("Add", {apply("MatMul", {queries, transposed(board)}), leaving});
  }

  const NamedTensors& tensors_;
  table::Shape shape_;
  table::Traits traits_;
  Value mover_, king_, one_, pool_scale_, onward_;
};

}  // namespace

OnnxGraph table_graph(const Weights& weights, const Rules& rules) {
  return TableGraph(weights, rules);
}

}  // namespace tablut
