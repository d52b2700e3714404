#include "tools/cli/commands.h"

#include <CLI/CLI.hpp>

#include "core/base/error.h"

namespace tablut {

void declare_tablut(CLI::App& app) {
  app.description("Self-play training and analysis for Tablut.");
  app.footer(
      "Examples:\n  tablut serve\n  tablut run --config quickstart --dir runs/first\n  tablut "
      "analyze --help");
  app.require_subcommand(0, 1);
  declare_analyze(*app.add_subcommand("analyze"));
  declare_review(*app.add_subcommand("review"));
  declare_explore(*app.add_subcommand("explore"));
  declare_puzzles(*app.add_subcommand("puzzles"));
  declare_solve(*app.add_subcommand("solve"));
  declare_play(*app.add_subcommand("play"));
  declare_serve(*app.add_subcommand("serve"));
  declare_engine(*app.add_subcommand("engine"));
  declare_bologna(*app.add_subcommand("bologna"));
  declare_convert(*app.add_subcommand("convert"));
  declare_match(*app.add_subcommand("match"));
  declare_openings(*app.add_subcommand("openings"));
  declare_inspect(*app.add_subcommand("inspect"));
  declare_export(*app.add_subcommand("export"));
  declare_rules(*app.add_subcommand("rules"));
  declare_show(*app.add_subcommand("show"));
  declare_picture(*app.add_subcommand("picture"));
  declare_perft(*app.add_subcommand("perft"));
  // Checked here, so that a mistyped command is named rather than reported as missing.
  app.callback([&app] {
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
  });
}

void declare_player(CLI::App& app) {
  for (const char* name : {"run", "status", "stop", "tune", "rate", "balance", "bench"}) {
    CLI::App* const command = app.add_subcommand(name)->group("")->prefix_command();
    command->set_help_flag();
    command->callback([name] {
      throw InputError("{} is not in this program, which was built with TABLUT_TRAINING=OFF", name);
    });
  }
  declare_tablut(app);
  app.description("Play and analysis for Tablut.");
  app.footer("Examples:\n  tablut serve\n  tablut analyze --help");
}

}  // namespace tablut
