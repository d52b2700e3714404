#include "models/exchange/safetensors.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "core/base/publish.h"
#include "core/base/text.h"
#include "models/exchange/bytes.h"
#include "models/exchange/parts.h"
#include "models/store/half.h"

namespace tablut {
namespace {

constexpr const char* kMetadataKey = "__metadata__";
constexpr std::uint64_t kMaxHeaderBytes = 1 << 20;

struct BrainFloat {
  std::uint16_t bits;

  explicit operator float() const { return std::bit_cast<float>(std::uint32_t{bits} << 16); }
};

template <typename Number>
std::vector<float> as_floats(const std::vector<Number>& numbers) {
  std::vector<float> floats(numbers.size());
  std::ranges::transform(numbers, floats.begin(),
                         [](Number value) { return static_cast<float>(value); });
  return floats;
}

class SafetensorsReader {
 public:
  explicit SafetensorsReader(const std::filesystem::path& path) : file_(path, std::ios::binary) {
    if (!file_) throw InputError("{}", std::generic_category().message(errno));
    size_ = std::filesystem::file_size(path);
  }

  Checkpoint read() {
    const std::uint64_t header_size = numbers<std::uint64_t>(0, 1).front();
    if (header_size > kMaxHeaderBytes)
      throw InputError("not a safetensors file, or one with a header of over 1 MiB");
    const auto header = nlohmann::json::parse(numbers<char>(sizeof header_size, header_size));
    data_begin_ = sizeof header_size + header_size;

    Checkpoint network = described_by(header.value(kMetadataKey, Metadata()));
    const std::vector<TensorSpec> specs = specs_of(network.weights.architecture);
    for (const auto& [name, entry] : header.items()) {
      // PyTorch's batch norm adds this count to a module's state.
      if (name == kMetadataKey || name.ends_with(".num_batches_tracked")) continue;
      const auto shape = entry.at("shape").get<Shape>();
      check_tensor(specs, name, shape);
      const std::size_t count = std::ranges::find(specs, name, &TensorSpec::name)->size();
      network.weights.tensors[name] = {
          .shape = shape, .values = naming_source(name, [&] { return values(entry, count); })};
    }
    complete_weights(network.weights);
    return network;
  }

 private:
  template <typename Number>
  std::vector<Number> numbers(std::uint64_t begin, std::size_t count) {
    const std::size_t bytes = count * sizeof(Number);
    if (begin > size_ || bytes > size_ - begin) throw InputError("the file is cut short");
    std::vector<Number> read(count);
    file_.seekg(static_cast<std::streamoff>(begin));
    if (!file_.read(reinterpret_cast<char*>(read.data()), static_cast<std::streamsize>(bytes)))
      throw InputError("{}", std::generic_category().message(errno));
    return read;
  }

  template <typename Stored>
  std::vector<Stored> stored(const nlohmann::json& entry, std::size_t count) {
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::uint64_t, 2>>();
    if (end < begin || end - begin != count * sizeof(Stored))
      throw InputError("its offsets do not fit its shape");
    return numbers<Stored>(data_begin_ + std::min(begin, size_), count);
  }

  std::vector<float> values(const nlohmann::json& entry, std::size_t count) {
    const auto type = entry.at("dtype").get<std::string>();
    if (type == "F32") return stored<float>(entry, count);
    if (type == "F16") return widened(stored<Half>(entry, count));
    if (type == "BF16") return as_floats(stored<BrainFloat>(entry, count));
    if (type == "F64") return as_floats(stored<double>(entry, count));
    throw InputError("its type is {}, not F16, BF16, F32 or F64", excerpt(type));
  }

  std::ifstream file_;
  std::uint64_t size_ = 0;
  std::uint64_t data_begin_ = 0;
};

}  // namespace

void write_safetensors(const std::filesystem::path& path, const Checkpoint& network,
                       Precision precision) {
  nlohmann::json entries;
  entries[kMetadataKey] = metadata_of(network);
  std::size_t end = 0;
  for (const auto& [name, tensor] : network.weights.tensors) {
    const bool half = is_halved(tensor, precision);
    const std::size_t begin =
        std::exchange(end, end + tensor.values.size() * (half ? sizeof(Half) : sizeof(float)));
    entries[name] = {
        {"dtype", half ? "F16" : "F32"}, {"shape", tensor.shape}, {"data_offsets", {begin, end}}};
  }
  std::string header = entries.dump();
  header.resize((header.size() + 7) / 8 * 8, ' ');  // So that readers can map the numbers in place.

  publish_stream(path, [&](std::ostream& file) {
    file << little_endian_bytes<std::uint64_t>(std::array{std::uint64_t{header.size()}}) << header;
    for (const auto& [name, tensor] : network.weights.tensors) {
      if (is_halved(tensor, precision)) {
        file << little_endian_bytes<Half>(halved(tensor.values, name));
      } else {
        file << little_endian_bytes<float>(tensor.values);
      }
    }
  });
}

Checkpoint read_safetensors(const std::filesystem::path& path) {
  return naming_source(path.string(), [&] {
    try {
      return SafetensorsReader(path).read();
    } catch (const nlohmann::json::exception&) {
      throw InputError("not a safetensors file, or one with a damaged header");
    }
  });
}

}  // namespace tablut
