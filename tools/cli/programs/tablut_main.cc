#include "tools/cli/commands.h"
#include "tools/cli/training/commands.h"

int main(int argc, char** argv) {
  return tablut::run_program(argc, argv, "tablut", [](CLI::App& app) {
    tablut::declare_tablut(app, tablut::declare_training_command);
  });
}
