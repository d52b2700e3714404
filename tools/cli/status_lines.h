#pragma once

#include <functional>
#include <string>

#include "core/base/stopwatch.h"

// What goes to standard error while a command works. It belongs to the main thread.
namespace tablut {

/// Redrawn in place on a terminal, and elsewhere printed now and then.
class StatusLines {
 public:
  StatusLines();
  ~StatusLines();
  StatusLines(const StatusLines&) = delete;
  StatusLines& operator=(const StatusLines&) = delete;

  /// Calls `compose` only when it is time to show something. The text may have several lines.
  void update(const std::function<std::string()>& compose);

 private:
  bool terminal_;
  double period_ = 0.5;
  Stopwatch since_shown_;
};

/// Prints a line above any status, unless it is the one that was printed last.
void warn(const std::string& line);

/// "4:05", or "1:04:05".
std::string clock_text(double seconds);

}  // namespace tablut
