#include <gmock/gmock.h>
#include <highfive/highfive.hpp>

#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"

namespace tablut {
namespace {

using HighFive::DataSpace;

/// Each spoils a good shard's `games/number`, of four values, or the counts that give its shape.
class HostileFiles : public testing::Test {
 protected:
  static constexpr const char* kColumn = "games/number";

  void expect_refusal_after(const std::function<void(HighFive::File&)>& spoil,
                            const std::string& cause) const {
    const std::string path = scratch_.write("bad.h5", read_bytes(good_));
    {
      HighFive::File file(path, HighFive::File::ReadWrite);
      file.unlink(kColumn);
      spoil(file);
    }
    const Exit exit =
        Program({"tablut", "inspect", path}, "", {"prlimit", "--data=400000000"}).wait();
    EXPECT_EQ(exit.status, 2) << exit.err;
    EXPECT_THAT(exit.err, testing::HasSubstr(cause));
  }

  void expect_refusal_of_storage(const std::function<void(hid_t)>& set_up, const std::string& cause,
                                 std::size_t most = 4) const {
    expect_refusal_after(
        [&](HighFive::File& file) {
          HighFive::DataSetCreateProps properties;
          properties.add(HighFive::AttributePhaseChange(8, 6));  // Only to bring it into being.
          set_up(properties.getId());
          file.createDataSet<std::uint64_t>(kColumn, DataSpace({4UL}, {most}), properties);
        },
        cause);
  }

  Scratch scratch_;
  std::string good_ = data_file("run-v1/shards/step-000000000-worker-0000-000000.h5");
};

TEST_F(HostileFiles, HugeDimensionsAreRefusedUnderAMemoryCap) {
  expect_refusal_after(
      [](auto& file) { file.template createDataSet<float>(kColumn, DataSpace({1UL << 40})); },
      "has the shape [1099511627776]");
  expect_refusal_after([](auto& file) { file.getAttribute("game_count").write(1L << 40); },
                       "not from 0 to");
  expect_refusal_after(
      [](HighFive::File& file) {
        file.createDataSet<std::uint64_t>(kColumn, DataSpace({4UL}));
        file.getAttribute("policy_count").write(1L << 26);
        file.unlink("policy/move");
        file.createDataSet<std::uint8_t>("policy/move", DataSpace({1UL << 26, 2UL}));
      },
      "more than the file can hold");
  const hsize_t chunk = 1 << 28;
  expect_refusal_of_storage([&](hid_t id) { H5Pset_chunk(id, 1, &chunk); }, "huge",
                            DataSpace::UNLIMITED);
}

TEST_F(HostileFiles, DeflatingTwiceIsRefused) {
  const hsize_t chunk = 4;
  expect_refusal_of_storage(
      [&](hid_t id) {
        H5Pset_chunk(id, 1, &chunk);
        H5Pset_deflate(id, 9);
        H5Pset_deflate(id, 9);
      },
      "filters");
}

TEST_F(HostileFiles, NoKindOfLinkToAnotherFileIsFollowed) {
  expect_refusal_after([&](auto& file) { file.createExternalLink(kColumn, good_, kColumn); },
                       "is a link");
  expect_refusal_of_storage([&](hid_t id) { H5Pset_external(id, good_.c_str(), 0, 32); },
                            "is a link");
  const DataSpace space({4UL});
  expect_refusal_of_storage(
      [&](hid_t id) { H5Pset_virtual(id, space.getId(), good_.c_str(), kColumn, space.getId()); },
      "is a link");
}

}  // namespace
}  // namespace tablut
