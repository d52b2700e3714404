#pragma once

#include <optional>
#include <string>

#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "training/config/run_setup.h"

// The groups of options that the training commands share.
namespace tablut {

/// How much to train.
struct BudgetFlags {
  std::optional<std::string> minutes;
  std::optional<std::string> positions;

  void declare(CLI::App& app);
  [[nodiscard]] bool given() const { return minutes || positions; }
  void add_to(RunRequest& request) const;
};

/// For the three commands that work in a run directory.
struct RunFlags {
  std::string path;
  std::optional<std::string> config;
  std::optional<std::string> from;
  BudgetFlags budget;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  /// Only a command that `creates` runs can be given a config, or a model to start from.
  void declare(CLI::App& app, bool creates);
  [[nodiscard]] RunDirectory directory() const;
  [[nodiscard]] RunRequest request() const;
  /// Opens or creates the run, and says what differs from the last time. Any distilling is done
  /// on `device`.
  [[nodiscard]] RunConfig open(Device device) const;
};

/// For a study or a search.
CLI::Option* declare_out_option(CLI::App& app, std::string& out);

/// The assignments that these flags stand for.
RunRequest run_request(const RulesFlags& rules, const ComputeFlags& compute);

}  // namespace tablut
