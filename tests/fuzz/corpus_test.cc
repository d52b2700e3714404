#include <gmock/gmock.h>

#include "tests/fuzz/targets.h"
#include "tests/support/games.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

// The files are the fuzzers' seeds, and each input with which one has found a fault.
TEST(FuzzCorpus, EveryFileAndEachOfItsBeginningsPassesItsTarget) {
  for (const auto& named : fuzz_targets()) {
    for (const auto& file : std::filesystem::directory_iterator(data_file("fuzz/" + named.first))) {
      const std::string bytes = read_bytes(file);
      for (std::size_t cut = 0; cut <= bytes.size(); cut += 1 + bytes.size() / 50)
        EXPECT_NO_THROW(named.second(bytes.substr(0, bytes.size() - cut)))
            << file << " less " << cut;
    }
  }
}

}  // namespace
}  // namespace tablut
