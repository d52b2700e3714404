#pragma once

#include <string_view>

#include "tools/cli/program.h"

// Each makes `app` into one command, and has a file of its own.
namespace tablut {

void declare_analyze(CLI::App& app);
void declare_bologna(CLI::App& app);
void declare_calibrate(CLI::App& app);
void declare_convert(CLI::App& app);
void declare_engine(CLI::App& app);
void declare_explore(CLI::App& app);
void declare_export(CLI::App& app);
void declare_inspect(CLI::App& app);
void declare_match(CLI::App& app);
void declare_openings(CLI::App& app);
void declare_perft(CLI::App& app);
void declare_picture(CLI::App& app);
void declare_play(CLI::App& app);
void declare_puzzles(CLI::App& app);
void declare_review(CLI::App& app);
void declare_rules(CLI::App& app);
void declare_serve(CLI::App& app);
void declare_show(CLI::App& app);
void declare_solve(CLI::App& app);

/// Makes `app` into the command of that name, which is one that needs training.
using TrainingDeclarer = void (*)(std::string_view name, CLI::App& app);

/// Makes `app` into `tablut`. In a build with no `training`, its commands only say so.
void declare_tablut(CLI::App& app, TrainingDeclarer training);

}  // namespace tablut
