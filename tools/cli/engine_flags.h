#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "tools/cli/book_flags.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/engine/engine.h"

namespace tablut {

struct EffortFlags {
  int visits = 0;
  int movetime_ms = 0;
  std::uint32_t usual_visits = Effort().visits;

  void declare(CLI::App& app);
  [[nodiscard]] Effort resolve() const { return effort_of(visits, movetime_ms, usual_visits); }
};

void declare_memory_option(CLI::App& app, AnalyzerOptions& options);

/// All that it takes to make an engine.
struct EngineFlags {
  std::string model;
  RulesFlags rules;
  ComputeFlags compute;
  AnalyzerOptions options;
  BookFlag book;

  void declare(CLI::App& app, bool adds_to_book = false);
  /// The command's `own_rules` yield to --rules, and the book's and the model's yield to them.
  [[nodiscard]] EngineSetup resolve(const std::optional<Rules>& own_rules) const;
  /// A game's record, and the setup for its rules.
  [[nodiscard]] std::pair<EngineSetup, RecordedGame> resolve(const GameFlags& game) const;
};

/// It warns on standard error, and Ctrl-C ends its searches. Read any game first, so that bad input
/// is named before a warning about the network.
Engine start_engine(const EngineSetup& setup);

}  // namespace tablut
