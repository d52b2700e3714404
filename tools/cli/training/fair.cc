#include <fmt/ranges.h>

#include "core/base/json.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/terminal_observer.h"
#include "tools/experiments/fair/schedule.h"
#include "tools/report/render.h"

namespace tablut {
namespace {

struct Fair {
  std::string search_name = "brainking";
  std::string out;
  std::optional<std::string> candidates;
  bool dry_run = false;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Search for the smallest change that makes a rule set fair");
    app.footer(
        "Examples:\n  tablut fair --rules ashton --out fair-ashton\n"
        "  tablut fair search.toml --out fair --dry-run");
    app.add_option("search", search_name, preset_help("searches") + ", the default");
    declare_out_option(app, out);
    app.add_option("--candidates", candidates, "The most to try; 1,000 by default")->type_name("N");
    app.add_flag("--dry-run", dry_run,
                 "Only check the search, and print its length and candidates");
    rules.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] std::vector<std::string> assignments() const {
    std::vector<std::string> all = rules.assignments;
    if (rules.rules) all.insert(all.begin(), "rules=" + *rules.rules);
    if (candidates) all.push_back("screen.candidates=" + *candidates);
    if (compute.seed) all.push_back(fmt::format("measure.seed={}", *compute.seed));
    return all;
  }

  void print_candidates(const FairSearch& search) const {
    std::vector<std::string> names;
    std::ranges::transform(search.candidates, std::back_inserter(names), &NamedRules::name);
    if (json) {
      print_json({{"candidates", names}});
    } else {
      fmt::print("{}\n", fmt::join(names, "\n"));
    }
  }

  void run() const {
    const StudyDirectory directory(out, warn, StudyDirectory::Kind::kSearch);
    const FairSearch search =
        load_search(search_name, assignments(),
                    directory.family().value_or(std::string(compute.usual_family())));
    TerminalObserver observer;
    catch_interrupts();
    const Resources resources{compute.device(), compute.threads, observer};
    announce_search(search, directory, resources);
    if (dry_run) {
      print_candidates(search);
      return;
    }
    const Json report = run_search(search, directory, resources);
    observer.clear();
    if (json) {
      print_json(report);
      return;
    }
    fmt::print("{}Intervals are 95%. The full report is {}, and the best rules are {}\n",
               render("fair.txt", report), directory.html().string(),
               directory.best_rules().string());
  }
};

}  // namespace

void declare_fair(CLI::App& app) { attach<Fair>(app); }

}  // namespace tablut
