#include "tools/book/entry.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/movement.h"
#include "core/notation.h"

namespace tablut {
namespace {

/// Short as text.
double rounded(double value) { return std::round(value * 1e4) / 1e4; }

Chances chances_from(const Json& white, const Json& draw) {
  const float its_white = std::clamp(white.get<float>(), 0.0F, 1.0F);
  const float its_draw = std::clamp(draw.get<float>(), 0.0F, 1 - its_white);
  return {.white = its_white, .draw = its_draw, .black = 1 - its_white - its_draw};
}

Move move_in(const Json& name) { return move_from(name.get<std::string>()); }

Entry read_entry(const Json& json) {
  Entry entry;
  entry.visits = json.value("visits", 0U);
  for (const Json& row : json.value("searched", Json::array())) {
    entry.searched.push_back(
        {move_in(row.at(0)), row.at(1), row.at(2), chances_from(row.at(3), row.at(4))});
  }
  if (json.contains("chances"))
    entry.chances = chances_from(json["chances"].at(0), json["chances"].at(1));
  if (json.contains("winner")) {
    entry.proof = {win_for(side_from(json["winner"].get<std::string>())), json.at("plies")};
    entry.chances = Chances::certain(entry.proof->result);
  }
  if (json.contains("move")) entry.winning_move = move_in(json["move"]);
  entry.work = json.value("work", std::int64_t{0});
  for (const Json& row : json.value("tries", Json::array()))
    entry.tries.push_back({move_in(row.at(0)), row.at(1)});
  entry.remoteness = json.value("remoteness", 0.0F);
  entry.work_left = json.value("left", 0.0);
  entry.work_below = json.value("below", 0.0);
  return entry;
}

}  // namespace

void Entry::add(const Entry& news) {
  if (news.visits > visits) {
    visits = news.visits;
    searched = news.searched;
    chances = news.chances;
  }
  if (news.proof && (!proof || news.proof->plies < proof->plies)) {
    proof = news.proof;
    winning_move = news.winning_move;
  }
  work += news.work;
  if (news.work > 0) tries = news.tries;
  if (!proof) return;
  chances = Chances::certain(proof->result);
  tries.clear();
  work_left = remoteness = 0;
}

void Entry::turn(Symmetry symmetry) {
  for (Searched& each : searched) each.move = symmetry(each.move);
  for (ZoneSearch::Try& each : tries) each.move = symmetry(each.move);
  if (winning_move) winning_move = symmetry(*winning_move);
}

void Entry::require_legal_moves(const Game& game) const {
  const auto require = [&](Move move) {
    if (!is_legal(game.variant(), game.position(), move))
      throw InputError("an entry is damaged: {} is illegal", to_string(move));
  };
  for (const Searched& each : searched) require(each.move);
  for (const ZoneSearch::Try& each : tries) require(each.move);
  if (winning_move) require(*winning_move);
}

Json entry_json(const Entry& entry) {
  Json json = Json::object();
  if (entry.visits > 0) json["visits"] = entry.visits;
  for (const auto& [move, visits, prior, chances] : entry.searched) {
    json["searched"].push_back(
        {to_string(move), visits, rounded(prior), rounded(chances.white), rounded(chances.draw)});
  }
  if (entry.proof) {
    json["winner"] = name_of(entry.proof->result);
    json["plies"] = entry.proof->plies;
  } else if (entry.has_chances()) {
    json["chances"] = {rounded(entry.chances.white), rounded(entry.chances.draw)};
  }
  if (entry.winning_move) json["move"] = to_string(*entry.winning_move);
  if (entry.work > 0) json["work"] = entry.work;
  for (const auto& [move, cost] : entry.tries)
    json["tries"].push_back(Json::array({to_string(move), rounded(cost)}));
  if (entry.remoteness > 0) json["remoteness"] = rounded(entry.remoteness);
  if (entry.work_left > 0) json["left"] = std::ceil(entry.work_left);
  if (entry.work_below > 0) json["below"] = entry.work_below;
  return json;
}

Entry entry_from(const Json& json) {
  try {
    return read_entry(json);
  } catch (const Json::exception& error) {
    throw InputError("an entry is damaged: {}", error.what());
  }
}

}  // namespace tablut
