#include "tools/cli/commands.h"

namespace tablut {

void declare_play(CLI::App& app) { app.disabled(); }

}  // namespace tablut
