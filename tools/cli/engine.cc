#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>

#include "tools/cli/commands.h"
#include "tools/cli/engine_flags.h"
#include "tools/engine/protocols/json_protocol.h"
#include "tools/engine/protocols/opentafl_protocol.h"
#include "tools/engine/protocols/uci_protocol.h"

namespace tablut {
namespace {

void send_line(const std::string& line) {
  fmt::print("{}\n", line);
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write the output");
}

void serve(Protocol&& protocol) {
  LineInput input(STDIN_FILENO);
  catch_interrupts();
  converse(protocol, input, [] { return !interrupted(); });
}

struct EngineCommand {
  std::string protocol = "uci";
  EffortFlags effort{.usual_visits = 20'000};
  EngineFlags engine_flags;

  void declare(CLI::App& app) {
    app.description("Be an engine on standard input and output");
    app.footer(
        "Examples:\n  printf 'position startpos moves e4-f4\\ngo movetime 500\\n' | tablut engine\n"
        R"(  echo '{"id":1,"moves":["e4-f4"]}' | tablut engine --protocol json)");
    app.add_option("--protocol", protocol, "The language to speak; uci by default")
        ->transform(CLI::IsMember({"uci", "opentafl", "json"}, CLI::ignore_case));
    effort.declare(app);
    engine_flags.declare(app);
  }

  void run() {
    if (protocol == "json") {
      if (effort.visits > 0 || effort.movetime_ms > 0)
        throw CLI::ValidationError(
            "with --protocol json, each query gives its own visits or movetime");
      engine_flags.options.long_searches = JsonProtocol::kLongSearches;
    }
    Engine engine = start_engine(engine_flags.resolve(std::nullopt));
    if (protocol == "json") {
      serve(JsonProtocol(engine, send_line));
    } else if (protocol == "uci") {
      serve(UciProtocol(engine, effort.resolve(), send_line));
    } else {
      serve(OpenTaflProtocol(engine, effort.resolve(), send_line));
    }
  }
};

}  // namespace

void declare_engine(CLI::App& app) { attach<EngineCommand>(app); }

}  // namespace tablut
