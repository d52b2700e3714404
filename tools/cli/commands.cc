#include "tools/cli/commands.h"

#include <CLI/CLI.hpp>

#include <array>

#include "core/base/error.h"

namespace tablut {
namespace {

struct Command {
  const char* job;
  const char* name;
  /// Null for one that needs training.
  void (*declare)(CLI::App&) = nullptr;
};

constexpr const char* kPlaying = "Play and analyse";
constexpr const char* kGames = "Game files and rules";
constexpr const char* kTraining = "Train";
constexpr const char* kComparing = "Compare players and rules";
constexpr const char* kHosts = "For other programs";

constexpr auto kCommands = std::to_array<Command>({
    {kPlaying, "serve", declare_serve},
    {kPlaying, "play", declare_play},
    {kPlaying, "analyze", declare_analyze},
    {kPlaying, "review", declare_review},
    {kPlaying, "solve", declare_solve},
    {kPlaying, "book"},
    {kPlaying, "puzzles", declare_puzzles},
    {kPlaying, "explore", declare_explore},
    {kTraining, "run"},
    {kTraining, "status"},
    {kTraining, "stop"},
    {kTraining, "rate"},
    {kTraining, "tune"},
    {kTraining, "guide"},
    {kTraining, "bench"},
    {kTraining, "inspect", declare_inspect},
    {kTraining, "export", declare_export},
    {kComparing, "match", declare_match},
    {kComparing, "openings", declare_openings},
    {kComparing, "calibrate", declare_calibrate},
    {kComparing, "balance"},
    {kComparing, "fair"},
    {kGames, "rules", declare_rules},
    {kGames, "show", declare_show},
    {kGames, "picture", declare_picture},
    {kGames, "convert", declare_convert},
    {kGames, "perft", declare_perft},
    {kHosts, "engine", declare_engine},
    {kHosts, "bologna", declare_bologna},
});

void declare_missing(const char* name, CLI::App& app) {
  app.group("")->prefix_command()->set_help_flag();
  app.callback([name] {
    throw InputError("{} is not in this program, which was built with TABLUT_TRAINING=OFF", name);
  });
}

}  // namespace

void declare_tablut(CLI::App& app, TrainingDeclarer training) {
  const bool trains = training != nullptr;
  app.description(trains ? "Self-play training and analysis for Tablut."
                         : "Play and analysis for Tablut.");
  app.footer(fmt::format("Examples:\n  tablut serve\n{}  tablut analyze --help",
                         trains ? "  tablut run --config quickstart --dir runs/first\n" : ""));
  app.require_subcommand(0, 1);
  for (const auto& [job, name, declare] : kCommands) {
    CLI::App& command = *app.add_subcommand(name)->group(job);
    if (declare != nullptr) {
      declare(command);
    } else if (trains) {
      training(name, command);
    } else {
      declare_missing(name, command);
    }
  }
  // Checked here, so that a mistyped command is named rather than reported as missing.
  app.callback([&app] {
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
  });
}

}  // namespace tablut
