#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/publish.h"

namespace HighFive {
class File;
}

// What shards and checkpoints have in common: attributes on the root, and checksummed datasets.
// HDF5 is not thread-safe, so a process must use these from one thread at a time.
namespace tablut {

/// The file's bytes were read, and are wrong. One that cannot be read, is being written, or is of a
/// later release or another format, gets a plain InputError.
class DamagedFile : public InputError {
 public:
  using InputError::InputError;
};

/// The first bytes of every HDF5 file.
inline constexpr std::string_view kHdf5Signature = "\x89HDF\r\n\x1a\n";

struct FileFormat {
  std::string_view name;  ///< The `format` attribute.
  std::int64_t version;   ///< The `format_version` that is written, and the newest that is read.
};

using Shape = std::vector<std::size_t>;

enum class Packing : std::uint8_t { kCompressed, kPlain };

/// Attributes are `std::int64_t`, `double` or `std::string`. Datasets hold `float` or unsigned
/// integers of 8, 16, 32 or 64 bits. They may also be written as `Half`, and read as `float`.
class Hdf5Writer {
 public:
  explicit Hdf5Writer(HighFive::File& file) : file_(file) {}

  template <typename T>
  void attribute(const std::string& name, const T& value);

  template <typename T>
  void dataset(const std::string& path, const std::vector<T>& values, const Shape& shape,
               Packing packing = Packing::kCompressed);

 private:
  HighFive::File& file_;
};

/// Throws InputError for whatever is missing or not as asked.
class Hdf5Reader {
 public:
  explicit Hdf5Reader(const HighFive::File& file) : file_(file) {}

  template <typename T>
  [[nodiscard]] T attribute(const std::string& name) const;
  /// A string attribute that earlier versions lack. It is then empty.
  [[nodiscard]] std::string later_text(const std::string& name) const;
  /// A whole-number attribute from 0 to `most`.
  [[nodiscard]] std::int64_t count(const std::string& name, std::int64_t most) const;

  [[nodiscard]] bool has(const std::string& path) const;
  [[nodiscard]] bool has_attribute(const std::string& name) const;

  /// The caller states the shape. The values must lie in this file, which must be large enough to
  /// hold them, so a small file cannot make the reader allocate much.
  template <typename T>
  [[nodiscard]] std::vector<T> dataset(const std::string& path, const Shape& shape) const;

 private:
  const HighFive::File& file_;
  mutable std::size_t bytes_read_ = 0;
};

/// Publishes a new file, whole or not at all.
void write_hdf5(const std::filesystem::path& path, FileFormat format,
                const std::function<void(Hdf5Writer&)>& write, Existing existing = Existing::kKeep);

/// A file's path, or with `bytes`, the name and content of one that is in memory.
struct Hdf5Source {
  std::filesystem::path path;
  std::string_view
      bytes{};  // NOLINT(readability-redundant-member-init): so that it may be left out.
};

/// Reads a whole file of that format into memory, and takes no lock on it. Any fault, in `read`
/// too, becomes an InputError that names the file.
void read_hdf5(const Hdf5Source& source, FileFormat format,
               const std::function<void(const Hdf5Reader&)>& read);

/// The `format` attribute of one of this project's files.
std::string format_of(const std::filesystem::path& path);

}  // namespace tablut
