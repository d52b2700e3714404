#include "models/checkpoint.h"

#include <gmock/gmock.h>
#include <highfive/highfive.hpp>

#include <cmath>
#include <limits>

#include "core/base/builtin.h"
#include "models/families.h"
#include "tests/support/architectures.h"
#include "tests/support/games.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

class Checkpoints : public testing::Test {
 protected:
  Checkpoints() { write_checkpoint(path_, checkpoint_); }

  [[nodiscard]] auto reading() const {
    return [this] { read_checkpoint(path_); };
  }
  [[nodiscard]] HighFive::File edit() const {
    return HighFive::File(path_, HighFive::File::ReadWrite);
  }

  Scratch scratch_;
  std::string path_ = scratch_ / "net.h5";
  Checkpoint checkpoint_{.rules = load_rules("ashton"),
                         .weights = random_weights(conv_of(1, 16, 8), 1),
                         .progress = {.steps = 7, .positions_used = 2.5},
                         .optimiser = {}};
};

TEST_F(Checkpoints, ComeBackAsTheyWent) {
  const Checkpoint read = read_checkpoint(path_, CheckpointPart::kEverything);

  EXPECT_EQ(read.rules, checkpoint_.rules);
  EXPECT_EQ(read.weights.architecture, checkpoint_.weights.architecture);
  EXPECT_EQ(read.weights.tensors, checkpoint_.weights.tensors);
  EXPECT_EQ(read.progress.steps, 7);
  EXPECT_EQ(read.progress.positions_used, 2.5);
}

TEST_F(Checkpoints, NameTheirFamilyAndKeepTheirSettings) {
  checkpoint_.weights = random_weights(table_of(16, 3), 1);
  checkpoint_.settings = "seed = 4\n";
  std::filesystem::remove(path_);
  write_checkpoint(path_, checkpoint_);
  const Checkpoint read = read_checkpoint(path_);

  EXPECT_EQ(read.weights.architecture, table_of(16, 3));
  EXPECT_EQ(read.weights.tensors, checkpoint_.weights.tensors);
  EXPECT_EQ(read.settings, "seed = 4\n");
}

TEST_F(Checkpoints, ThatNameNoFamilyAreConvolutional) {
  EXPECT_EQ(read_checkpoint(data_file("brainking-v1.h5")).weights.architecture, conv_of(3, 32, 64));
}

TEST_F(Checkpoints, InHalfPrecisionAreRoundedToElevenBits) {
  std::filesystem::remove(path_);
  write_checkpoint(path_, checkpoint_, Precision::kHalf);

  EXPECT_EQ(edit().getDataSet("weights/stem.weight").getDataType().getSize(), 2);
  const Checkpoint read = read_checkpoint(path_);
  for (const auto& [name, tensor] : read.weights.tensors) {
    const std::vector<float>& exact = checkpoint_.weights.tensors.at(name).values;
    for (std::size_t i = 0; i < exact.size(); ++i)
      ASSERT_NEAR(tensor.values[i], exact[i], std::abs(exact[i]) / 2048 + 3e-8) << name;
  }
}

TEST_F(Checkpoints, InHalfPrecisionRefuseWhatWouldOverflow) {
  checkpoint_.weights.tensors.at("stem.weight").values[0] = 1e5;

  EXPECT_THAT([&] { write_checkpoint(path_, checkpoint_, Precision::kHalf); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("not finite")));
}

TEST_F(Checkpoints, AFailedWriteLeavesTheOldFileAndNothingElse) {
  const std::string before = read_bytes(path_);
  checkpoint_.weights.tensors.at("policy.bias").values[0] = std::numeric_limits<float>::quiet_NaN();

  EXPECT_THROW(write_checkpoint(path_, checkpoint_), std::runtime_error);
  EXPECT_EQ(read_bytes(path_), before);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch_ / ""), {}), 1);
}

TEST_F(Checkpoints, AFlippedBitIsCaughtOrHarmless) {
  const std::string whole = read_bytes(path_);
  Random random(1);
  int caught = 0;
  testing::internal::CaptureStderr();
  for (int i = 0; i < 400; ++i) {
    std::string bytes = whole;
    char& byte = bytes[random_index(random, bytes.size())];
    byte = static_cast<char>(byte ^ (1 << random_index(random, 8)));
    try {
      const Checkpoint read = read_checkpoint(scratch_.write("flipped" + std::to_string(i), bytes));
      EXPECT_EQ(read.weights.tensors, checkpoint_.weights.tensors);
      EXPECT_EQ(read.rules, checkpoint_.rules);
    } catch (const InputError&) {
      ++caught;
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_GT(caught, 300);
}

TEST_F(Checkpoints, OtherFilesAreRefusedByName) {
  const std::string whole = read_bytes(path_);
  scratch_.write("net.h5", whole.substr(0, whole.size() / 2));
  EXPECT_THAT(reading(), refuses("net.h5: damaged or truncated HDF5 file: "));
  scratch_.write("net.h5", "plain text");
  EXPECT_THAT(reading(), refuses("not an HDF5 file"));
  HighFive::File(path_, HighFive::File::Truncate).createGroup("weather");
  EXPECT_THAT(reading(), refuses("not one of Tablut's"));
  std::filesystem::remove(path_);
  write_hdf5(path_, {.name = "tablut-shard", .version = 1}, [](Hdf5Writer&) {});
  EXPECT_THAT(reading(), refuses("its format is 'tablut-shard'"));
  std::filesystem::remove(path_);
  write_hdf5(path_, {.name = kCheckpointFormat.name, .version = 99}, [](Hdf5Writer&) {});
  EXPECT_THAT(reading(), refuses("format version is 99"));
  std::filesystem::remove(path_);
  EXPECT_THAT(reading(), refuses("No such file"));
}

TEST_F(Checkpoints, OpenWhileAnotherReaderHoldsThem) {
  const HighFive::File elsewhere(path_, HighFive::File::ReadOnly);

  EXPECT_EQ(read_checkpoint(path_).weights.tensors, checkpoint_.weights.tensors);
}

TEST_F(Checkpoints, ThatAreOpenForWritingAreRefusedButNotCalledDamaged) {
  {
    const HighFive::File elsewhere = edit();
    EXPECT_THAT(reading(), refuses("net.h5: another program has it open for writing"));
    EXPECT_THAT(reading(), testing::Not(testing::Throws<DamagedFile>()));
  }
  EXPECT_EQ(read_checkpoint(path_).progress.steps, 7);
}

TEST_F(Checkpoints, EveryTensorMustBeThereInItsShape) {
  edit().unlink("weights/policy.bias");
  EXPECT_THAT(reading(), refuses("'weights/policy.bias' is missing"));
  edit().createDataSet<float>("weights/policy.bias", HighFive::DataSpace({1UL << 40}));
  EXPECT_THAT(reading(), refuses("has the shape [1099511627776], not [32]"));
}

TEST(ShippedNetworks, EveryPresetsNameStandsForItsSpecialistOrElseTheGeneralOne) {
  for (const std::string& preset : builtin_names("rules")) {
    const std::optional<Checkpoint> network = shipped_network(preset);
    ASSERT_TRUE(network) << preset;
    EXPECT_EQ(network->rules, load_rules(preset));
    const std::string name = preset == "ashton" ? preset : kGeneralNetwork;
    EXPECT_EQ(shipped_as(preset), name);
    for (const char* other : {"saami", "corner"})
      EXPECT_EQ(network->knows(load_rules(other)), name == kGeneralNetwork);
    Rules other_first = network->rules;
    other_first.first = opponent(other_first.first);
    EXPECT_EQ(shipped_for(other_first), name);
    EXPECT_TRUE(network->knows(other_first));
    Rules changed = network->rules;
    changed.max_plies = 77;
    EXPECT_EQ(shipped_for(changed), kGeneralNetwork);
  }
  EXPECT_EQ(shipped_network(kGeneralNetwork).value().rules, Rules());
  EXPECT_FALSE(shipped_network("chess"));
}

TEST_F(Checkpoints, LinksToOtherFilesAreNotFollowed) {
  write_checkpoint(scratch_ / "other.h5", checkpoint_);
  edit().unlink("weights");
  edit().createExternalLink("weights", scratch_ / "other.h5", "weights");

  EXPECT_THAT(reading(), refuses("is a link"));
}

}  // namespace
}  // namespace tablut
