#include "tools/cli/engine_flags.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "tools/cli/status_lines.h"

namespace tablut {

void EffortFlags::declare(CLI::App& app) {
  app.add_option("--visits", visits,
                 fmt::format("Visits for each position; {} by default", usual_visits))
      ->check(CLI::Range(1, kMaxVisits));
  app.add_option("--movetime", movetime_ms, "Milliseconds for each position")
      ->check(CLI::Range(1, kMaxMovetime));
}

void declare_memory_option(CLI::App& app, AnalyzerOptions& options) {
  app.add_option(
         "--memory", options.memory_mib,
         fmt::format("The most MiB that searching takes; {} by default", options.memory_mib))
      ->check(CLI::Range(AnalyzerOptions::kLeastMemoryMib, AnalyzerOptions::kMostMemoryMib));
}

void EngineFlags::declare(CLI::App& app, bool adds_to_book) {
  declare_model_option(app, model);
  book.declare(app, adds_to_book);
  rules.declare(app);
  compute.declare(app);
  declare_memory_option(app, options);
  app.add_option_function<std::vector<std::string>>(
         "--search",
         [this](const std::vector<std::string>& assignments) {
           for (const std::string& one : assignments) settings_of(options.search).assign(one);
         },
         "Change one of the search's constants, as in draw_score=0.25; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

EngineSetup EngineFlags::resolve(const std::optional<Rules>& own_rules) const {
  EngineSetup setup{.model = Model(model, warn), .device = compute.device(), .analyzer = options};
  setup.rules = rules.variant({own_rules, book.rules_or(setup.model.rules())}).rules();
  setup.analyzer.threads = compute.threads;
  setup.analyzer.book = book.shelf();
  return setup;
}

std::pair<EngineSetup, RecordedGame> EngineFlags::resolve(const GameFlags& game) const {
  EngineSetup setup = resolve(std::nullopt);
  RecordedGame record = game.record(rules.choice(book.rules_or(setup.model.rules())));
  setup.rules = record.rules.value();
  book.require(setup.rules);
  return {std::move(setup), std::move(record)};
}

Engine start_engine(const EngineSetup& setup) { return Engine(setup, warn, uninterrupted); }

}  // namespace tablut
