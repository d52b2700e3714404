#include "models/onnx/onnx_graph.h"

#include <fmt/format.h>

#include "core/version.h"
#include "models/exchange/bytes.h"

namespace tablut {
namespace {

void declare(onnx::ValueInfoProto& info, const std::string& name, OnnxGraph::Type type,
             const OnnxGraph::Ints& shape) {
  info.set_name(name);
  onnx::TypeProto::Tensor& tensor = *info.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(type);
  tensor.mutable_shape()->add_dim()->set_dim_param("batch");
  for (const std::int64_t size : shape) tensor.mutable_shape()->add_dim()->set_dim_value(size);
}

void assign(onnx::AttributeProto& attribute, std::int64_t value) {
  attribute.set_type(onnx::AttributeProto::INT);
  attribute.set_i(value);
}

void assign(onnx::AttributeProto& attribute, const OnnxGraph::Ints& values) {
  attribute.set_type(onnx::AttributeProto::INTS);
  attribute.mutable_ints()->Assign(values.begin(), values.end());
}

}  // namespace

OnnxGraph::Value OnnxGraph::input(const std::string& name, Type type, const Ints& shape) {
  declare(*graph_.add_input(), name, type, shape);
  return name;
}

void OnnxGraph::output(const std::string& name, const Value& value, const Ints& shape) {
  add_node("Identity", {value}, name, {});
  declare(*graph_.add_output(), name, kFloat, shape);
}

OnnxGraph::Value OnnxGraph::constant(const std::string& name, const Tensor& tensor) {
  add_initializer(name, kFloat, tensor.shape, little_endian_bytes<float>(tensor.values));
  return name;
}

OnnxGraph::Value OnnxGraph::integers(const Ints& values) {
  Value name = fmt::format("integers_{}", unnamed_++);
  add_initializer(name, kInt64, {values.size()}, little_endian_bytes<std::int64_t>(values));
  return name;
}

OnnxGraph::Value OnnxGraph::apply(std::string_view op, const std::vector<Value>& inputs,
                                  const Attributes& attributes) {
  Value name = fmt::format("{}_{}", op, unnamed_++);
  add_node(op, inputs, name, attributes);
  return name;
}

OnnxGraph::Value OnnxGraph::reshape(const Value& value, Ints shape) {
  shape.insert(shape.begin(), -1);
  return apply("Reshape", {value, integers(shape)});
}

OnnxGraph::Value OnnxGraph::transpose(const Value& value, const Ints& order) {
  return apply("Transpose", {value}, {{"perm", order}});
}

OnnxGraph::Value OnnxGraph::channels(const Value& value, std::int64_t first, std::int64_t count) {
  return apply("Slice", {value, integers({first}), integers({first + count}), integers({1})});
}

OnnxGraph::Value OnnxGraph::join(const std::vector<Value>& values) {
  std::vector<Value> rows;
  rows.reserve(values.size());
  for (const Value& value : values) rows.push_back(apply("Flatten", {value}));
  return apply("Concat", rows, {{"axis", 1}});
}

std::string OnnxGraph::serialised(const Metadata& metadata) const {
  onnx::ModelProto model;
  model.set_ir_version(8);
  model.set_producer_name("tablut");
  model.set_producer_version(std::string(kVersion));
  *model.mutable_graph() = graph_;
  model.mutable_graph()->set_name("tablut");
  onnx::OperatorSetIdProto& operators = *model.add_opset_import();
  operators.set_domain("");
  operators.set_version(17);
  for (const auto& [key, text] : metadata) {
    onnx::StringStringEntryProto& entry = *model.add_metadata_props();
    entry.set_key(key);
    entry.set_value(text);
  }
  return model.SerializeAsString();
}

void OnnxGraph::add_node(std::string_view op, const std::vector<Value>& inputs, const Value& output,
                         const Attributes& attributes) {
  onnx::NodeProto& node = *graph_.add_node();
  node.set_name(output);
  node.set_op_type(std::string(op));
  node.mutable_input()->Assign(inputs.begin(), inputs.end());
  node.add_output(output);
  for (const auto& [name, value] : attributes) {
    onnx::AttributeProto& attribute = *node.add_attribute();
    attribute.set_name(name);
    std::visit([&](const auto& held) { assign(attribute, held); }, value);
  }
}

void OnnxGraph::add_initializer(const Value& name, Type type, const Shape& shape,
                                std::string_view bytes) {
  onnx::TensorProto& tensor = *graph_.add_initializer();
  tensor.set_name(name);
  tensor.set_data_type(type);
  for (const std::size_t size : shape) tensor.add_dims(static_cast<std::int64_t>(size));
  tensor.set_raw_data(std::string(bytes));
}

}  // namespace tablut
