#include "tools/engine/collection/standings.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>

#include "core/base/text.h"
#include "tools/analysis/analysis_json.h"

namespace tablut {
namespace {

constexpr std::size_t kWorstMoves = 5;

std::string_view player_of(const RecordedGame& record, Side side) {
  return trimmed(tag_of(record, side == Side::kWhite ? kWhiteTag : kBlackTag));
}

/// The same for every way of writing one name.
std::string name_key(const std::string& name) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return folded ? reinterpret_cast<const char*>(folded.get()) : name;
}

Json name_json(std::string_view name) { return name.empty() ? Json() : Json(name); }

Json performance_json(const Performance& performance) {
  const std::optional<double> accuracy = performance.accuracy();
  return {{"games", performance.games},
          {"moves", performance.moves},
          {"accuracy", accuracy ? Json(*accuracy) : Json()},
          {"average_loss", accuracy ? Json(performance.total_loss / performance.moves) : Json()},
          {"inaccuracies", performance.faults[0]},
          {"mistakes", performance.faults[1]},
          {"blunders", performance.faults[2]}};
}

}  // namespace

void Performance::add(const SideSummary& game) {
  ++games;
  moves += game.moves;
  total_accuracy += static_cast<double>(game.accuracy) * game.moves;
  total_loss += static_cast<double>(game.average_loss) * game.moves;
  std::ranges::transform(faults, game.faults, faults.begin(), std::plus());
}

std::optional<double> Performance::accuracy() const {
  return moves > 0 ? std::optional(total_accuracy / moves) : std::nullopt;
}

std::vector<Standing> standings(std::span<const ReviewedGame> games) {
  std::map<std::string, Standing> by_name;
  for (std::size_t index = 0; index < games.size(); ++index) {
    const auto& [game, review, provenance] = games[index];
    for (const Side side : {Side::kWhite, Side::kBlack}) {
      const std::string_view name = player_of(game.record, side);
      Standing& standing = by_name[name_key(std::string(name))];
      if (standing.name.empty()) standing.name = name;
      const SideSummary summary = review.summary(side);
      standing.overall.add(summary);
      standing.by_side[static_cast<std::size_t>(side)].add(summary);
      for (const int ply : summary.worst)
        standing.worst.push_back({index, &review.moves[ply - review.moves.front().ply]});
    }
  }
  std::vector<Standing> all;
  for (auto& [key, standing] : by_name) {
    std::ranges::stable_sort(standing.worst, std::greater(), [](const PoorMove& poor) {
      return std::pair(poor.move->loss(), poor.move->lost_log_odds());
    });
    standing.worst.resize(std::min(standing.worst.size(), kWorstMoves));
    all.push_back(std::move(standing));
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const Standing& one) { return one.overall.accuracy(); });
  return all;
}

Json reviews_json(std::span<const ReviewedGame> games) {
  Json json = {{"games", Json::array()}, {"players", Json::array()}};
  std::vector<Provenance> provenances;
  for (const auto& [game, review, provenance] : games) {
    provenances.push_back(provenance);
    const RecordedGame& record = game.record;
    const Variant variant(record.rules.value());
    Json entry = {{"source", game.place},
                  {"white", name_json(player_of(record, Side::kWhite))},
                  {"black", name_json(player_of(record, Side::kBlack))},
                  {"result", record.result ? Json(name_of(*record.result)) : Json()}};
    entry.update(review_json(replay(record, variant), review));
    json["games"].push_back(with_provenance(provenance, std::move(entry)));
  }
  for (const Standing& standing : standings(games)) {
    Json entry = {{"name", name_json(standing.name)}};
    entry.update(performance_json(standing.overall));
    entry["as_white"] = performance_json(standing.by_side[0]);
    entry["as_black"] = performance_json(standing.by_side[1]);
    entry["worst"] = Json::array();
    for (const auto& [index, move] : standing.worst) {
      Json poor = {{"game", index + 1}, {"source", games[index].game.place}};
      poor.update(move_review_json(*move));
      entry["worst"].push_back(std::move(poor));
    }
    json["players"].push_back(std::move(entry));
  }
  return with_provenance(provenances, std::move(json));
}

}  // namespace tablut
