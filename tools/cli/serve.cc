#include "tools/cli/commands.h"

namespace tablut {

void declare_serve(CLI::App& app) { app.disabled(); }

}  // namespace tablut
