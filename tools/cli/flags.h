#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/game.h"
#include "core/rules.h"
#include "models/interface/device.h"
#include "tools/cli/program.h"
#include "tools/records/record.h"
#include "training/run_setup.h"

// The groups of options that several commands share.
namespace tablut {

struct RulesFlags {
  std::optional<std::string> rules;
  std::vector<std::string> assignments;

  void declare(CLI::App& app);
  /// `fallback` stands unless --rules is given.
  [[nodiscard]] Rules resolve(const Rules& fallback = {}) const;
};

/// The rules to play by are `rules.resolve(game_flags.stated_rules().value_or(fallback))`.
class GameFlags {
 public:
  std::optional<std::string> position;
  std::string moves;
  std::optional<std::string> file;
  std::optional<int> game_number;

  /// A command with other positional arguments takes no game file.
  void declare(CLI::App& app, bool takes_file = true);

  /// The file's own rules, if it states or implies any.
  [[nodiscard]] std::optional<Rules> stated_rules() const { return file_record().rules; }

  /// The file's record, from --position if that is given, and with --moves after its main line.
  /// All its moves are legal. Prints its warnings on standard error.
  [[nodiscard]] RecordedGame record(const Variant& variant) const;
  /// The main line of that record.
  [[nodiscard]] Game resolve(const Variant& variant) const;

 private:
  [[nodiscard]] const RecordedGame& file_record() const;

  mutable std::optional<RecordedGame> file_record_;  ///< A pipe can be read only once.
};

struct ComputeFlags {
  int threads = 1;
  std::string device_name = "auto";
  std::optional<std::int64_t> seed;

  void declare(CLI::App& app);
  [[nodiscard]] Device device() const { return find_device(device_name); }
  /// A GPU that is asked for need not be here: the work may be for a cluster.
  [[nodiscard]] std::string_view usual_family() const;
};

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

/// The assignments that these flags stand for.
RunRequest run_request(const RulesFlags& rules, const ComputeFlags& compute);

void declare_model_option(CLI::App& app, std::string& model);
void declare_json_flag(CLI::App& app, bool& json);

}  // namespace tablut
