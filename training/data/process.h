#pragma once

#include <string>
#include <string_view>

namespace tablut {

/// Tells one process from every other that shares a directory with it.
struct Process {
  std::string host;
  int pid = 0;
  /// The boot and the container within which `pid` means something.
  std::string machine;
  /// When it began, since pids are used again.
  std::string birth;

  static const Process& own();

  /// On one line. The reverse gives a process of no machine for any other text.
  [[nodiscard]] std::string to_text() const;
  static Process from_text(std::string_view text);

  /// "process 77 on node3".
  [[nodiscard]] std::string describe() const;

  [[nodiscard]] bool is_local() const { return machine == own().machine; }
  /// For a local process only.
  [[nodiscard]] bool is_running() const;
};

}  // namespace tablut
