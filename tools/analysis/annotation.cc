#include "tools/analysis/annotation.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "core/base/text.h"
#include "core/notation.h"
#include "tools/analysis/wording.h"

namespace tablut {
namespace {

constexpr std::string_view kSignature = "tablut review: ";

void add_remark(std::string& comment, const std::string& remark) {
  std::string kept;
  for (const std::string_view line : lines_of(comment)) {
    if (!line.starts_with(kSignature)) kept += fmt::format("{}\n", line);
  }
  comment = fmt::format("{}{}{}", kept, kSignature, remark);
}

void add_best_line(RecordedMove& recorded, const Choice& best) {
  const auto begins_alike = [&](const RecordedLine& line) {
    return !line.empty() && line.front().move == best.move();
  };
  if (std::ranges::any_of(recorded.variations, begins_alike)) return;
  recorded.variations.push_back(line_of(best.line));
}

}  // namespace

void annotate(RecordedGame& record, const Review& review) {
  const MoveReview* turn = review.turning_point();
  for (const MoveReview& move : review.moves) {
    RecordedMove& recorded = record.moves[move.ply - 1];
    std::string remark = describe(move.played) + ".";
    if (const auto fault = move.fault()) {
      remark += fmt::format(" This {} loses {:.0f}%. Best was {}: {}.", name_of(*fault),
                            100 * move.loss(), to_string(move.best.move()), describe(move.best));
      add_best_line(recorded, move.best);
    }
    if (&move == turn) remark += " The game was lost here.";
    add_remark(recorded.comment, remark);
  }
}

}  // namespace tablut
