#include "tests/fuzz/targets.h"

#include <optional>
#include <stdexcept>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "mcts/solver/certificate.h"
#include "tests/support/fake_model.h"
#include "tools/analysis/position_list.h"
#include "tools/engine/protocols/bologna_messages.h"
#include "tools/engine/protocols/json_protocol.h"
#include "tools/engine/protocols/opentafl_protocol.h"
#include "tools/engine/protocols/uci_protocol.h"
#include "tools/records/checking.h"
#include "tools/records/reader.h"
#include "tools/records/rules_text.h"
#include "tools/records/writer.h"

namespace tablut {
namespace {

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

/// Nothing if `read` refuses.
template <typename Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError& error) {
    require(lines_of(error.what()).size() == 1, "a refusal is one line");
    return std::nullopt;
  }
}

const Variant& usual_variant() {
  static const Variant variant{Rules()};
  return variant;
}

void fuzz_position(std::string_view bytes) {
  if (const auto move = parse_move(bytes))
    require(parse_move(to_string(*move)) == move, "a move reads back");
  unless_refused([&] { return parse_position_list(std::string(bytes), {}); });
  const auto position = unless_refused([&] { return parse_position(bytes, Side::kWhite); });
  if (!position) return;
  require(parse_position(to_string(*position), Side::kBlack) == *position, "a position reads back");
  auto game = unless_refused([&] { return Game(usual_variant(), *position); });
  if (game && !game->over()) game->play_checked(game->legal_moves()[0]);
}

void check_record(const std::optional<RecordedGame>& read) {
  if (!read) return;
  unless_refused([&] { return RulesChoice().applied_to(*read); });
  const auto variant = unless_refused([&] { return Variant(read->rules.value_or(Rules())); });
  if (!variant) return;
  const auto record = unless_refused([&] { return checked(*read, *variant); });
  if (!record) return;
  const Game game = replay(*record, *variant);
  for (const GameWriter& writer : kGameWriters) {
    const RecordedGame copy = GameFile::from_text(writer.write(*record, *variant)).game();
    const Game again = replay(copy, *variant);
    require(again.moves() == game.moves() && again.position() == game.position(),
            "a game reads back");
    require(result_of(copy, again) == record->result, "a result reads back");
  }
}

/// Any format: the seeds decide which are tried.
void fuzz_games(std::string_view bytes) {
  const auto file = unless_refused([&] { return GameFile::from_text(std::string(bytes)); });
  for (std::size_t number = 1; file && number <= std::min<std::size_t>(file->size(), 4); ++number)
    check_record(unless_refused([&] { return file->game(number); }));
}

void fuzz_moves(std::string_view bytes) {
  unless_refused([&] { return parse_openings(Game(usual_variant()), bytes); });
  fuzz_games(bytes);
}

void fuzz_rules(std::string_view bytes) {
  for (const auto parse : {parse_description, from_opentafl, from_toml<Rules>}) {
    const auto rules = unless_refused([&] { return Variant(parse(bytes)).rules(); });
    if (!rules) continue;
    require(Variant(parse_description(describe(*rules))).rules() == *rules,
            "a description reads back");
    require(from_toml<Rules>(to_toml(*rules)) == *rules, "TOML reads back");
    unless_refused([&] { return from_opentafl(to_opentafl(*rules)); });
  }
}

void fuzz_proof(std::string_view bytes) {
  if (const auto proof = unless_refused([&] { return parse_certificate(bytes); }))
    require(parse_certificate(to_text(*proof)) == *proof, "a proof reads back");
}

void talk_to(Protocol& protocol, std::string_view bytes) {
  for (const std::string_view line : split(bytes, "\n")) {
    // An option may name a file, and some files never answer.
    if (lower_case(line).find("setoption") != std::string::npos &&
        line.find('/') != std::string::npos)
      continue;
    try {
      protocol.receive(line);
    } catch (const InputError& error) {
      protocol.refuse(error.what());
    }
    protocol.engine().step();
  }
  protocol.cancel_all();
  protocol.engine().settle();
}

/// The first byte chooses the protocol.
void fuzz_protocol(std::string_view bytes) {
  if (bytes.empty()) return;
  const char kind = bytes.front();
  bytes.remove_prefix(1);
  if (kind == 'b') {
    unless_refused([&] { return parse_referee_state(bytes); });
    return;
  }
  int batches = 0;
  Engine engine({.model = fake_model(), .analyzer = {.memory_mib = 16}}, ignore_warning,
                [&] { return ++batches % 3 != 0; });
  const SendLine send = [](const std::string& line) {
    require(line.find('\n') == std::string::npos, "an answer is one line");
  };
  if (kind == 'u') {
    UciProtocol uci(engine, {.visits = 2}, send);
    talk_to(uci, bytes);
  } else if (kind == 'o') {
    OpenTaflProtocol opentafl(engine, {.visits = 2}, send);
    talk_to(opentafl, bytes);
  } else {
    JsonProtocol json(engine, send);
    talk_to(json, bytes);
  }
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzz_targets() {
  static const std::map<std::string, FuzzTarget> targets{
      {"position", fuzz_position}, {"moves", fuzz_moves},      {"otg", fuzz_games},
      {"log", fuzz_games},         {"games", fuzz_games},      {"rules", fuzz_rules},
      {"proof", fuzz_proof},       {"protocol", fuzz_protocol}};
  return targets;
}

}  // namespace tablut
