#include "tools/cli/commands.h"

namespace tablut {

void declare_convert(CLI::App& app) { app.disabled(); }

}  // namespace tablut
