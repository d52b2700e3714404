#include "tools/experiments/balance/schedule.h"

#include <cmath>
#include <utility>

#include "core/base/counted.h"
#include "tools/experiments/balance/handicaps.h"
#include "tools/experiments/balance/pace.h"
#include "tools/experiments/balance/study_trainer.h"
#include "tools/experiments/balance/winning_plans.h"
#include "tools/report/render.h"
#include "training/data/run_origin.h"

namespace tablut {
namespace {

std::string describe_networks(const Study& study) {
  const bool fresh = study.from.name == StartingPoint::kNothing;
  const bool shipped = study.from.name == StartingPoint::kShipped;
  std::string text = fmt::format(
      "Each variant has {} of its own, of {}, each trained from {} by self-play for {}",
      counted(study.seeds, "network"), describe(study.training.network),
      shipped ? "the shipped network" : study.from.name, describe_budget(study.training));
  if (study.max_positions > 0) {
    text += fmt::format(", doubled within {} until the trend over training settled",
                        counted(study.max_positions, "position"));
  }
  const char* const caveat =
      " Networks with one ancestor may share its blind spots, which the intervals do not cover.";
  return text + "." + (fresh ? "" : caveat);
}

/// For the variant's networks, which are trained on to `positions` if they fall short.
Measurer trained_to(std::int64_t positions, const StudyTrainer& trainer, const NamedRules& variant,
                    const Resources& resources) {
  Measurer measurer{trainer.directory.games(), variant, {}, trainer.study.measure, resources};
  for (int seed = 1; seed <= trainer.study.seeds; ++seed) {
    measurer.networks.push_back(
        TrainedNetwork::of_run(trainer.train(variant, seed, positions, resources), seed));
  }
  return measurer;
}

/// Plays only the cells of the trend, whose games the whole measure then uses again.
bool has_settled(Measurer measurer) {
  measurer.options.visits = {measurer.options.middle_visits()};
  measurer.options.nodes = {};
  measurer.options.odds = false;
  return measurer.measure().settled(Purpose::kTraining) == true;
}

/// A copy of each network learns to play the losing side against it, and then does.
void add_challenge(const StudyTrainer& trainer, Measurer& measurer, Findings& findings) {
  const Side side = opponent(findings.headline().leader());
  const bool white = side == Side::kWhite;
  for (auto& [seed, stages, challenger] : measurer.networks) {
    RunConfig config = trainer.study.run_config(findings.rules, seed);
    config.positions = trainer.study.challenger_positions;
    config.self_play.side = white ? SelfPlayOptions::Sides::kWhite : SelfPlayOptions::Sides::kBlack;
    // It is judged from the rules' own start, so that is where it must look for a plan.
    config.starts.usual_share = std::max(config.starts.usual_share, 0.5);
    challenger =
        trainer.train_on(stages.at(1), config, white ? "white" : "black",
                         fmt::format("Training a challenger for {} in {}, seed {} of {}.",
                                     name_of(side), findings.name, seed, trainer.study.seeds),
                         measurer.resources);
  }
  const int visits = findings.middle_visits;
  measurer.add_cell({Purpose::kChallenge, visits, visits, 1, side}, findings);
}

Findings study_variant(const StudyTrainer& trainer, const NamedRules& variant, std::size_t number,
                       const Resources& resources) {
  const Study& study = trainer.study;
  std::int64_t positions = trainer.budget(variant);
  while (const std::optional<std::int64_t> more = study.budget_after(positions)) {
    if (has_settled(trained_to(positions, trainer, variant, resources))) break;
    positions = *more;
  }
  Measurer measurer = trained_to(positions, trainer, variant, resources);
  resources.observer.announce(
      fmt::format("Measuring {}, variant {} of {}.", variant.name, number, study.variants.size()));
  Findings findings = measurer.measure();
  explain(findings, measurer);
  findings.positions = positions;
  for (int seed = 1; seed <= study.seeds; ++seed) {
    const RunDirectory run = trainer.job(variant, seed).run;
    findings.runs.push_back(run.root().filename());
    if (const auto from = read_origin(run).value_or(RunOrigin()).from)
      findings.began_from.insert(*from);
  }
  if (study.challenger_positions > 0) add_challenge(trainer, measurer, findings);
  return findings;
}

}  // namespace

void publish_report(StudyDirectory& directory, const BalanceReport& report) {
  const Json json = report.json();
  directory.publish({{directory.json(), json_line(json) + "\n"},
                     {directory.html(), render("balance.html", json)},
                     {directory.chart(), render("summary.svg", json)},
                     {directory.csv(), report.csv()}});
}

void explain(Findings& findings, const Measurer& measurer, std::span<const Move> opening) {
  findings.plans = winning_plans(measurer, findings.headline(), opening);
  if (measurer.options.handicaps)
    findings.handicaps = handicaps_json(measurer, findings.headline());
}

void announce_study(const Study& study, const StudyDirectory& directory,
                    const Resources& resources) {
  directory.require_own_or_free(study.variants);
  const StudyTrainer trainer{study, directory};
  const Pace pace(study.training.network, resources.device, resources.threads);
  const bool by_positions = study.training.positions > 0;
  double training = 0;  // In positions, or else in seconds.
  double games = 0;
  for (const NamedRules& variant : study.variants) {
    const std::int64_t budget = trainer.budget(variant);
    double left = 0;
    for (int seed = 1; seed <= study.seeds; ++seed) {
      const TrainingJob job = trainer.job(variant, seed);
      const auto own = static_cast<double>(job.config.positions);
      left += by_positions ? static_cast<double>(budget) - own + job.share_left() * own
                           : job.share_left() * 60 * job.config.minutes;
    }
    training += left;
    games +=
        seconds_of_play(pace,
                        left > 0 ? fixed_cells(study.measure, kEarlierShares)
                                 : trained_to(budget, trainer, variant, resources).cells_left(),
                        study.measure);
  }
  std::string line = fmt::format(
      "Variants: {}. Seeds: {}. Left to do, on {} with {}: {} of training, and roughly {} of "
      "games.",
      study.variants.size(), study.seeds, resources.device.name(),
      counted(resources.threads, "thread"),
      by_positions ? counted(std::llround(training), "position") : duration_text(training),
      duration_text(games));
  if (study.max_positions > 0) line += " That leaves out any training on until a trend settles.";
  if (study.challenger_positions > 0)
    line += " Each challenger adds " + counted(study.challenger_positions, "position") + ".";
  for (const std::string& note : study.notes) directory.warn()(note);
  resources.observer.announce(line);
}

BalanceReport run_study(const Study& study, StudyDirectory directory, const Resources& resources) {
  directory.create(study.variants);
  const Claim claim = directory.claim();
  const StudyTrainer trainer{study, directory};
  BalanceReport report{study.title, describe_networks(study), study.measure,
                       {},          study.variants.size(),    study.notes};
  // An earlier report may have more in it than an unfinished one.
  const bool has_report = std::filesystem::exists(directory.json());
  if (has_report) {
    resources.observer.announce(
        fmt::format("Until this ends, {} is an earlier report.", directory.html().string()));
  }
  for (const NamedRules& variant : study.variants) {
    report.variants.push_back(
        study_variant(trainer, variant, report.variants.size() + 1, resources));
    if (!has_report || report.variants.size() == study.variants.size())
      publish_report(directory, report);
  }
  return report;
}

void train_part(const Study& study, int part, int parts, const StudyDirectory& directory,
                const Resources& resources) {
  directory.create(study.variants);
  const StudyTrainer trainer{study, directory};
  int number = 0;
  for (const NamedRules& variant : study.variants) {
    for (int seed = 1; seed <= study.seeds; ++seed) {
      if (number++ % parts == part - 1)
        std::ignore = trainer.train(variant, seed, trainer.budget(variant), resources);
    }
  }
}

}  // namespace tablut
