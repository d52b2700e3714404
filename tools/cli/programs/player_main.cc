#include "tools/cli/commands.h"

int main(int argc, char** argv) {
  return tablut::run_program(argc, argv, "tablut",
                             [](CLI::App& app) { tablut::declare_tablut(app, nullptr); });
}
