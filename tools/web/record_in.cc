#include "tools/web/record_in.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "tools/analysis/annotation.h"
#include "tools/records/checking.h"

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

std::vector<Move> moves_in(const nlohmann::json& names) {
  std::vector<Move> moves;
  for (const nlohmann::json& name : array_in(names))
    moves.push_back(move_from(name.get<std::string>()));
  return moves;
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
Review review_in(const nlohmann::json& report, std::size_t plies) {
  Review review{.moves = {}, .complete = report.at("complete").get<bool>()};
  for (const nlohmann::json& move : array_in(report.at("moves"))) {
    const int ply = move.at("ply").get<int>();
    if (ply < 1 || std::cmp_greater(ply, plies))
      throw InputError("a review judges a move that its game does not have");
    review.moves.push_back({.ply = ply,
                            .mover = side_from(move.at("side").get<std::string>()),
                            .played = choice_in(move, move.at("pv")),
                            .best = choice_in(move.at("before"), move.at("best_pv"))});
  }
  return review;
}

}  // namespace

RecordedGame record_in(const Request& request) {
  RecordedGame record;
  record.rules = request.rules();
  record.rules_assumed =
      request.find("rules_assumed") != nullptr && request.field("rules_assumed").get<bool>();
  record.start = request.position("start", record.rules->first);
  request.field("tags").get_to(record.tags);
  record.comment = request.text("comment");
  record.moves = line_in(request.field("moves"), 0);
  if (request.find("result") != nullptr) {
    record.result = result_in(request.field("result"));
    if (request.find("reason") != nullptr)
      record.reason = parse_stated_reason(request.text("reason"));
  }
  return record;
}

RecordedGame reviewed_record_in(const Request& request) {
  RecordedGame record = record_in(request);
  if (request.find("reviews") == nullptr) return record;
  const nlohmann::json* longest = nullptr;
  std::size_t plies = 0;
  for (const nlohmann::json& review : array_in(request.field("reviews"))) {
    const std::vector<Move> line = moves_in(review.at("line"));
    if (line.size() > plies && line.size() <= record.moves.size() &&
        std::ranges::equal(line, std::span(record.moves).first(line.size()), {}, {},
                           &RecordedMove::move)) {
      longest = &review;
      plies = line.size();
    }
  }
  if (longest != nullptr) annotate(record, review_in(longest->at("report"), plies));
  return record;
}

GameSet games_in(const Request& request) {
  GameSet games;
  if (request.find("games") == nullptr) return games;
  for (const nlohmann::json& game : array_in(request.field("games"))) {
    try {
      RecordedGame record;
      const Variant variant(parse_description(game.at("rules").get<std::string>()));
      if (const nlohmann::json& start = game.at("start"); !start.is_null())
        record.start = parse_position(start.get<std::string>(), variant.rules().first);
      record.moves = line_of(moves_in(game.at("moves")));
      if (!game.at("result").is_null()) record.result = result_in(game.at("result"));
      if (const auto reason = game.find("reason"); reason != game.end() && !reason->is_null())
        record.reason = parse_stated_reason(reason->get<std::string>());
      games.add(checked(std::move(record), variant), game.at("name").get<std::string>());
    } catch (const InputError&) {
      continue;
    }
  }
  return games;
}

}  // namespace tablut
