#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tablut {

/// Another program, spoken to in lines on its standard input and output. No shell is involved.
///
/// This is POSIX and not reproc, which gives a child no process group of its own and needs SIGPIPE
/// ignored in the whole program.
class Subprocess {
 public:
  /// The program could not be started, has gone, or sent an endless line.
  class Failure : public std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  explicit Subprocess(std::vector<std::string> words);
  /// Closes its input, gives it a moment to leave, and kills what remains.
  ~Subprocess();
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;

  /// Never waits. A program that has gone shows in read_line().
  void write_line(std::string_view line) const;

  /// Nothing if no whole line has come after one wait of at most `patience`.
  std::optional<std::string> read_line(std::chrono::milliseconds patience);

  /// Closes its input, and waits for it to end. Throws Failure unless it ends well.
  std::string read_to_end();

 private:
  pid_t pid_ = 0;
  int socket_ = -1;
  std::string received_;
};

/// Runs a program to its end. Throws Subprocess::Failure, naming it, unless it ends well.
std::string output_of(const std::vector<std::string>& words);

}  // namespace tablut
