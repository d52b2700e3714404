#include "tools/analysis/analysis_json.h"

#include <array>

#include "core/game_json.h"
#include "core/notation.h"
#include "core/routes.h"

namespace tablut {
namespace {

Json stop_json(std::optional<Stop> stop) {
  constexpr std::array kNames{"visits", "time", "proof", "cancelled", "book"};
  return stop ? Json(kNames[static_cast<std::size_t>(*stop)]) : Json();
}

Json fort_json(std::optional<Fort> fort) {
  if (!fort) return {};
  return fort->mutual ? "both" : name_of(win_for(fort->owner));
}

Json summary_json(const SideSummary& summary) {
  return {{"accuracy", summary.moves > 0 ? Json(summary.accuracy) : Json()},
          {"average_loss", summary.average_loss},
          {"inaccuracies", summary.faults[0]},
          {"mistakes", summary.faults[1]},
          {"blunders", summary.faults[2]},
          {"worst", summary.worst}};
}

}  // namespace

Json verdict_json(const Verdict& verdict) {
  const std::optional<Proof> proof = verdict.proof;
  return {{"white", verdict.chances.white},
          {"draw", verdict.chances.draw},
          {"black", verdict.chances.black},
          {"proven", proof ? Json{{"winner", name_of(proof->result)},
                                  {"plies", proof->plies},
                                  {"exact", verdict.exact}}
                           : Json()},
          {"plies_left", verdict.plies_left ? Json(*verdict.plies_left) : Json()}};
}

Json analysis_json(const Game& game, const Analysis& analysis) {
  Json json = {{"position", to_string(game.position())},
               {"visits", analysis.visits},
               {"stopped", stop_json(analysis.stopped)}};
  json.update(verdict_json(analysis));
  json["fort"] = fort_json(analysis.fort);
  json["escapes"] = move_names(escape_lines(game));
  json["moves"] = Json::array();
  for (const MoveAnalysis& move : analysis.moves) {
    Json entry = {{"move", to_string(move.move)}, {"visits", move.visits}, {"prior", move.prior}};
    entry.update(verdict_json(move));
    entry["pv"] = move_names(move.line);
    entry["twins"] = move_names(move.twins);
    json["moves"].push_back(entry);
  }
  return json;
}

Json move_review_json(const MoveReview& move) {
  const std::optional<Fault> fault = move.fault();
  Json json = {{"ply", move.ply},
               {"side", name_of(win_for(move.mover))},
               {"move", to_string(move.played.move())},
               {"best", to_string(move.best.move())},
               {"loss", move.loss()},
               {"fault", fault ? Json(name_of(*fault)) : Json()}};
  json.update(verdict_json(move.played));
  json["pv"] = move_names(move.played.line);
  json["before"] = verdict_json(move.best);
  json["best_pv"] = move_names(move.best.line);
  return json;
}

Json review_json(const Game& game, const Review& review) {
  Json moves = Json::array();
  Json mistakes = Json::array();
  for (const MoveReview& move : review.moves) {
    moves.push_back(move_review_json(move));
    if (move.fault()) mistakes.push_back(moves.back());
  }
  const MoveReview* turn = review.turning_point();
  return {{"start", to_string(game.position_at(0))},
          {"plies", game.plies()},
          {"complete", review.complete},
          {"summary",
           {{"white", summary_json(review.summary(Side::kWhite))},
            {"black", summary_json(review.summary(Side::kBlack))}}},
          {"turning_point", turn != nullptr ? Json(turn->ply) : Json()},
          {"moves", moves},
          {"mistakes", mistakes}};
}

Json reasons_json(const std::vector<MoveReason>& reasons) {
  Json all = Json::array();
  for (const auto& [kind, text, line, follows] : reasons) {
    all.push_back({{"kind", MoveReason::kKindNames[static_cast<std::size_t>(kind)]},
                   {"text", text},
                   {"line", move_names(line)},
                   {"follows", follows}});
  }
  return all;
}

Json routes_json(const Game& game) {
  Json routes = Json::array();
  if (game.over()) return routes;
  for (const std::vector<Move>& route : king_routes(game.variant(), game.position()))
    routes.push_back(move_names(route));
  return routes;
}

Json with_reasons(Json answer, const Game& game, const Analysis& analysis, std::size_t count) {
  answer["routes"] = routes_json(game);
  for (std::size_t i = 0; i < std::min(count, analysis.moves.size()); ++i)
    answer["moves"][i]["reasons"] = reasons_json(reasons_for(game, analysis.moves[i].line));
  return answer;
}

Json with_reasons(Json answer, const Game& game, const Review& review) {
  answer["mistakes"].clear();
  for (std::size_t i = 0; i < review.moves.size(); ++i) {
    const MoveReview& move = review.moves[i];
    const Game before = game.up_to(move.ply - 1);
    Json& entry = answer["moves"][i];
    entry["reasons"] = reasons_json(reasons_for(before, move.played.line));
    if (!move.fault()) continue;
    entry["best_reasons"] = reasons_json(reasons_for(before, move.best.line));
    answer["mistakes"].push_back(entry);
  }
  return answer;
}

}  // namespace tablut
