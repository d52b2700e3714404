#include "tools/experiments/fair/search_data.h"

#include <fmt/format.h>

namespace tablut {
namespace {

Json placing_json(const SearchReport& report, const Placing& placing) {
  const RulesCandidate& candidate = report.candidate_of(placing);
  const Standing& standing = placing.standing;
  return {{"name", candidate.name},
          {"rules", describe(candidate.rules)},
          {"changes", candidate.changes},
          {"games", standing.games},
          {"white_score", standing.white_score},
          {"interval", standing.score_interval},
          {"drawn", standing.drawn},
          {"merit", standing.merit},
          {"merit_interval", standing.merit_interval}};
}

Json finalist_json(const SearchReport& report, const Placing& placing) {
  Json json = placing_json(report, placing);
  json["verdict"] = kFairnessNames[static_cast<std::size_t>(report.fairness_of(placing))];
  return json;
}

}  // namespace

Json search_json(const SearchReport& report) {
  const FairSearch& search = report.search;
  Json json = {{"format_version", 1},
               {"title", search.study.title},
               {"conclusion", conclusion_of(report)},
               {"warnings", warnings_about(report)},
               {"rules", describe(search.candidates.front().rules)},
               {"candidates", search.candidates.size()},
               {"tolerance", search.tolerance},
               {"best", finalist_json(report, report.best())},
               {"finalists", Json::array()},
               {"rounds", Json::array()}};
  for (const Placing& placing : report.selection.finals)
    json["finalists"].push_back(finalist_json(report, placing));
  for (const std::vector<Placing>& placings : report.selection.rounds) {
    Json round = {
        {"positions", search.screen.positions_in(static_cast<int>(json["rounds"].size()))},
        {"visits", search.screen.visits}};
    for (const Placing& placing : placings)
      round["candidates"].push_back(placing_json(report, placing));
    json["rounds"].push_back(round);
  }
  return json;
}

std::string best_rules_file(const SearchReport& report) {
  return fmt::format("# {}\n{}", conclusion_of(report),
                     to_toml(report.candidate_of(report.best()).rules));
}

}  // namespace tablut
