#include "tools/experiments/fair/search_work.h"

#include <fmt/ranges.h>

#include <utility>

#include "core/base/counted.h"
#include "core/base/publish.h"
#include "tools/experiments/balance/pace.h"
#include "tools/experiments/balance/wording.h"
#include "tools/experiments/balance/work.h"
#include "tools/experiments/fair/search_data.h"
#include "tools/experiments/fair/search_page.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

/// A study's seeds begin at 1, so the finalists' are all new.
constexpr int kScreeningSeed = 0;

Study screening_study(const FairSearch& search) {
  Study study = search.study;
  study.training.positions = search.screen.positions;
  study.max_positions = 0;
  return study;
}

Pairing screening_pairing(const ScreenOptions& screen) {
  return {Purpose::kStrength, screen.visits, screen.visits};
}

Standing standing_in(const Cell& cell, const Rules& rules) {
  return Standing(trials_of(Variant(rules), cell.samples));
}

/// Each round has a run of its own, so whatever an earlier round was judged by stays as it was, and
/// a search resumes by going through its steps again.
class SelfPlayGround final : public TestingGround {
 public:
  SelfPlayGround(const FairSearch& search, const StudyDirectory& directory, Device device,
                 int threads, Onlooker& onlooker)
      : search_(search),
        directory_(directory),
        onlooker_(onlooker),
        screening_(screening_study(search)),
        trainer_(screening_, directory, device, threads, onlooker),
        rounds_(directory, device, threads, onlooker),
        finals_(directory.final_study(), device, threads, onlooker) {}

  Standing screen(std::size_t number, int round) override {
    const RulesCandidate& candidate = search_.candidates[number];
    MeasureOptions options = screening_.measure;
    options.games = search_.screen.games_in(round);
    const Cell cell =
        rounds_.play(candidate, {{kScreeningSeed, {{1, network_after(candidate, round)}}}}, options,
                     screening_pairing(search_.screen));
    const Standing standing = standing_in(cell, candidate.rules);
    onlooker_.announce(fmt::format("Round {}, {}: White scores {}, with {} drawn.", round + 1,
                                   candidate.name, percent(standing.white_score),
                                   percent(standing.drawn)));
    return standing;
  }

  std::vector<Standing> measure_afresh(std::span<const std::size_t> numbers) override {
    Study study = search_.study;
    study.title = "The finalists: " + study.title;
    for (const std::size_t number : numbers) study.variants.push_back(search_.candidates[number]);
    finals_.announce(study);
    final_report_ = finals_.run(study);
    std::vector<Standing> standings;
    standings.reserve(final_report_.variants.size());
    for (const Findings& variant : final_report_.variants)
      standings.push_back(standing_in(variant.headline(), variant.rules));
    return standings;
  }

  [[nodiscard]] const BalanceReport& final_report() const { return final_report_; }

 private:
  [[nodiscard]] Checkpoint network_after(const RulesCandidate& candidate, int round) const {
    trainer_.train(candidate, kScreeningSeed, search_.screen.positions);
    const RunDirectory first = directory_.run(candidate.rules, kScreeningSeed);
    first.keep_only_end_checkpoints();
    Checkpoint network = read_latest_checkpoint(first);
    for (int later = 1; later <= round; ++later) {
      RunConfig config = screening_.run_config(candidate.rules, kScreeningSeed);
      config.positions = search_.screen.positions_in(later);
      network = trainer_.train_sequel(network, config, fmt::format("round-{}", later + 1),
                                      fmt::format("Training {} further.", candidate.name));
    }
    return network;
  }

  const FairSearch& search_;
  const StudyDirectory& directory_;
  Onlooker& onlooker_;
  Study screening_;
  StudyTrainer trainer_;
  BalanceWork rounds_;
  BalanceWork finals_;
  BalanceReport final_report_;
};

}  // namespace

void announce_search(const FairSearch& search, const StudyDirectory& directory, Device device,
                     int threads, Onlooker& onlooker) {
  directory.require_own_or_free();
  const Study& study = search.study;
  const ScreenOptions& screen = search.screen;
  const Pace pace(study.training.network, device, threads);
  const std::vector<std::size_t> sizes = round_sizes(search.candidates.size(), screen.finalists);
  std::int64_t positions = 0;
  int games = 0;
  for (int round = 0; round < std::ssize(sizes); ++round) {
    positions += static_cast<std::int64_t>(sizes[round]) * screen.positions_in(round);
    games += static_cast<int>(sizes[round]) * screen.games_in(round);
  }
  if (!sizes.empty()) {
    onlooker.announce(fmt::format(
        "Screening {}, in rounds of at most {}: up to {} of training in all, and roughly {} of "
        "games.",
        counted(search.candidates.size(), "candidate"), fmt::join(sizes, ", "),
        counted(positions, "position"),
        duration_text(pace.seconds_for(screening_pairing(screen), games))));
  }
  onlooker.announce(
      fmt::format("The final study has at most {} rule sets, each with {} of {}.",
                  std::min<std::size_t>(screen.finalists + 1, search.candidates.size()),
                  counted(study.seeds, "network"), describe_budget(study.training)));
}

SearchReport run_search(const FairSearch& search, const StudyDirectory& directory, Device device,
                        int threads, Onlooker& onlooker) {
  directory.create();
  const Claim claim = directory.claim();
  SelfPlayGround ground(search, directory, device, threads, onlooker);
  Selection selection = select_fairest(search.candidates.size(), search.screen.finalists, ground);
  SearchReport report{
      .search = search, .selection = std::move(selection), .finals = ground.final_report()};
  publish_text(directory.html(), search_page(report), Existing::kReplace);
  publish_text(directory.json(), json_line(search_json(report)) + "\n", Existing::kReplace);
  publish_text(directory.best_rules(), best_rules_file(report), Existing::kReplace);
  return report;
}

}  // namespace tablut
