#include "tools/experiments/fair/schedule.h"

#include <fmt/ranges.h>

#include <map>
#include <utility>

#include "core/base/counted.h"
#include "tools/experiments/balance/pace.h"
#include "tools/experiments/balance/schedule.h"
#include "tools/experiments/balance/study_trainer.h"
#include "tools/experiments/fair/selection.h"
#include "tools/report/render.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

/// A study's seeds begin at 1, so the finalists' are all new.
constexpr int kScreeningSeed = 0;

Conditions screening_cell(const FairSearch& search, int round) {
  const int visits = search.screen.visits_in(round, search.study.measure.visits.back());
  return {Purpose::kStrength, visits, visits};
}

std::vector<NamedRules> rule_sets_of(const FairSearch& search) {
  return {search.candidates.begin(), search.candidates.end()};
}

/// Each round has a run of its own, so whatever an earlier round was judged by stays as it was, and
/// a search resumes by going through its steps again.
Checkpoint trained_for(const FairSearch& search, const NamedRules& candidate, int round,
                       const StudyDirectory& directory, const Resources& resources) {
  Study study = search.study;
  study.training.positions = search.screen.positions;
  study.max_positions = 0;
  const StudyTrainer trainer{study, directory};
  const RunDirectory first =
      trainer.train(candidate, kScreeningSeed, search.screen.positions, resources);
  first.keep_only_end_checkpoints();
  Checkpoint network = read_latest_checkpoint(first);
  for (int later = 1; later <= round; ++later) {
    RunConfig config = study.run_config(candidate.rules, kScreeningSeed);
    config.positions = search.screen.positions_in(later);
    network = trainer.train_on(network, config, fmt::format("round-{}", later + 1),
                               fmt::format("Training {} further.", candidate.name), resources);
  }
  return network;
}

/// The study's model, or else the one that ships for a candidate. Each is read once.
class UntrainedNetworks {
 public:
  UntrainedNetworks(const Study& study, Warn warn)
      : model_(study.from.model), warn_(std::move(warn)) {}

  const Checkpoint& under(const Rules& rules) {
    const std::string name = model_.empty() ? shipped_for(rules) : model_;
    if (!read_.contains(name))
      read_[name] = model_.empty() ? shipped_network(name).value() : read_model(name, warn_);
    return read_[name];
  }

 private:
  std::string model_;
  Warn warn_;
  std::map<std::string, Checkpoint> read_;
};

Merit screen(const FairSearch& search, const NamedRules& candidate, Checkpoint network, int round,
             const StudyDirectory& directory, const Resources& resources) {
  Measurer measurer{directory.games(),
                    candidate,
                    {{.seed = kScreeningSeed, .stages = {}}},
                    search.study.measure,
                    resources};
  measurer.networks.front().stages[1] = std::move(network);
  measurer.options.games = search.screen.games_in(round);
  const Conditions cell = screening_cell(search, round);
  const Merit merit(white_scores(measurer.cell(cell).samples));
  resources.observer.announce(fmt::format(
      "Round {}, {}: at {}, White scores {:.0f}%, and {:.0f}% of the games are drawn.", round + 1,
      candidate.name, describe(cell), 100 * merit.white_score, 100 * merit.drawn));
  return merit;
}

Json placing_json(const FairSearch& search, const Placing& placing) {
  const auto& [number, merit] = placing;
  const RulesCandidate& candidate = search.candidates[number];
  return {{"name", candidate.name},
          {"rules", describe(candidate.rules)},
          {"changes", candidate.changes},
          {"games", merit.games},
          {"white_score", merit.white_score},
          {"interval", merit.score_interval},
          {"drawn", merit.drawn},
          {"merit", merit.value},
          {"merit_interval", merit.interval}};
}

Json search_json(const FairSearch& search, const Selection& selection, const Json& study) {
  Json finalists;
  for (const Placing& placing : selection.finals) {
    finalists.push_back(placing_json(search, placing));
    finalists.back()["verdict"] = placing.merit.verdict(search.tolerance);
  }
  // The fewest changes among those shown to be fair, or else the one that their study puts first.
  const Json& fairest = study["variants"][study["fairness"]["order"][0].get<std::size_t>()];
  const Json best =
      *std::ranges::min_element(finalists.get_ref<Json::array_t&>(), {}, [&](const Json& one) {
        return std::pair(
            one["verdict"] == "fair" ? one["changes"].get<int>() : search.screen.changes + 1,
            one["name"] != fairest["name"]);
      });
  Json json = {{"format_version", 1},
               {"title", search.study.title},
               {"conclusion", nullptr},
               {"warnings", nullptr},
               {"rules", describe(search.candidates.front().rules)},
               {"candidates", search.candidates.size()},
               {"possible", search.possible},
               {"all_counted", search.all_counted},
               {"caveats", study["warnings"]},
               {"tolerance", search.tolerance},
               {"visits", search.study.measure.visits.back()},
               {"best", best},
               {"finalists", finalists},
               {"rounds", Json::array()}};
  for (const Json& variant : study["variants"]) {
    if (variant["name"] == best["name"]) json["warnings"] = variant["warnings"];
  }
  const auto& [rounds, finals] = selection;
  for (int number = 0; number < std::ssize(rounds); ++number) {
    const std::vector<Placing>& next =
        number + 1 < std::ssize(rounds) ? rounds[number + 1] : finals;
    Json round = {{"positions", search.screen.positions_in(number)},
                  {"visits", screening_cell(search, number).visits()}};
    for (const Placing& placing : rounds[number]) {
      round["candidates"].emplace_back(placing_json(search, placing))["went_on"] =
          std::ranges::count(next, placing.candidate, &Placing::candidate) > 0;
    }
    json["rounds"].push_back(round);
  }
  json["conclusion"] = render_lines("fair-conclusion.txt", json).front();
  return json;
}

}  // namespace

void announce_search(const FairSearch& search, const StudyDirectory& directory,
                     const Resources& resources) {
  directory.require_own_or_free(rule_sets_of(search));
  const Study& study = search.study;
  const ScreenOptions& screen = search.screen;
  const Pace pace(study.training.network, resources.device, resources.threads);
  const std::vector<std::size_t> sizes = round_sizes(search.candidates.size(), screen.finalists);
  std::int64_t positions = 0;
  double seconds = 0;
  for (int round = 0; round < std::ssize(sizes); ++round) {
    positions += static_cast<std::int64_t>(sizes[round]) * screen.positions_in(round);
    seconds += static_cast<double>(sizes[round]) *
               pace.seconds_for(screening_cell(search, round), screen.games_in(round));
  }
  if (!sizes.empty()) {
    resources.observer.announce(fmt::format(
        "Screening {}, in rounds of at most {}: {} training, and roughly {} of games.",
        counted(search.candidates.size(), "candidate"), fmt::join(sizes, ", "),
        positions > 0 ? fmt::format("up to {} of", counted(positions, "position")) : "no",
        duration_text(seconds)));
  }
  resources.observer.announce(
      fmt::format("The final study has at most {} rule sets, each with {} of {}.",
                  std::min<std::size_t>(screen.finalists + 1, search.candidates.size()),
                  counted(study.seeds, "network"), describe_budget(study.training)));
}

Json run_search(const FairSearch& search, StudyDirectory directory, const Resources& resources) {
  directory.create(rule_sets_of(search));
  const Claim claim = directory.claim();
  Json final_study;
  const auto measure_afresh = [&](std::span<const std::size_t> numbers) {
    Study study = search.study;
    study.title = "The finalists: " + study.title;
    for (const std::size_t number : numbers) study.variants.push_back(search.candidates[number]);
    announce_study(study, directory.finalists(), resources);
    const BalanceReport report = run_study(study, directory.finalists(), resources);
    final_study = report.json();
    std::vector<Merit> merits;
    merits.reserve(numbers.size());
    for (const Findings& variant : report.variants)
      merits.emplace_back(white_scores(variant.headline().samples));
    return merits;
  };
  UntrainedNetworks untrained(search.study, directory.warn());
  const Selection selection = select_fairest(
      search.candidates.size(), search.screen.finalists,
      [&](std::size_t number, int round) {
        const NamedRules& candidate = search.candidates[number];
        Checkpoint network = search.screen.positions > 0
                                 ? trained_for(search, candidate, round, directory, resources)
                                 : untrained.under(candidate.rules);
        return screen(search, candidate, std::move(network), round, directory, resources);
      },
      measure_afresh);

  Json json = search_json(search, selection, final_study);
  Json page = json;
  page["study"] = final_study;
  const Rules best = parse_description(json["best"]["rules"].get<std::string>());
  directory.publish(
      {{directory.json(), json_line(json) + "\n"},
       {directory.html(), render("fair.html", page)},
       {directory.best_rules(),
        fmt::format("# {}\n{}", json["conclusion"].get<std::string>(), to_toml(best))}});
  return json;
}

}  // namespace tablut
