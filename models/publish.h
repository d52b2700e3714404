#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

namespace tablut {

/// The ending of a file that is still being written, or whose writer was killed.
inline constexpr const char* kUnfinishedExtension = ".tmp";

/// Has `write` fill a temporary file beside `path`, syncs it and renames it. Whenever the process
/// dies, `path` is either as it was or whole.
void publish_file(const std::filesystem::path& path,
                  const std::function<void(const std::filesystem::path&)>& write);

/// Keeps others from locking the same file until it is destroyed or the process dies.
using FileLock = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
/// Null if another has the lock.
FileLock try_lock(const std::filesystem::path& path);

/// Throws InputError if a file at `path` would replace another, or could not be made.
void require_new_file(const std::filesystem::path& path);

void publish_text(const std::filesystem::path& path, std::string_view text);

}  // namespace tablut
