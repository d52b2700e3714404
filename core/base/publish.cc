#include "core/base/publish.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <stdexcept>
#include <system_error>

#include "core/base/error.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

void sync(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = descriptor >= 0 && fsync(descriptor) == 0;
  const int error = errno;
  if (descriptor >= 0) close(descriptor);
  if (!synced) throw std::system_error(error, std::generic_category());
}

void write_stream(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::ofstream file(path, std::ios::binary);
  if (file) write(file);
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category());
}

bool rename_if_free(const fs::path& from, const fs::path& to) {
  if (link(from.c_str(), to.c_str()) == 0) {
    fs::remove(from);
    return true;
  }
  // Where there are no links, as on a memory stick, an empty file holds the name for a moment.
  const int holder = open(to.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (holder < 0 && errno == EEXIST) return false;
  if (holder < 0) throw std::system_error(errno, std::generic_category());
  close(holder);
  fs::rename(from, to);
  return true;
}

/// `work` is given the temporary name, which is cleared away if it fails.
void by_way_of_unfinished(const fs::path& path, const std::function<void(const fs::path&)>& work) {
  const fs::path unfinished = unfinished_name(path);
  try {
    work(unfinished);
  } catch (const std::exception& error) {
    std::error_code ignored;
    fs::remove(unfinished, ignored);
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), error.what()));
  }
}

}  // namespace

fs::path unfinished_name(const fs::path& path) {
  std::random_device entropy;
  return fmt::format("{}.{:08x}{:08x}{}", path.string(), entropy(), entropy(),
                     kUnfinishedExtension);
}

fs::path unused_name(const fs::path& path) {
  fs::path place = path;
  for (int copy = 2; fs::exists(fs::symlink_status(place)); ++copy)
    place = fmt::format("{}.{}", path.string(), copy);
  return place;
}

void publish_stream(const fs::path& path, const std::function<void(std::ostream&)>& write,
                    Existing existing) {
  fs::path place = path;
  by_way_of_unfinished(path, [&](const fs::path& unfinished) {
    write_stream(unfinished, write);
    sync(unfinished);
    if (existing == Existing::kReplace) {
      fs::rename(unfinished, path);
    } else {
      while (!rename_if_free(unfinished, place)) place = unused_name(path);
    }
    sync(fs::absolute(path).parent_path());
  });
  if (place != path) {
    throw std::runtime_error(fmt::format("{} is another file, and is left as it is: ours is {}",
                                         path.string(), place.string()));
  }
}

void publish_text(const fs::path& path, std::string_view text, Existing existing) {
  publish_stream(path, [&](std::ostream& file) { file << text; }, existing);
}

void post_text(const fs::path& path, std::string_view text) {
  by_way_of_unfinished(path, [&](const fs::path& unfinished) {
    write_stream(unfinished, [&](std::ostream& file) { file << text; });
    fs::rename(unfinished, path);
  });
}

void publish_folder(const fs::path& path) {
  if (fs::is_directory(path)) return;
  const fs::path parent = fs::absolute(path).parent_path();
  publish_folder(parent);
  fs::create_directory(path);
  sync(parent);
}

void require_new_file(const fs::path& path) {
  if (fs::exists(fs::symlink_status(path)))
    throw InputError("{}: it exists already", path.string());
  if (path.empty() || access(fs::absolute(path).parent_path().c_str(), W_OK) != 0) {
    throw InputError("'{}': its folder is missing or cannot be written to", path.string());
  }
}

}  // namespace tablut
