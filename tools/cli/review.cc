#include "tools/cli/commands.h"

namespace tablut {

void declare_review(CLI::App& app) { app.disabled(); }

}  // namespace tablut
