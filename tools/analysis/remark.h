#pragma once

#include <optional>
#include <string>

#include "tools/analysis/review.h"

// What a review says of one move in a game's comment. It can be read again.
namespace tablut {

struct Remark {
  Verdict played;
  /// For a fault. Its line is the one move.
  std::optional<Choice> best = std::nullopt;
  std::optional<Fault> fault = std::nullopt;
};

/// Marks the first move of a variation that a review has added.
inline constexpr const char* kBestLineRemark = "tablut review: the best line.";

/// With `turning`, the move is the review's turning point in a game that had that `result`.
std::string remark_on(const MoveReview& move, bool turning, std::optional<Result> result);

/// Takes every remark out of a comment, and gives the last. All other words stay, even on its line.
std::optional<Remark> take_remark(std::string& comment);

}  // namespace tablut
