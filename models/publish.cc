#include "models/publish.h"

#include <fcntl.h>
#include <fmt/os.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "core/error.h"

namespace tablut {
namespace {

void sync(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = descriptor >= 0 && fsync(descriptor) == 0;
  const int error = errno;
  if (descriptor >= 0) close(descriptor);
  if (!synced) throw std::system_error(error, std::generic_category());
}

}  // namespace

void publish_file(const std::filesystem::path& path,
                  const std::function<void(const std::filesystem::path&)>& write) {
  const std::filesystem::path unfinished =
      fmt::format("{}.{}{}", path.string(), getpid(), kUnfinishedExtension);
  try {
    write(unfinished);
    sync(unfinished);
    std::filesystem::rename(unfinished, path);
    sync(std::filesystem::absolute(path).parent_path());
  } catch (const std::exception& error) {
    std::error_code ignored;
    std::filesystem::remove(unfinished, ignored);
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), error.what()));
  }
}

FileLock try_lock(const std::filesystem::path& path) {
  FileLock lock(std::fopen(path.c_str(), "we"), std::fclose);
  if (!lock) throw std::system_error(errno, std::generic_category(), path.string());
  if (flock(fileno(lock.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) lock.reset();
  return lock;
}

void require_new_file(const std::filesystem::path& path) {
  if (std::filesystem::exists(path)) throw InputError("{}: it exists already", path.string());
  if (path.empty() || access(std::filesystem::absolute(path).parent_path().c_str(), W_OK) != 0) {
    throw InputError("'{}': its folder is missing or cannot be written to", path.string());
  }
}

void publish_text(const std::filesystem::path& path, std::string_view text) {
  publish_file(path, [&](const std::filesystem::path& unfinished) {
    fmt::ostream file = fmt::output_file(unfinished.string());
    file.print("{}", text);
    file.close();
  });
}

}  // namespace tablut
