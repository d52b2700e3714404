#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "training/config/run_setup.h"

namespace tablut {

/// One way to train.
struct Candidate {
  std::string name;  ///< Its assignments, or "base".
  RunConfig config;
  /// The model that it trains on from, and its name. Null for random weights.
  std::shared_ptr<const Checkpoint> start;
  std::string start_name;

  /// The seeds count up from the config's own.
  [[nodiscard]] RunConfig with_seed(int index) const;
  /// Named by the whole config and the start, so that other trials in `folder` use it again.
  [[nodiscard]] std::filesystem::path run_path(const std::filesystem::path& folder,
                                               int index) const;
};

/// The base, and then the base under each of `tries`. A try is `key=value` words, and a value with
/// commas stands for each of its parts in turn. Those that change nothing new are left out.
/// Throws InputError.
std::vector<Candidate> candidates_for(const RunRequest& base, std::span<const std::string> tries,
                                      const Warn& warn = ignore_warning);

}  // namespace tablut
