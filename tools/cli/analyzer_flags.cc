#include "tools/cli/analyzer_flags.h"

#include <fmt/format.h>

#include "core/limits.h"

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

void AnalyzerFlags::declare(CLI::App& app) {
  declare_model_option(app, model);
  rules.declare(app);
  compute.declare(app);
  declare_memory_option(app, options);
}

Workbench::Workbench(const AnalyzerFlags& flags, const std::optional<Rules>& stated_rules)
    : flags_(flags),
      model_(flags.model, flags.rules.resolve(stated_rules.value_or(Rules()))),
      variant_(flags.rules.resolve(stated_rules.value_or(model_.rules()))) {}

Analyzer& Workbench::analyzer() {
  if (!analyzer_) {
    AnalyzerOptions options = flags_.options;
    options.threads = flags_.compute.threads;
    analyzer_.emplace(model_.evaluator(variant_, flags_.compute.device(), options.threads),
                      options);
  }
  return *analyzer_;
}

GameEngine make_game_engine(const AnalyzerFlags& flags, const std::optional<Rules>& stated_rules) {
  EngineSetup setup{.rules = Workbench(flags, stated_rules).variant().rules(),
                    .model = flags.model,
                    .analyzer = flags.options};
  setup.analyzer.threads = flags.compute.threads;
  return {setup,
          [device = flags.compute.device()](const EngineSetup& wanted, const Variant& variant) {
            return Model(wanted.model, variant.rules())
                .evaluator(variant, device, wanted.analyzer.threads);
          },
          [] { return !interrupted(); }};
}

}  // namespace tablut
