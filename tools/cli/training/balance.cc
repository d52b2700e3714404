#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/json.h"
#include "core/game_text.h"
#include "tools/cli/book_flags.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/slurm_flags.h"
#include "tools/cli/training/terminal_observer.h"
#include "tools/experiments/balance/quick_measure.h"
#include "tools/experiments/balance/schedule.h"
#include "tools/report/render.h"
#include "training/cluster/slurm.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

struct Balance {
  std::optional<std::string> study_name;
  std::string out;
  std::string model;
  /// Flags that stand for keys of `[measure]`.
  std::map<std::string, std::optional<std::string>> measure_flags;
  std::optional<double> minutes;
  std::vector<std::string> openings;
  std::optional<std::int64_t> train;
  BookFlag book;
  std::optional<std::pair<int, int>> part;
  bool dry_run = false;
  RulesFlags rules;
  ComputeFlags compute;
  SlurmFlags slurm;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Measure Black against White, for one rule set or a study of several");
    app.footer(
        "Examples:\n  tablut balance --rules \"ashton with king_armed=no\"\n"
        "  tablut balance --rules saami --moves e4-d4 --moves e3-h3 --out openings\n"
        "  tablut balance study.toml --out study");
    CLI::Option* const study = app.add_option(
        "study", study_name,
        fmt::format("A study file, or one of {}", fmt::join(builtin_names("studies"), ", ")));
    CLI::Option* const folder = declare_out_option(app, out)->required(false);
    study->needs(folder);
    app.add_option(
           "--minutes", minutes,
           "About how long two cores are to take; 1 by default, with no --games or --visits")
        ->check(CLI::Range(0.001, 1e5));
    app.add_option("--moves", openings, "An opening to measure; repeat it to compare several")
        ->type_name("MOVES")
        ->allow_extra_args(false);
    app.add_option("--train", train,
                   "First train three copies of the network on, for so many positions")
        ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 40))
        ->needs(folder)
        ->excludes("--minutes", "--moves");
    book.declare(app);
    app.add_option("--games", measure_flags["games"], "Games in each cell; with --visits, 200")
        ->type_name("N");
    app.add_option("--visits", measure_flags["visits"], "For the network; with --games, 16,64,256")
        ->type_name("N,...");
    app.add_option("--nodes", measure_flags["nodes"],
                   "For alphabeta; 1000, and with --games or --visits 10000 too")
        ->type_name("N,...|none");
    app.add_option("--max-plies", measure_flags["max_plies"], "The ply cap; 400 by default")
        ->type_name("N");
    app.add_option("--part", part, "Only train, and only the Kth of every N networks")
        ->type_name("K/N")
        ->delimiter('/')
        ->needs(study);
    app.add_flag("--dry-run", dry_run, "Only check the study, and print its length or its scripts")
        ->needs(study);
    declare_model_option(app, model);
    rules.declare(app);
    study->excludes("--model", "--rules", "--minutes", "--moves", "--train", "--book");
    compute.declare(app);
    slurm.declare(app, "Jobs to share the training; one for each network by default")
        ->needs(study)
        ->excludes("--part");
    declare_json_flag(app, json);
  }

  [[nodiscard]] std::vector<std::string> assignments() const {
    std::vector<std::string> all = rules.assignments;
    for (const auto& [key, value] : measure_flags) {
      if (value) all.push_back(fmt::format("measure.{}={}", key, *value));
    }
    if (compute.seed) all.push_back(fmt::format("measure.seed={}", *compute.seed));
    return all;
  }

  [[nodiscard]] Study study_for(const StudyDirectory& directory) const {
    if (train) return adapted_study();
    return load_study(*study_name, assignments(),
                      directory.family().value_or(std::string(compute.usual_family())));
  }

  void hand_to_slurm(const StudyDirectory& directory) const {
    const Study study = study_for(directory);
    directory.require_own_or_free(study.variants);
    std::vector<std::string> arguments = compute.arguments();
    for (const std::string& assignment : assignments()) arguments.push_back("--set=" + assignment);
    arguments.push_back("--set=network.family=" + study.training.network.family);
    arguments.push_back(*study_name);
    // Slurm's usual limit on an array.
    constexpr int kMostParts = 1000;
    const int parts = std::min(slurm.workers.value_or(kMostParts),
                               static_cast<int>(study.variants.size()) * study.seeds);
    const SlurmOptions options = slurm.resolve(study.training.slurm);
    const JobPlan plan = plan_study_jobs(out, parts, options, arguments);
    if (dry_run) {
      print_scripts(plan, options, json);
      return;
    }
    require_no_jobs(out);
    directory.create(study.variants);
    submit_and_tell(plan, options, json);
  }

  void run() const {
    const StudyDirectory directory(out, warn);
    if (slurm.wanted) {
      hand_to_slurm(directory);
      return;
    }
    TerminalObserver observer;
    const Resources resources{compute.device(), compute.threads, observer};
    const auto print = [&](const BalanceReport& report) {
      observer.clear();
      if (json) {
        print_json(report.json());
      } else {
        fmt::print("{}Intervals are 95%. {}\n", render("balance.txt", report.json()),
                   out.empty() ? "With --out, a report also has charts and the model games."
                               : "The full report is " + directory.html().string());
      }
    };
    catch_interrupts();
    if (!study_name && !train) {
      print(measure(resources));
      return;
    }
    const Study study = study_for(directory);
    if (part && (part->first < 1 || part->first > part->second))
      throw InputError("--part {}/{}: K must be from 1 to N", part->first, part->second);
    announce_study(study, directory, resources);
    if (!dry_run && !part) {
      print(run_study(study, directory, resources));
      return;
    }
    if (!dry_run) train_part(study, part->first, part->second, directory, resources);
    std::vector<std::string> names;
    std::ranges::transform(study.variants, std::back_inserter(names), &NamedRules::name);
    if (json) {
      print_json({{"variants", names}, {"seeds", study.seeds}});
    } else if (dry_run) {
      fmt::print("{}\n", fmt::join(names, "\n"));
    }
  }

  [[nodiscard]] bool sets_its_own_size() const {
    return std::ranges::any_of(assignments(), [](const std::string& assignment) {
      return assignment.starts_with("measure.games") || assignment.starts_with("measure.visits");
    });
  }

  /// `keys` are among the command's assignments.
  [[nodiscard]] QuickMeasure quick_measure(const std::vector<std::string>& keys) const {
    QuickMeasure quick;
    quick.model = model;
    if (names_a_run(model)) {
      quick.network = TrainedNetwork::of_run(RunDirectory(model, warn), 0);
    } else if (!model.empty()) {
      quick.network.stages[1] = read_model(model);
    }
    if (!model.empty()) quick.rules = quick.network.stages.at(1).rules;
    if (rules.rules) quick.rules = load_rules(*rules.rules);
    if (!sets_its_own_size()) {
      quick.minutes = minutes.value_or(1);
      quick.options.nodes = {1000};
      quick.options.odds = false;
      quick.options.handicaps = openings.empty();
    } else if (minutes) {
      throw InputError("--minutes chooses the games and the visits, so give it or them");
    }
    Settings settings;
    settings.section("rules");
    quick.rules.declare(settings);
    settings.section("measure");
    quick.options.declare(settings);
    for (const std::string& assignment : keys) settings.assign(assignment);
    quick.rules = Variant(quick.rules).rules();
    if (model.empty()) {
      quick.model = shipped_for(quick.rules);
      quick.network.stages[1] = shipped_network(quick.model).value();
    }
    for (const std::string& opening : openings)
      quick.openings.push_back(naming_source("--moves", [&] { return parse_moves(opening); }));
    return quick;
  }

  [[nodiscard]] BalanceReport measure(const Resources& resources) const {
    QuickMeasure quick = quick_measure(assignments());
    const std::shared_ptr<const Bookshelf> shelf = book.shelf();
    quick.book = shelf.get();
    if (!out.empty()) quick.directory.emplace(out, warn);
    return measure_network(std::move(quick), warn, resources);
  }

  /// Copies of the quick measure's network go on learning, at their own size.
  [[nodiscard]] Study adapted_study() const {
    std::vector<std::string> keys = assignments();
    const auto others = std::ranges::stable_partition(
        keys, [](const std::string& key) { return key.starts_with("rules."); });
    const QuickMeasure quick = quick_measure({keys.begin(), others.begin()});
    const Architecture& shape = quick.network.stages.at(1).weights.architecture;
    std::vector<std::string> own{"from=" + (model.empty() ? "shipped" : model),
                                 fmt::format("positions={}", train.value()),
                                 "network.family=" + shape.family};
    for (const auto& [key, size] : shape.sizes)
      own.push_back(fmt::format("network.{}={}", key, size));
    own.insert(own.end(), others.begin(), others.end());
    Study study = load_study("adapted", own);
    study.variants = {{describe(quick.rules), quick.rules}};
    return study;
  }
};

}  // namespace

void declare_balance(CLI::App& app) { attach<Balance>(app); }

}  // namespace tablut
