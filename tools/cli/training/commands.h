#pragma once

#include <string_view>

#include "tools/cli/program.h"

// Each makes `app` into one command, and has a file of its own.
namespace tablut {

void declare_balance(CLI::App& app);
void declare_bench(CLI::App& app);
void declare_book(CLI::App& app);
void declare_fair(CLI::App& app);
void declare_guide(CLI::App& app);
void declare_rate(CLI::App& app);
void declare_run(CLI::App& app);
void declare_selfplay(CLI::App& app);
void declare_status(CLI::App& app);
void declare_stop(CLI::App& app);
void declare_train(CLI::App& app);
void declare_tune(CLI::App& app);

/// For declare_tablut().
void declare_training_command(std::string_view name, CLI::App& app);

}  // namespace tablut
