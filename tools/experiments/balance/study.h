#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/rules.h"
#include "tools/experiments/balance/measure_options.h"
#include "training/config/run_config.h"

namespace tablut {

struct NamedRules {
  std::string name;
  Rules rules;
};

inline constexpr std::size_t kMostVariants = 256;

/// What a study's networks begin from.
struct StartingPoint {
  static constexpr std::string_view kNothing = "nothing";
  static constexpr std::string_view kShipped = "shipped";

  /// One of those two, or a model as the study names it.
  std::string name{kNothing};
  /// Where that model is found.
  std::string model;
};

/// What a study file asks for, as `docs/studies.md` describes it.
struct Study {
  std::string title = "Tablut balance study";
  /// Each variant gets a network for each of the seeds from 1 to this.
  int seeds = 3;
  /// Its rules and seed mean nothing.
  RunConfig training;
  StartingPoint from;
  /// A variant's budget is doubled, within this, until its trend over training has settled.
  std::int64_t max_positions = 0;
  /// Each network's challenger is trained for so many. With 0 there is none.
  std::int64_t challenger_positions = 0;
  MeasureOptions measure;
  /// No two have the same name or the same rules.
  std::vector<NamedRules> variants;
  /// Sentences on what the file asked for and will not get.
  std::vector<std::string> notes;

  [[nodiscard]] RunConfig run_config(const Rules& rules, int seed) const;
  /// The budget to train on to, if `positions` were not enough and there is room for more.
  [[nodiscard]] std::optional<std::int64_t> budget_after(std::int64_t positions) const;
};

/// Reads a built-in study by its name, or a file, and then applies each `key=value`.
/// Throws InputError for any mistake that would otherwise show only in the work.
/// The usual family stands unless it chooses another.
Study load_study(const std::string& name_or_path, std::span<const std::string> assignments = {},
                 std::string_view usual_family = default_family(Device()));

}  // namespace tablut
