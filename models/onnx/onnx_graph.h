#pragma once

#include <onnx.pb.h>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "models/exchange/parts.h"

namespace tablut {

/// Builds an ONNX model of operator set 17.
class OnnxGraph {
 public:
  /// The name of a tensor in the graph.
  using Value = std::string;
  using Ints = std::vector<std::int64_t>;
  using Attributes = std::map<std::string, std::variant<std::int64_t, Ints>>;

  using Type = onnx::TensorProto::DataType;
  static constexpr Type kFloat = onnx::TensorProto::FLOAT;
  static constexpr Type kInt32 = onnx::TensorProto::INT32;
  static constexpr Type kInt64 = onnx::TensorProto::INT64;

  /// The shapes of these two leave out the batch, which comes first and has any size.
  Value input(const std::string& name, Type type, const Ints& shape);
  void output(const std::string& name, const Value& value, const Ints& shape);

  Value constant(const std::string& name, const Tensor& tensor);
  Value integers(const Ints& values);

  /// Adds an operator with one output.
  Value apply(std::string_view op, const std::vector<Value>& inputs,
              const Attributes& attributes = {});

  /// `shape` leaves out the batch.
  Value reshape(const Value& value, Ints shape);
  Value transpose(const Value& value, const Ints& order);
  /// `count` entries of axis 1.
  Value channels(const Value& value, std::int64_t first, std::int64_t count);
  /// Side by side on axis 1, each flattened to [batch, numbers].
  Value join(const std::vector<Value>& values);

  [[nodiscard]] std::string serialised(const Metadata& metadata) const;

 private:
  void add_node(std::string_view op, const std::vector<Value>& inputs, const Value& output,
                const Attributes& attributes);
  void add_initializer(const Value& name, Type type, const Shape& shape, std::string_view bytes);

  onnx::GraphProto graph_;
  int unnamed_ = 0;
};

}  // namespace tablut
