#include "tools/experiments/balance/work.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "core/base/counted.h"
#include "core/base/json.h"
#include "core/base/publish.h"
#include "tools/experiments/balance/pace.h"
#include "tools/experiments/balance/report_data.h"
#include "tools/experiments/balance/report_page.h"
#include "tools/experiments/balance/summary_chart.h"
#include "tools/experiments/balance/wording.h"
#include "training/data/run_origin.h"

namespace tablut {
namespace {

using GamesLeft = std::vector<std::pair<Pairing, int>>;

/// While any of the fixed games are left, so are all the odds.
double seconds_of_play(const Pace& pace, const GamesLeft& left, const MeasureOptions& options) {
  if (left.empty()) return 0;
  double seconds = 0;
  for (const auto& [pairing, games] : left) seconds += pace.seconds_for(pairing, games);
  for (const Pairing& rung : odds_ladder(options, Side::kWhite))
    seconds += pace.seconds_for(rung, options.games);
  return seconds;
}

GamesLeft all_games(const MeasureOptions& options) {
  GamesLeft games;
  for (const Pairing& pairing : fixed_pairings(options, kEarlierShares))
    games.emplace_back(pairing, options.games);
  return games;
}

std::string describe_networks(const Study& study) {
  const bool fresh = study.from.name == StartingPoint::kNothing;
  const bool nearest = study.from.name == StartingPoint::kShipped;
  std::string text = fmt::format(
      "Each variant has {} of its own, of {}, each trained from {} by self-play for {}",
      counted(study.seeds, "network"), describe(study.training.network),
      nearest ? "the nearest shipped network" : study.from.name, describe_budget(study.training));
  if (study.max_positions > 0) {
    text += fmt::format(", doubled within {} until the trend over training settled",
                        counted(study.max_positions, "position"));
  }
  const char* const caveat =
      " Networks with one ancestor may share its blind spots, which the intervals do not cover.";
  return text + "." + (fresh ? "" : caveat);
}

void write_balance_report(const StudyDirectory& directory, const BalanceReport& report) {
  publish_text(directory.html(), report_page(report), Existing::kReplace);
  publish_text(directory.json(), json_line(report_json(report)) + "\n", Existing::kReplace);
  publish_text(directory.csv(), games_csv(report), Existing::kReplace);
  publish_text(directory.chart(), summary_chart(report.variants), Existing::kReplace);
}

}  // namespace

BalanceWork::BalanceWork(StudyDirectory directory, Device device, int threads, Onlooker& onlooker)
    : directory_(std::move(directory)), device_(device), threads_(threads), onlooker_(onlooker) {}

CellWatcher BalanceWork::watcher_of(const NamedRules& variant, int games) const {
  return [this, &variant, games](const Pairing& pairing, int done) {
    return onlooker_.keep_going([&] {
      return fmt::format("{}; {}: {} of {}", variant.name, describe(pairing), done,
                         counted(games, "game"));
    });
  };
}

Findings BalanceWork::findings_of(const NamedRules& variant, const Measurer& measurer,
                                  const MeasureOptions& options) const {
  std::optional<std::vector<Cell>> cells =
      measurer.measure(device_, threads_, watcher_of(variant, options.games));
  onlooker_.throw_if_stopped();
  return {variant, std::move(cells).value(), options};
}

Cell BalanceWork::play(const NamedRules& variant, std::vector<Subject> subjects,
                       const MeasureOptions& options, const Pairing& pairing) const {
  std::optional<Cell> cell =
      Measurer(directory_, variant.rules, std::move(subjects), options)
          .play_cell(pairing, device_, threads_, watcher_of(variant, options.games));
  onlooker_.throw_if_stopped();
  return std::move(cell).value();
}

BalanceReport BalanceWork::measure(const Rules& rules, Subject subject, const std::string& model,
                                   const MeasureOptions& options) const {
  const Checkpoint& network = subject.stages.back().checkpoint;
  std::string networks =
      fmt::format("Played by {}: {}.", model.empty() ? "the shipped network" : model,
                  describe(network.weights));
  if (network.rules != rules) {
    const std::string warning =
        fmt::format("was trained for {}, not for {}", describe(network.rules), describe(rules));
    directory_.warn()(model + " " + warning);
    networks += fmt::format(" It {}, which can skew every figure.", warning);
  }
  directory_.require_own_or_free();
  directory_.require_no_study();
  directory_.create();
  const Claim claim = directory_.claim();
  const Pace pace(network.weights.architecture, device_, threads_);
  const Measurer measurer(directory_, rules, {std::move(subject)}, options);
  onlooker_.announce(
      fmt::format("Measuring {}: roughly {} of games.", describe(rules),
                  duration_text(seconds_of_play(pace, measurer.games_left(), options))));
  BalanceReport report{.title = "The balance of " + describe(rules),
                       .networks = networks,
                       .options = options,
                       .variants = {findings_of({describe(rules), rules}, measurer, options)}};
  write_balance_report(directory_, report);
  return report;
}

StudyTrainer BalanceWork::trainer_of(const Study& study) const {
  return {study, directory_, device_, threads_, onlooker_};
}

std::vector<Subject> BalanceWork::subjects_of(const Study& study, const Rules& rules) const {
  std::vector<Subject> subjects;
  for (int seed = 1; seed <= study.seeds; ++seed)
    subjects.push_back(subject_of(directory_.run(rules, seed), seed));
  return subjects;
}

void BalanceWork::announce(const Study& study) const {
  directory_.require_own_or_free();
  const StudyTrainer trainer = trainer_of(study);
  const Pace pace(study.training.network, device_, threads_);
  double training = 0;
  double games = 0;
  for (const auto& [name, rules] : study.variants) {
    double left = 0;
    for (int seed = 1; seed <= study.seeds; ++seed) left += trainer.share_left(rules, seed);
    training += left;
    games += seconds_of_play(
        pace,
        left > 0
            ? all_games(study.measure)
            : Measurer(directory_, rules, subjects_of(study, rules), study.measure).games_left(),
        study.measure);
  }
  const auto positions = static_cast<double>(study.training.positions);
  std::string line = fmt::format(
      "Variants: {}. Seeds: {}. Left to do, on {} with {}: {} of training, and roughly {} of "
      "games.",
      study.variants.size(), study.seeds, device_.name(), counted(threads_, "thread"),
      positions > 0 ? counted(std::llround(training * positions), "position")
                    : duration_text(training * 60 * study.training.minutes),
      duration_text(games));
  if (study.max_positions > 0) line += " That leaves out any training on until a trend settles.";
  if (study.challenger_positions > 0)
    line +=
        fmt::format(" Each challenger adds {}.", counted(study.challenger_positions, "position"));
  for (const std::string& note : study.notes) directory_.warn()(note);
  onlooker_.announce(line);
}

void BalanceWork::train_part(const Study& study, int part, int parts) const {
  directory_.create();
  const StudyTrainer trainer = trainer_of(study);
  int number = 0;
  for (const NamedRules& variant : study.variants) {
    for (int seed = 1; seed <= study.seeds; ++seed) {
      if (number++ % parts == part - 1) trainer.train(variant, seed, trainer.budget(variant.rules));
    }
  }
}

std::int64_t BalanceWork::train_until_settled(const Study& study, const NamedRules& variant) const {
  // Only the cells of the trend, whose games the whole measure then uses again.
  MeasureOptions options = study.measure;
  options.visits = {options.middle_visits()};
  options.nodes = {};
  options.odds = false;
  const auto has_settled = [&] {
    const Measurer measurer(directory_, variant.rules, subjects_of(study, variant.rules), options);
    return findings_of(variant, measurer, options).trend(Purpose::kTraining).settled() == true;
  };
  const StudyTrainer trainer = trainer_of(study);
  for (std::int64_t positions = trainer.budget(variant.rules);;) {
    for (int seed = 1; seed <= study.seeds; ++seed) trainer.train(variant, seed, positions);
    const std::optional<std::int64_t> more = study.budget_after(positions);
    if (!more || has_settled()) return positions;
    positions = *more;
  }
}

void BalanceWork::add_challenge(const Study& study, Findings& findings) const {
  const Side side = opponent(favourite_in(findings.headline()));
  std::vector<Subject> subjects = subjects_of(study, findings.rules);
  for (Subject& subject : subjects)
    subject.challenger = trainer_of(study).train_challenger(findings, subject, side);
  const int visits = findings.middle_visits;
  findings.cells.push_back(play(findings, std::move(subjects), study.measure,
                                {Purpose::kChallenge, visits, visits, 1, side}));
  std::ranges::stable_sort(findings.cells, {}, &Cell::purpose);
}

BalanceReport BalanceWork::run(const Study& study) const {
  directory_.create();
  const Claim claim = directory_.claim();
  BalanceReport report{.title = study.title,
                       .networks = describe_networks(study),
                       .options = study.measure,
                       .variants = {},
                       .planned_variants = study.variants.size(),
                       .notes = study.notes};
  // An earlier report may have more in it than an unfinished one.
  const bool has_report = std::filesystem::exists(directory_.json());
  if (has_report)
    onlooker_.announce(
        fmt::format("Until this ends, {} is an earlier report.", directory_.html().string()));
  for (const NamedRules& variant : study.variants) {
    const std::int64_t positions = train_until_settled(study, variant);
    onlooker_.announce(fmt::format("Measuring {}, variant {} of {}.", variant.name,
                                   report.variants.size() + 1, study.variants.size()));
    const Measurer measurer(directory_, variant.rules, subjects_of(study, variant.rules),
                            study.measure);
    Findings& findings =
        report.variants.emplace_back(findings_of(variant, measurer, study.measure));
    findings.positions = positions;
    for (int seed = 1; seed <= study.seeds; ++seed) {
      const RunDirectory run = directory_.run(variant.rules, seed);
      findings.runs.push_back(run.root().filename());
      if (const auto from = read_origin(run).value_or(RunOrigin()).from)
        findings.began_from.insert(*from);
    }
    if (study.challenger_positions > 0) add_challenge(study, findings);
    if (!has_report) write_balance_report(directory_, report);
  }
  if (has_report) write_balance_report(directory_, report);
  return report;
}

}  // namespace tablut
