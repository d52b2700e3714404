#pragma once

#include <CLI/CLI.hpp>

#include <functional>
#include <string>

namespace tablut {

/// A whole `main`: has `declare` describe the program, parses, and runs its callbacks. Any failure
/// becomes one line on standard error. Returns 0 if done, 1 if failed, 2 for bad usage or input.
int run_program(int argc, char** argv, const std::string& name, void (*declare)(CLI::App&));

/// From now on Ctrl-C, SIGTERM and SIGUSR1 only call interrupt().
void catch_interrupts();
void interrupt();
bool interrupted();
inline bool uninterrupted() { return !interrupted(); }

/// Gives `app` the options that `Command` declares, and has it run when they are parsed.
template <typename Command>
void attach(CLI::App& app) {
  const auto command = std::make_shared<Command>();
  command->declare(app);
  app.callback([command] { command->run(); });
}

}  // namespace tablut
