#include <fmt/ranges.h>

#include <map>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/shell_word.h"
#include "core/wording.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/slurm_flags.h"
#include "tools/cli/training/terminal_observer.h"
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
  std::optional<std::pair<int, int>> part;
  bool dry_run = false;
  RulesFlags rules;
  ComputeFlags compute;
  SlurmFlags slurm;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Measure Black against White, for one rule set or a study of several");
    app.footer(
        "Examples:\n  tablut balance --rules ashton --visits 16,64,256 --games 200 --out ashton\n"
        "  tablut balance study.toml --out study");
    CLI::Option* const study = app.add_option(
        "study", study_name,
        fmt::format("A study file, or one of {}", fmt::join(builtin_names("studies"), ", ")));
    declare_out_option(app, out);
    app.add_option("--games", measure_flags["games"], "Games in each cell; 200 by default")
        ->type_name("N");
    app.add_option("--visits", measure_flags["visits"], "For the network; 16,64,256 by default")
        ->type_name("N,...");
    app.add_option("--nodes", measure_flags["nodes"], "For alphabeta; 1000,10000 by default")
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
    study->excludes("--model", "--rules");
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
        fmt::print("{}Intervals are 95%. The full report is {}\n",
                   render("balance.txt", report.json()), directory.html().string());
      }
    };
    catch_interrupts();
    if (!study_name) {
      print(measure(directory, resources));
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

  [[nodiscard]] BalanceReport measure(const StudyDirectory& directory,
                                      const Resources& resources) const {
    TrainedNetwork network;
    if (names_a_run(model)) {
      network = TrainedNetwork::of_run(RunDirectory(model, warn), 0);
    } else if (!model.empty()) {
      network.stages[1] = read_model(model);
    }
    Rules wanted = model.empty() ? Rules() : network.stages.at(1).rules;
    if (rules.rules) wanted = load_rules(*rules.rules);
    MeasureOptions options;
    Settings settings;
    settings.section("rules");
    wanted.declare(settings);
    settings.section("measure");
    options.declare(settings);
    for (const std::string& assignment : assignments()) settings.assign(assignment);
    wanted = Variant(wanted).rules();

    if (model.empty()) network.stages[1] = shipped_for(wanted);
    return measure_network(wanted, network, model, options, directory, resources);
  }

  [[nodiscard]] Checkpoint shipped_for(const Rules& wanted) const {
    if (std::optional<Checkpoint> shipped = shipped_network(describe(wanted))) return *shipped;
    std::string flags = rules.rules ? " --rules " + shell_word(*rules.rules) : "";
    for (const std::string& change :
         differences(wanted, load_rules(rules.rules.value_or("brainking"))))
      flags += " --set " + shell_word("rules." + change);
    throw InputError(
        "no network ships for {}. Train one, and then add --model runs/mine: tablut run --config "
        "cpu{} --dir runs/mine",
        describe(wanted), flags);
  }
};

}  // namespace

void declare_balance(CLI::App& app) { attach<Balance>(app); }

}  // namespace tablut
