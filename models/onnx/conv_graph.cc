#include "models/conv/shape.h"
#include "models/exchange/inputs.h"
#include "models/onnx/family_graphs.h"

namespace tablut {
namespace {

/// A board is [batch, channel, rank, file].
class ConvGraph : public OnnxGraph {
 public:
  explicit ConvGraph(const Weights& weights) : tensors_(fold_batch_norm(weights).tensors) {
    const ConvShape shape(weights.architecture);
    const Value planes = input("planes", kFloat, {kPlaneCount, kBoardSize, kBoardSize});
    Value trunk = apply("Relu", {convolve("stem", planes)});
    for (int block = 0; block < shape.blocks; ++block) {
      const Value hidden = apply("Relu", {convolve(block_layer(block, "conv1"), trunk)});
      if (shape.pools(block)) {
        const Value offsets = dense(block_layer(block, "pool"), pool(hidden));
        trunk = apply("Add", {trunk, reshape(offsets, {shape.channels, 1, 1})});
      }
      trunk = apply("Relu", {apply("Add", {convolve(block_layer(block, "conv2"), hidden), trunk})});
    }

    const Value vectors = convolve("policy", trunk);
    const auto ends = [&](std::int64_t index, const Ints& order) {
      return transpose(channels(vectors, index * kPolicyVectorSize, kPolicyVectorSize), order);
    };
    const Value along_ranks = apply("MatMul", {ends(0, {0, 2, 3, 1}), ends(1, {0, 2, 1, 3})});
    const Value along_files = apply("MatMul", {ends(2, {0, 3, 2, 1}), ends(3, {0, 3, 1, 2})});

    const Value squares = apply("Relu", {convolve("value.squares", trunk)});
    const Value at_king =
        apply("ReduceSum", {apply("Mul", {squares, channels(planes, kKing, 1)}), integers({2, 3})});
    const Value hidden = apply("Relu", {dense("value.hidden", join({pool(squares), at_king}))});
    add_outputs(*this, along_ranks, along_files, dense("value.out", hidden));
  }

 private:
  Value parameter(const std::string& name) { return constant(name, tensors_.at(name)); }

  /// A dense layer on each square is a convolution of size 1.
  Value convolve(const std::string& layer, const Value& board) {
    Shape& shape = tensors_.at(layer + ".weight").shape;
    shape.resize(4, 1);
    const auto size = static_cast<std::int64_t>(shape.back());
    return apply("Conv", {board, parameter(layer + ".weight"), parameter(layer + ".bias")},
                 {{"kernel_shape", Ints(2, size)}, {"pads", Ints(4, size / 2)}});
  }

  Value dense(const std::string& layer, const Value& rows) {
    return apply("Gemm", {rows, parameter(layer + ".weight"), parameter(layer + ".bias")},
                 {{"transB", 1}});
  }

  Value pool(const Value& board) {
    return join({apply("GlobalAveragePool", {board}), apply("GlobalMaxPool", {board})});
  }

  NamedTensors tensors_;
};

}  // namespace

OnnxGraph conv_graph(const Weights& weights) { return ConvGraph(weights); }

}  // namespace tablut
