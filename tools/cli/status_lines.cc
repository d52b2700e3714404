#include "tools/cli/status_lines.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <cmath>
#include <utility>

#include "core/base/text.h"

namespace tablut {
namespace {

int lines_shown = 0;

void erase_status() {
  for (; lines_shown > 0; --lines_shown) std::fputs("\r\x1b[K\x1b[A\x1b[K", stderr);
}

}  // namespace

StatusLines::StatusLines() : terminal_(isatty(STDERR_FILENO) != 0) {}

StatusLines::~StatusLines() { erase_status(); }

void StatusLines::update(const std::function<std::string()>& compose) {
  if (!since_shown_.lap(period_)) return;
  const std::string text = compose();
  if (!terminal_) {
    period_ = 5;
    const std::string line = fmt::to_string(fmt::join(lines_of(text), " | "));
    // Unlike fmt::print, this does not end the work if the log's disk is full.
    std::fputs(fmt::format("{}\n", fmt::join(split(line), " ")).c_str(), stderr);
    return;
  }
  erase_status();
  // Wrapping is off meanwhile: a wrapped line would spoil the count of lines to erase.
  fmt::print(stderr, "\x1b[?7l{}\n\x1b[?7h", text);
  lines_shown = static_cast<int>(lines_of(text).size());
}

void warn(const std::string& line) {
  static std::string last;
  if (std::exchange(last, line) == line) return;
  erase_status();
  std::fputs(fmt::format("warning: {}\n", line).c_str(), stderr);
}

std::string clock_text(double seconds) {
  const std::int64_t whole = std::llround(seconds);
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace tablut
