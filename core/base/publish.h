#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <ostream>
#include <string_view>

namespace tablut {

/// The ending of a file that is still being written, or whose writer was killed.
inline constexpr const char* kUnfinishedExtension = ".tmp";

/// A name beside `path` that no other process, on any machine, will choose.
std::filesystem::path unfinished_name(const std::filesystem::path& path);

/// `path`, or if that exists, the first of `path.2`, `path.3`... that does not.
std::filesystem::path unused_name(const std::filesystem::path& path);

/// What becomes of a file that is at the path by the time that the new one is whole.
enum class Existing : std::uint8_t {
  /// It stays. The new one is kept under an unused name, and an error says so.
  kKeep,
  /// For a file that the caller itself keeps up to date.
  kReplace,
};

/// Has `write` fill a temporary file beside `path`, syncs it and names it. Whenever the process or
/// the machine dies, `path` is either as it was or whole. `write` may leave a stream that has
/// failed.
void publish_stream(const std::filesystem::path& path,
                    const std::function<void(std::ostream&)>& write,
                    Existing existing = Existing::kKeep);

void publish_text(const std::filesystem::path& path, std::string_view text,
                  Existing existing = Existing::kKeep);

/// Replaces a file with no sync, as for news that is soon out of date. A power cut may leave it
/// empty.
void post_text(const std::filesystem::path& path, std::string_view text);

/// Makes a folder and those above it, so that they outlast a power cut. Throws std::system_error.
void publish_folder(const std::filesystem::path& path);

/// Throws InputError if `path` is taken or cannot be written, so that no work is begun in vain.
void require_new_file(const std::filesystem::path& path);

}  // namespace tablut
