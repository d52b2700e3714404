#pragma once

#include <functional>
#include <string>

#include "tools/cli/bench/suite.h"

namespace tablut {

/// Of the match that each preset's shipped network plays against `alphabeta`.
struct StrengthOptions {
  int games = 40;
  int movetime_ms = 10;
};

/// Measures the table of docs/performance.md, and hands over its Markdown a line at a time.
/// `print` may throw, to stop the work.
void measure_performance(const RunRequest& request, const BenchOptions& options,
                         const StrengthOptions& strength,
                         const std::function<void(const std::string&)>& print);

}  // namespace tablut
