#include "tools/cli/commands.h"

namespace tablut {

void declare_solve(CLI::App& app) { app.disabled(); }

}  // namespace tablut
