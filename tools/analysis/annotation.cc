#include "tools/analysis/annotation.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "tools/analysis/remark.h"

namespace tablut {
namespace {

auto find_variation(RecordedMove& recorded, Move first) {
  return std::ranges::find_if(recorded.variations, [&](const RecordedLine& line) {
    return !line.empty() && line.front().move == first;
  });
}

/// One that somebody has worked on has become theirs.
void drop_best_lines(RecordedMove& recorded) {
  const std::string_view mark = kBestLineRemark;
  for (auto line = recorded.variations.begin(); line != recorded.variations.end();) {
    const bool is_marked = !line->empty() && line->front().comment.starts_with(mark);
    if (is_marked)
      line->front().comment = std::string(trimmed(line->front().comment.substr(mark.size())));
    const bool is_bare = std::ranges::all_of(*line, [](const RecordedMove& move) {
      return move.comment.empty() && move.variations.empty();
    });
    line = is_marked && is_bare ? recorded.variations.erase(line) : line + 1;
  }
}

/// A move that was no fault has no best move in its remark, but the move before has its worth.
MoveReview judged(int ply, Side mover, RecordedMove& recorded, const Remark& remark,
                  const Verdict* before) {
  const Choice played{remark.played, {recorded.move}};
  MoveReview move{ply, mover, played, remark.best.value_or(played)};
  if (remark.best) {
    const auto line = find_variation(recorded, move.best.move());
    if (line != recorded.variations.end()) move.best.line = moves_of(*line);
  } else if (before != nullptr && before->chances.score(mover) > played.chances.score(mover)) {
    move.best = {*before, played.line};
  }
  if (move.fault() != remark.fault) {
    // Rounding may have taken the loss across a threshold.
    constexpr float kNudge = 0.002F;
    const Side gains = move.fault() < remark.fault ? mover : opponent(mover);
    const Chances rounded = move.best.chances;
    const float room = std::max(kNudge, 1 - rounded.score(gains));
    move.best.chances = rounded.blended(Chances::certain(win_for(gains)), kNudge / room);
  }
  if (!remark.fault && move.fault()) move.best = played;
  return move;
}

}  // namespace

void annotate(RecordedGame& record, const Review& review) {
  const MoveReview* turn = review.turning_point();
  for (const MoveReview& move : review.moves) {
    RecordedMove& recorded = record.moves[move.ply - 1];
    take_remark(recorded.comment);
    drop_best_lines(recorded);
    add_comment(recorded.comment, remark_on(move, &move == turn, record.result));
    if (move.fault() && find_variation(recorded, move.best.move()) == recorded.variations.end())
      recorded.variations.emplace_back(line_of(move.best.line)).front().comment = kBestLineRemark;
  }
}

std::optional<Review> take_review(RecordedGame& record) {
  if (std::ranges::all_of(record.moves, &std::string::empty, &RecordedMove::comment))
    return std::nullopt;
  const Variant variant(record.rules.value());
  Game game(variant, start_of(record, variant));
  RecordedLine moves = record.moves;
  Review review;
  for (RecordedMove& recorded : moves) {
    game.waive_repetition();
    if (const std::optional<Remark> remark = take_remark(recorded.comment)) {
      const MoveReview* last = review.moves.empty() ? nullptr : &review.moves.back();
      if ((last != nullptr && last->ply != game.plies()) ||
          (remark->best && !game.allows(remark->best->move()))) {
        return std::nullopt;
      }
      review.moves.push_back(judged(game.plies() + 1, game.mover(), recorded, *remark,
                                    last != nullptr ? &last->played : nullptr));
      drop_best_lines(recorded);
    }
    game.play(recorded.move);
  }
  if (review.moves.empty()) return std::nullopt;
  review.complete = review.moves.front().ply <= inherited_plies(record) + 1;
  record.moves = std::move(moves);
  return review;
}

}  // namespace tablut
