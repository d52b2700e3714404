#pragma once

#include <nlohmann/json.hpp>
#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/scratch.h"

namespace tablut {

struct Exit {
  int status;  ///< Minus the signal, if one killed it.
  std::string out;
  std::string err;
};

/// One of the built programs, running, with its input and output in files.
class Program {
 public:
  /// `launcher` is a command, such as prlimit, that runs the one after it.
  explicit Program(std::vector<std::string> words, std::string_view input = "",
                   const std::vector<std::string>& launcher = {});
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// Returns once it has begun its work, which is when it takes to handling Ctrl-C.
  void await_start() const;
  void signal(int number) const;
  Exit wait();

 private:
  Scratch scratch_;
  pid_t pid_ = 0;
};

/// A small run of format version 1, to name as a model.
std::string old_run();

/// Runs a program with --json, expecting it to succeed.
nlohmann::json json_from(std::vector<std::string> words);

/// Runs a program, expecting status 2, no output, and one line of error that holds `cause`.
void expect_refusal(std::vector<std::string> words, const std::string& cause);

}  // namespace tablut
