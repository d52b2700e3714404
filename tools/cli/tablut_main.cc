#include "tools/cli/commands.h"

namespace tablut {
namespace {

void declare_tablut(CLI::App& app) {
  app.description("Self-play training and analysis for Tablut.");
  app.footer(
      "Examples:\n  tablut serve\n  tablut run --config quickstart --dir runs/first\n  tablut "
      "analyze --help");
  app.require_subcommand(0, 1);
  declare_run(*app.add_subcommand("run"));
  declare_status(*app.add_subcommand("status"));
  declare_stop(*app.add_subcommand("stop"));
  declare_tune(*app.add_subcommand("tune"));
  declare_analyze(*app.add_subcommand("analyze"));
  declare_review(*app.add_subcommand("review"));
  declare_solve(*app.add_subcommand("solve"));
  declare_play(*app.add_subcommand("play"));
  declare_serve(*app.add_subcommand("serve"));
  declare_engine(*app.add_subcommand("engine"));
  declare_bologna(*app.add_subcommand("bologna"));
  declare_convert(*app.add_subcommand("convert"));
  declare_balance(*app.add_subcommand("balance"));
  declare_match(*app.add_subcommand("match"));
  declare_rate(*app.add_subcommand("rate"));
  declare_openings(*app.add_subcommand("openings"));
  declare_bench(*app.add_subcommand("bench"));
  declare_inspect(*app.add_subcommand("inspect"));
  declare_export(*app.add_subcommand("export"));
  declare_show(*app.add_subcommand("show"));
  declare_perft(*app.add_subcommand("perft"));
  // Checked here, so that a mistyped command is named rather than reported as missing.
  app.callback([&app] {
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
  });
}

}  // namespace
}  // namespace tablut

int main(int argc, char** argv) {
  return tablut::run_program(argc, argv, "tablut", tablut::declare_tablut);
}
