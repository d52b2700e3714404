#include "tools/cli/training/commands.h"

#include <map>

namespace tablut {

void declare_training_command(std::string_view name, CLI::App& app) {
  static const std::map<std::string_view, void (*)(CLI::App&)> declarers{
      {"run", declare_run},    {"status", declare_status},   {"stop", declare_stop},
      {"rate", declare_rate},  {"tune", declare_tune},       {"bench", declare_bench},
      {"fair", declare_fair},  {"balance", declare_balance}, {"book", declare_book},
      {"guide", declare_guide}};
  declarers.at(name)(app);
}

}  // namespace tablut
