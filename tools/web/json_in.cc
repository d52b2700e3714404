#include "tools/web/json_in.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "tools/analysis/annotation.h"
#include "tools/engine/request.h"

namespace tablut {
namespace {

const nlohmann::json::array_t& array_in(const nlohmann::json& value) {
  return value.get_ref<const nlohmann::json::array_t&>();
}

RecordedLine line_in(const nlohmann::json& moves, int depth) {
  if (depth > kMaxVariationDepth) {
    throw InputError("variations are nested deeper than the limit of {}", kMaxVariationDepth);
  }
  RecordedLine line;
  for (const nlohmann::json& entry : array_in(moves)) {
    const auto name = entry.at("move").get<std::string>();
    line.push_back({move_from(name), entry.at("comment").get<std::string>()});
    for (const nlohmann::json& variation : array_in(entry.at("variations"))) {
      line.back().variations.push_back(line_in(variation, depth + 1));
    }
  }
  return line;
}

Result result_in(const nlohmann::json& name) {
  const auto found = std::ranges::find(kResultNames, name.get<std::string>());
  if (found == kResultNames.end()) throw InputError("the result is not white, draw or black");
  return static_cast<Result>(found - kResultNames.begin());
}

Choice choice_in(const nlohmann::json& verdict, const nlohmann::json& line) {
  Choice choice;
  choice.chances = {verdict.at("white").get<float>(), verdict.at("draw").get<float>(),
                    verdict.at("black").get<float>()};
  if (const nlohmann::json& proof = verdict.at("proven"); !proof.is_null()) {
    choice.proof = {result_in(proof.at("winner")), proof.at("plies").get<std::uint16_t>()};
    choice.exact = proof.value("exact", false);
  }
  choice.line = moves_in(line);
  if (choice.line.empty()) throw InputError("a review has a line with no move");
  return choice;
}

/// The reverse of `review_json`, for a game of so many plies.
Review report_in(const nlohmann::json& report, std::size_t plies) {
  Review review{.moves = {}, .complete = report.at("complete").get<bool>()};
  for (const nlohmann::json& move : array_in(report.at("moves"))) {
    const int ply = move.at("ply").get<int>();
    if (ply < 1 || std::cmp_greater(ply, plies))
      throw InputError("a review judges a move that its game does not have");
    if (!review.moves.empty() && ply != review.moves.back().ply + 1)
      throw InputError("a review's moves are not in order");
    review.moves.push_back({.ply = ply,
                            .mover = side_from(move.at("side").get<std::string>()),
                            .played = choice_in(move, move.at("pv")),
                            .best = choice_in(move.at("before"), move.at("best_pv"))});
  }
  return review;
}

void require_depth(const nlohmann::json& value, int depth) {
  // A variation takes three levels.
  constexpr int kMaxEntryDepth = 3 * kMaxVariationDepth + 10;
  if (depth > kMaxEntryDepth)
    throw InputError("the entry is nested deeper than the limit of {}", kMaxEntryDepth);
  if (!value.is_structured()) return;
  for (const nlohmann::json& part : value) require_depth(part, depth + 1);
}

}  // namespace

std::vector<Move> moves_in(const nlohmann::json& names) {
  std::vector<Move> moves;
  for (const nlohmann::json& name : array_in(names))
    moves.push_back(move_from(name.get<std::string>()));
  return moves;
}

RecordedGame record_in(const nlohmann::json& entry) {
  RecordedGame record;
  record.rules = parse_description(entry.at("rules").get<std::string>());
  if (const auto* assumed = field_in(entry, "rules_assumed")) assumed->get_to(record.rules_assumed);
  if (const auto* start = field_in(entry, "start"))
    record.start = parse_position(start->get<std::string>(), record.rules->first);
  entry.at("tags").get_to(record.tags);
  entry.at("comment").get_to(record.comment);
  record.moves = line_in(entry.at("moves"), 0);
  if (const auto* result = field_in(entry, "result")) {
    record.result = result_in(*result);
    if (const auto* reason = field_in(entry, "reason"))
      record.reason = parse_stated_reason(reason->get<std::string>());
  }
  return record;
}

std::optional<Review> review_in(const nlohmann::json& entry, const std::vector<Move>& line) {
  const nlohmann::json* reviews = field_in(entry, "reviews");
  if (reviews == nullptr) return std::nullopt;
  const nlohmann::json* longest = nullptr;
  std::size_t plies = 0;
  for (const nlohmann::json& review : array_in(*reviews)) {
    const std::vector<Move> judged = moves_in(review.at("line"));
    if (judged.size() > plies && std::ranges::mismatch(judged, line).in1 == judged.end()) {
      longest = &review;
      plies = judged.size();
    }
  }
  if (longest == nullptr) return std::nullopt;
  return report_in(longest->at("report"), plies);
}

RecordedGame reviewed_record_in(const nlohmann::json& entry) {
  RecordedGame record = record_in(entry);
  if (const std::optional<Review> review = review_in(entry, moves_of(record.moves)))
    annotate(record, *review);
  return record;
}

void require_shallow(const nlohmann::json& value) { require_depth(value, 0); }

}  // namespace tablut
