#include "models/exchange/network_file.h"

#include <gmock/gmock.h>

#include <bit>
#include <cstring>
#include <functional>

#include "core/base/json.h"
#include "models/checkpoint.h"
#include "models/families.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

// The Python tests hold the files against onnxruntime and the safetensors library.
namespace tablut {
namespace {

namespace fs = std::filesystem;

class NetworkFile : public testing::Test {
 protected:
  static std::string stored() { return read_bytes(data_file("network-v1.safetensors")); }

  static std::uint64_t header_size(const std::string& bytes) {
    std::uint64_t size = 0;
    std::memcpy(&size, bytes.data(), sizeof size);
    return size;
  }

  /// The stored file with another header.
  static std::string with_header(std::string header) {
    const std::string bytes = stored();
    const auto size = std::bit_cast<std::array<char, 8>>(std::uint64_t{header.size()});
    return header.insert(0, size.data(), size.size()) + bytes.substr(8 + header_size(bytes));
  }

  static std::string changed(const std::function<void(Json&)>& change) {
    const std::string bytes = stored();
    Json header = Json::parse(bytes.substr(8, header_size(bytes)));
    change(header);
    return with_header(header.dump());
  }

  std::function<Checkpoint()> importing(const std::string& bytes) {
    return [path = scratch_.write("net.safetensors", bytes)] { return import_network(path); };
  }

  Scratch scratch_;
  Checkpoint old_ = read_checkpoint(data_file("run-v1/checkpoints/step-000000200.h5"));
};

TEST_F(NetworkFile, SafetensorsKeepEitherFamilyExactly) {
  Random random(1);
  for (const Architecture& architecture :
       {conv_of(2, 16, 8), table_of(16, 3), table_of(16, 1, 2)}) {
    const Checkpoint network{.rules = random_rules(random),
                             .weights = random_weights(architecture, 1),
                             .progress = {.steps = 77, .total_seconds = 1.5},
                             .optimiser = {},
                             .settings = "account = 'secret'"};
    const std::string path = scratch_ / (describe(architecture) + ".safetensors");
    export_network(path, network);
    const Checkpoint read = import_network(path);
    EXPECT_EQ(read.rules, network.rules);
    EXPECT_EQ(read.weights.architecture, architecture);
    EXPECT_EQ(read.weights.tensors, network.weights.tensors);
    EXPECT_EQ(read.progress.steps, 77);
    EXPECT_EQ(read.progress.total_seconds, 1.5);
    EXPECT_THAT(read_bytes(path), testing::Not(testing::HasSubstr("secret")));
  }
}

TEST_F(NetworkFile, HalfPrecisionRoundsSafetensorsAsItDoesHdf5) {
  for (const char* name : {"net.h5", "net.safetensors"})
    export_network(scratch_ / name, old_, Precision::kHalf);
  EXPECT_EQ(import_network(scratch_ / "net.safetensors").weights.tensors,
            import_network(scratch_ / "net.h5").weights.tensors);
  EXPECT_LT(fs::file_size(scratch_ / "net.safetensors"), stored().size());
  EXPECT_THAT([&] { export_network(scratch_ / "net.onnx", old_, Precision::kHalf); },
              refuses("ONNX is not written in half precision"));

  Checkpoint large = old_;
  large.weights.tensors.at("value.out.weight").values[0] = 1e6;
  EXPECT_THAT([&] { export_network(scratch_ / "large.safetensors", large, Precision::kHalf); },
              testing::ThrowsMessage<std::runtime_error>(
                  testing::HasSubstr("not finite in half precision")));
  EXPECT_FALSE(fs::exists(scratch_ / "large.safetensors"));
}

TEST_F(NetworkFile, Version1StillOpens) {
  EXPECT_EQ(importing(stored())().weights.tensors, old_.weights.tensors);
}

TEST_F(NetworkFile, Version2StillOpens) {
  EXPECT_EQ(import_network(data_file("network-v2.safetensors")).weights.tensors,
            read_checkpoint(data_file("run-v3/checkpoints/step-000000097.h5")).weights.tensors);
}

TEST_F(NetworkFile, Hdf5UnderAnotherFormatsNameIsRefusedUntilItIsRenamed) {
  for (const char* name : {"old.onnx", "old.safetensors"}) {
    write_checkpoint(scratch_ / name, old_);
    EXPECT_THAT([&] { import_network(scratch_ / name); }, refuses("rename it to end in .h5"));
    fs::rename(scratch_ / name, scratch_ / "old.h5");
    EXPECT_EQ(import_network(scratch_ / "old.h5").weights.tensors, old_.weights.tensors);
  }
}

TEST_F(NetworkFile, AnUnknownExtensionOrAFileThatExistsIsRefused) {
  EXPECT_THAT([&] { export_network(scratch_ / "net.pt", old_); }, refuses("'.pt' is not .h5"));
  EXPECT_TRUE(fs::is_empty(scratch_ / "."));
  for (const char* name : {"net", "net.h5", "net.SafeTensors"}) {
    export_network(scratch_ / name, old_);
    EXPECT_THAT([&] { export_network(scratch_ / name, old_); }, refuses("exists already"));
  }
  EXPECT_EQ(format_of(scratch_ / "net"), kCheckpointFormat.name);
  scratch_.write("net.ONNX", "any graph");
  EXPECT_THAT([&] { export_network(scratch_ / "net.ONNX", old_); }, refuses("exists already"));
  EXPECT_THAT([&] { import_network(scratch_ / "net.ONNX"); }, refuses("reads only .h5 and"));
}

TEST_F(NetworkFile, BrainFloatsAreTheTopHalvesOfFloats) {
  std::string bytes = changed([](Json& header) {
    header["value.out.bias"]["dtype"] = "BF16";
    header["value.out.bias"]["data_offsets"] = {0, 8};
  });
  bytes.replace(8 + header_size(bytes), 8, std::string("\x80\x3f\x00\xc0\x00\x00\x20\x3e", 8));
  EXPECT_THAT(importing(bytes)().weights.tensors.at("value.out.bias").values,
              testing::ElementsAre(1, -2, 0, 0.15625));
}

TEST_F(NetworkFile, AWrongHeaderIsRefusedByItsFault) {
  const std::vector<std::tuple<std::string, Json, std::string>> faults{
      {"/__metadata__/format_version", "3", "a later release"},
      {"/__metadata__/family", "tree", "family: 'tree' is not one of"},
      {"/__metadata__/architecture", "blocks = 1000", "architecture: "},
      {"/__metadata__/architecture", "width = 16", "this is for the table family"},
      {"/__metadata__/rules", "escape = 'up'", "rules: "},
      {"/__metadata__/steps", 3, "damaged header"},
      {"/policy.bias/shape", {1L << 40}, "'policy.bias' has the shape [1099511627776], not [32]"},
      {"/policy.bias/dtype", "I32", "policy.bias: its type is 'I32'"},
      {"/policy.bias/data_offsets", {0, 4}, "its offsets do not fit"},
      {"/policy.bias/data_offsets", {~0UL - 128, ~0UL}, "cut short"},
      {"/extra", {{"shape", {1}}}, "no tensor 'extra'"}};
  for (const auto& [place, value, words] : faults) {
    EXPECT_THAT(
        importing(changed([&](Json& header) { header[Json::json_pointer(place)] = value; })),
        refuses(words));
  }
  EXPECT_THAT(importing(changed([](Json& header) { header.erase("policy.bias"); })),
              refuses("'policy.bias' is missing"));
  EXPECT_THAT(importing(with_header(std::string(2 << 20, ' '))), refuses("over 1 MiB"));
  const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
  EXPECT_THAT(importing(with_header(R"({"__metadata__":)" + deep + "}")),
              refuses("damaged header"));
}

TEST_F(NetworkFile, AFileThatIsCutOrSpoiltIsReadOrRefused) {
  Random random(1);
  const std::string bytes = stored();
  int refused = 0;
  for (int i = 0; i < 200; ++i) {
    EXPECT_THAT(importing(bytes.substr(0, random_index(random, bytes.size()))),
                refuses("net.safetensors: "));
    std::string spoilt = bytes;
    spoilt[random_index(random, 8 + header_size(bytes))] = static_cast<char>(random());
    try {
      EXPECT_EQ(importing(spoilt)().weights.parameter_count(), old_.weights.parameter_count());
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 150);
}

}  // namespace
}  // namespace tablut
