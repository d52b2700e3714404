#include "tools/cli/commands.h"

namespace tablut {

void declare_engine(CLI::App& app) { app.disabled(); }

}  // namespace tablut
