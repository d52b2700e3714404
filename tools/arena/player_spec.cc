#include "tools/arena/player_spec.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "core/base/error.h"
#include "core/base/settings.h"
#include "core/base/text.h"
#include "core/limits.h"

namespace tablut {
namespace {

/// Double quotes keep spaces within a word.
std::vector<std::string> command_words(std::string_view command) {
  std::istringstream stream{std::string(command)};
  std::vector<std::string> words;
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  return words;
}

Settings keys_of(PlayerSpec& spec) {
  Settings settings;
  if (spec.kind == PlayerSpec::Kind::kRandom) return settings;
  settings.number("movetime", spec.movetime_ms, {1, kMaxMovetime}, "Milliseconds a move.");
  settings.text(
      "tc", nullptr, [&spec](std::string_view text) { spec.clock = parse_time_control(text); },
      "Seconds for the game, and after a plus, those added at each move.");
  if (spec.kind == PlayerSpec::Kind::kMcts) {
    settings.number("visits", spec.visits, {1, kMaxVisits}, "Visits a move.");
    settings.text(
        "model", nullptr, [&spec](std::string_view path) { spec.model = path; },
        "A checkpoint or a run directory.");
    spec.search.declare(settings);
    return settings;
  }
  settings.number("nodes", spec.visits, {1, kMaxVisits}, "Nodes a move.");
  if (spec.kind == PlayerSpec::Kind::kEngine) {
    settings.choice("protocol", spec.protocol, {"uci", "opentafl"}, "What the engine speaks.");
    settings.number("timeout", spec.timeout_seconds, {0.01, 86'400.0},
                    "Seconds, beyond its movetime, after which an engine forfeits.");
  }
  return settings;
}

/// Reads `option.NAME=VALUE`, and returns false for any other key.
bool take_engine_option(PlayerSpec& spec, std::string_view assignment) {
  constexpr std::string_view kPrefix = "option.";
  assignment = trimmed(assignment);
  if (spec.kind != PlayerSpec::Kind::kEngine || !lower_case(assignment).starts_with(kPrefix))
    return false;
  assignment.remove_prefix(kPrefix.size());
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos || equals == 0 ||
      assignment.find_first_of("\r\n") != std::string_view::npos) {
    throw InputError("write option.NAME=VALUE, on one line");
  }
  spec.engine_options.emplace_back(trimmed(assignment.substr(0, equals)),
                                   trimmed(assignment.substr(equals + 1)));
  return true;
}

}  // namespace

PlayerSpec parse_player(std::string_view text) {
  return naming_source("the player " + excerpt(text), [&] {
    PlayerSpec spec;
    const std::size_t colon = std::min(text.find(':'), text.size());
    Settings kinds;
    kinds.choice("kind", spec.kind, {"random", "alphabeta", "mcts", "engine"}, "");
    kinds.set("kind", text.substr(0, colon));

    std::string_view options = text.substr(std::min(colon + 1, text.size()));
    if (spec.kind == PlayerSpec::Kind::kEngine) {
      constexpr std::string_view kCommand = "cmd=";
      const std::size_t command = options.find(kCommand);
      if (command != std::string_view::npos) {
        spec.command = command_words(options.substr(command + kCommand.size()));
      }
      if (spec.command.empty()) throw InputError("an engine needs cmd=COMMAND");
      options = options.substr(0, command);
    }
    const Settings settings = keys_of(spec);
    for (const std::string_view assignment : split(options, ",")) {
      if (!take_engine_option(spec, assignment)) settings.assign(assignment);
    }
    if (spec.protocol == PlayerSpec::Protocol::kOpenTafl && !spec.engine_options.empty())
      throw InputError("OpenTafl's protocol has no options");
    if (spec.protocol == PlayerSpec::Protocol::kOpenTafl && (spec.visits > 0 || spec.clock))
      throw InputError(
          "OpenTafl's protocol has no limit on nodes, and no increment; give movetime");
    if (spec.clock && spec.movetime_ms > 0) throw InputError("give tc or movetime, not both");
    return spec;
  });
}

}  // namespace tablut
