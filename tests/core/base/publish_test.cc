#include "core/base/publish.h"

#include <gmock/gmock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "tests/support/scratch.h"

namespace {

/// If it is set, it is told of each file that is to be synced, and false fails that sync.
std::function<bool(const std::filesystem::path&)> sync_watcher;

}  // namespace

// This program's definition comes before the C library's.
extern "C" int fsync(int fd) {
  if (!sync_watcher ||
      sync_watcher(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(fd))))
    return static_cast<int>(syscall(SYS_fsync, fd));
  errno = EIO;
  return -1;
}

namespace tablut {
namespace {

namespace fs = std::filesystem;

class Publishing : public testing::Test {
 protected:
  void TearDown() override { sync_watcher = nullptr; }

  Scratch scratch_;
  fs::path root_ = fs::canonical(scratch_ / "");
  fs::path path_ = root_ / "net.h5";
};

TEST_F(Publishing, SyncsTheWholeFileBeforeItHasItsNameAndTheFolderAfter) {
  std::vector<std::string> synced;
  sync_watcher = [&](const fs::path& path) {
    EXPECT_EQ(fs::exists(path_), path == root_);
    synced.push_back(path == root_ ? "the folder" : read_bytes(path));
    return true;
  };

  publish_text(path_, "text");

  EXPECT_TRUE(synced == std::vector<std::string>({read_bytes(path_), "the folder"}));
}

TEST_F(Publishing, AFileThatCannotBeSyncedIsNotPublished) {
  sync_watcher = [](const fs::path&) { return false; };

  EXPECT_THAT([&] { publish_text(path_, "text"); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("Input/output error")));
  EXPECT_TRUE(fs::is_empty(root_));
}

TEST_F(Publishing, AFileThatAppearsMeanwhileStaysAndSoDoesTheWork) {
  const auto write = [&](std::ostream& file) {
    scratch_.write("net.h5", "theirs");
    file << "ours";
  };

  EXPECT_THAT([&] { publish_stream(path_, write); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("net.h5.2")));

  EXPECT_EQ(read_bytes(path_), "theirs");
  EXPECT_EQ(read_bytes(root_ / "net.h5.2"), "ours");
  EXPECT_EQ(std::distance(fs::directory_iterator(root_), {}), 2);
}

TEST_F(Publishing, ReplacesOnlyWhenItIsToldTo) {
  publish_text(path_, "old");
  publish_text(path_, "new", Existing::kReplace);

  EXPECT_EQ(read_bytes(path_), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(root_), {}), 1);
}

TEST_F(Publishing, NewFoldersAreSyncedIntoTheirParents) {
  std::vector<fs::path> synced;
  sync_watcher = [&](const fs::path& path) { return !synced.emplace_back(path).empty(); };

  publish_folder(root_ / "run" / "shards");

  EXPECT_THAT(synced, testing::ElementsAre(root_, root_ / "run"));
}

}  // namespace
}  // namespace tablut
