#pragma once

#include <cstdint>
#include <string>

#include "tools/analysis/analyzer.h"
#include "tools/cli/flags.h"
#include "tools/cli/model.h"
#include "tools/protocols/game_engine.h"

namespace tablut {

struct EffortFlags {
  int visits = 0;
  int movetime_ms = 0;
  std::uint32_t usual_visits = Effort().visits;

  void declare(CLI::App& app);
  [[nodiscard]] Effort resolve() const { return effort_of(visits, movetime_ms, usual_visits); }
};

void declare_memory_option(CLI::App& app, AnalyzerOptions& options);

/// All that it takes to make an analyzer.
struct AnalyzerFlags {
  std::string model;
  RulesFlags rules;
  ComputeFlags compute;
  AnalyzerOptions options;

  void declare(CLI::App& app);
};

/// The rules, the network and the analyzer that the flags ask for.
class Workbench {
 public:
  /// `stated_rules` are a game file's. They yield to --rules, and the model's yield to them.
  Workbench(const AnalyzerFlags& flags, const std::optional<Rules>& stated_rules);

  [[nodiscard]] const Variant& variant() const { return variant_; }
  /// Made at the first call, so that bad input is named before any warning about the network.
  Analyzer& analyzer();

 private:
  const AnalyzerFlags& flags_;
  Model model_;
  Variant variant_;
  std::optional<Analyzer> analyzer_;
};

/// The rules are chosen as a Workbench's are.
GameEngine make_game_engine(const AnalyzerFlags& flags, const std::optional<Rules>& stated_rules);

}  // namespace tablut
