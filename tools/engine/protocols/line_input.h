#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

namespace tablut {

/// Reads lines from a file descriptor without ever waiting long, so that one thread can both listen
/// and search.
class LineInput {
 public:
  static constexpr std::size_t kLongestLine = 1 << 20;

  explicit LineInput(int descriptor) : descriptor_(descriptor) {}

  /// The next line, less its line feed. Nothing if the input is silent for `patience`, if a signal
  /// comes, or at the end. Throws InputError once for a line that is too long, and skips it.
  std::optional<std::string> read(std::chrono::milliseconds patience);

  /// Whether the input is closed and every line has been read.
  [[nodiscard]] bool ended() const { return closed_ && received_.empty(); }

 private:
  bool receive(std::chrono::milliseconds patience);

  int descriptor_;
  std::string received_;
  bool skipping_ = false;
  bool closed_ = false;
};

}  // namespace tablut
