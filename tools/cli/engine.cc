#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>

#include "tools/cli/analyzer_flags.h"
#include "tools/cli/commands.h"
#include "tools/protocols/json_protocol.h"

namespace tablut {
namespace {

void send_line(const std::string& line) {
  fmt::print("{}\n", line);
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write the output");
}

struct Engine {
  std::string protocol_name;
  AnalyzerFlags analyzer_flags;

  void declare(CLI::App& app) {
    app.description("Answer queries on standard input and output");
    app.footer(R"(Example: echo '{"id":1,"moves":["e3-b3"]}' | tablut engine --protocol json)");
    app.add_option("--protocol", protocol_name, "The language to speak")
        ->required()
        ->transform(CLI::IsMember({"json"}, CLI::ignore_case));
    analyzer_flags.options.long_searches = JsonProtocol::kLongSearches;
    analyzer_flags.declare(app);
  }

  void run() const {
    Workbench bench(analyzer_flags, std::nullopt);
    JsonProtocol protocol(bench.variant(), bench.analyzer(), send_line);
    LineInput input(STDIN_FILENO);
    catch_interrupts();
    converse(protocol, bench.analyzer(), input, [] { return !interrupted(); });
  }
};

}  // namespace

void declare_engine(CLI::App& app) { attach<Engine>(app); }

}  // namespace tablut
