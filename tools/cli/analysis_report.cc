#include "tools/cli/analysis_report.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "core/base/counted.h"
#include "core/base/json.h"
#include "core/notation.h"
#include "core/routes.h"
#include "core/wording.h"
#include "tools/analysis/reasons.h"
#include "tools/analysis/wording.h"

namespace tablut {
namespace {

std::string chance_columns(const Chances& chances) {
  return fmt::format("{:>7} {:>7} {:>7}", percent_text(chances.white), percent_text(chances.draw),
                     percent_text(chances.black));
}

/// A proof's length, or the forecast after a tilde.
std::string plies_column(const Verdict& verdict) {
  if (verdict.plies_left) return fmt::format("~{:.0f}", *verdict.plies_left);
  const bool won = verdict.proof && verdict.proof->result != Result::kDraw;
  return won ? std::to_string(verdict.proof->plies) : "";
}

std::string line_text(std::span<const Move> line, std::size_t longest) {
  return to_string(line.first(std::min(longest, line.size())));
}

std::string proof_remark(const Verdict& verdict) {
  return verdict.proof ? " (" + describe(verdict) + ")" : "";
}

std::string review_row(const MoveReview& move) {
  const std::optional<Fault> fault = move.fault();
  std::string remark = fault ? fmt::format(" {}", name_of(*fault)) : "";
  remark += proof_remark(move.played);
  return fmt::format("{:>12} {}  {} {:5.1f}%{}\n", numbered(move.ply, move.played.move()),
                     chance_columns(move.played.chances), to_string(move.best.move()),
                     100 * move.loss(), remark.empty() ? "" : " " + remark);
}

/// A line of text for each reason, after `lead`.
std::string reasons_text(const Game& game, std::span<const Move> line, std::string_view lead) {
  std::string text;
  for (const MoveReason& reason : reasons_for(game, line)) {
    text += fmt::format("{}{}{}{}\n", lead, reason.text, reason.line.empty() ? "" : ": ",
                        to_string(reason.line));
  }
  return text;
}

std::string fault_text(const Game& game, const MoveReview& move) {
  const Game before = game.up_to(move.ply - 1);
  const std::string lead = fmt::format("{:16}it ", "");
  return fmt::format("{:>12}  {}: {}'s score falls from {} to {}{}\n{}{:14}best was {}{}\n{}",
                     numbered(move.ply, move.played.move()), name_of(*move.fault()),
                     name_of(move.mover), percent_text(move.best.chances.score(move.mover), 0),
                     percent_text(move.played.chances.score(move.mover), 0),
                     proof_remark(move.played), reasons_text(before, move.played.line, lead), "",
                     line_text(move.best.line, 6), proof_remark(move.best),
                     reasons_text(before, move.best.line, lead));
}

}  // namespace

std::string routes_report(const Game& game) {
  if (!escape_lines(game).empty()) return escape_report(game);
  std::vector<std::string> routes;
  for (const std::vector<Move>& route : king_routes(game.variant(), game.position())) {
    std::string& text = routes.emplace_back(square_name(game.position().king));
    for (const Move move : route) text += "-" + square_name(move.to());
  }
  if (routes.empty()) return "";
  return fmt::format("If nothing else moved, the king could get out by {}.\n",
                     fmt::join(routes, " or "));
}

std::string escape_report(const Game& game) {
  std::vector<std::string> exits;
  for (const Move line : escape_lines(game)) exits.push_back(square_name(line.to()));
  if (exits.empty()) return "";
  return fmt::format("The king has {} to {}.\n", exits.size() == 1 ? "an open line" : "open lines",
                     fmt::join(exits, " and "));
}

std::string analysis_report(const Analysis& analysis, std::size_t lines, std::size_t plies) {
  std::string text =
      fmt::format("{} {}{}\n", describe(analysis.chances),
                  analysis.stopped == Stop::kBook ? "by the book"
                                                  : "after " + counted(analysis.visits, "visit"),
                  analysis.proof ? ": " + describe(analysis) : "");
  if (analysis.fort && !analysis.proof) text += describe(*analysis.fort) + "\n";
  return text + "\n" + move_table(analysis, lines, plies);
}

std::string move_table(const Analysis& analysis, std::size_t lines, std::size_t plies) {
  std::string text = "move    visits   prior   White    draw   Black  plies  line\n";
  for (const MoveAnalysis& move : analysis.moves | std::views::take(lines)) {
    text += fmt::format("{} {:8} {:6.1f}% {} {:>6}  {}{}\n", to_string(move.move), move.visits,
                        100 * move.prior, chance_columns(move.chances), plies_column(move),
                        line_text(move.line, plies), proof_remark(move));
    if (!move.twins.empty()) text += fmt::format("{:6}mirrored: {}\n", "", to_string(move.twins));
  }
  return text;
}

std::string reasons_report(const Game& game, const Analysis& analysis, std::size_t lines) {
  std::string text;
  for (const MoveAnalysis& move : analysis.moves | std::views::take(lines))
    text += reasons_text(game, move.line, to_string(move.move) + " ");
  return text.empty() ? text : "\n" + text;
}

std::string analysis_row(const Game& game, const Analysis& analysis, const Provenance& provenance) {
  return fmt::format("{}\t{}\t{}\t{}\t{}\n", to_string(game.position()),
                     analysis.moves.empty() ? "-" : to_string(analysis.moves.front().move),
                     describe(analysis), provenance.rules, provenance.model);
}

std::string review_report(const Game& game, const Review& review, std::optional<Result> result) {
  std::string text = "        move   White    draw   Black  best    loss\n";
  std::string faults;
  for (const MoveReview& move : review.moves) {
    text += review_row(move);
    if (move.fault()) faults += fault_text(game, move);
  }
  text += faults.empty() ? "\nNo mistakes were found.\n" : "\nMistakes:\n" + faults;

  std::string worst_moves;
  text += "\n       average loss  inaccuracies  mistakes  blunders  accuracy\n";
  for (const Side side : {Side::kWhite, Side::kBlack}) {
    const auto [average_loss, counts, worst, moves, accuracy] = review.summary(side);
    text += fmt::format("{} {:12.1f}% {:13} {:9} {:9} {:>9}\n", name_of(side), 100 * average_loss,
                        counts[0], counts[1], counts[2],
                        moves > 0 ? fmt::format("{:.1f}%", 100 * accuracy) : "-");
    std::vector<std::string> names;
    names.reserve(worst.size());
    for (const int ply : worst)
      names.push_back(numbered(ply, review.moves[ply - review.moves.front().ply].played.move()));
    if (!names.empty())
      worst_moves += fmt::format("{}'s worst: {}\n", name_of(side), fmt::join(names, ", "));
  }
  if (!worst_moves.empty()) text += "\n" + worst_moves;
  if (const MoveReview* turn = review.turning_point()) {
    text +=
        fmt::format("\n{} {} with {}; {} was best.\n", name_of(turn->mover),
                    result == win_for(opponent(turn->mover)) ? "lost the game" : "fell well behind",
                    numbered(turn->ply, turn->played.move()), to_string(turn->best.move()));
  }
  return text;
}

}  // namespace tablut
