#include "tools/records/bologna_log.h"

#include <algorithm>
#include <charconv>
#include <span>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "tools/records/bologna_state.h"

namespace tablut {
namespace {

using Lines = std::span<const std::string_view>;

/// The words that follow `label`. The word before it, the level, is in the referee's language.
std::vector<std::string_view> words_after(std::string_view line, std::string_view label) {
  const std::size_t at = line.find(label);
  if (at == std::string_view::npos) return {};
  return split(line.substr(at + label.size()));
}

Rules rules_of(Lines lines) {
  Rules rules = load_rules("ashton");
  for (const std::string_view line : lines) {
    if (line.find(".domain.GameTablut ") != std::string_view::npos) {
      throw InputError("unsupported rules: the log is of the referee's classic game, not Ashton's");
    }
    const auto words = words_after(line, "Repeated moves allowed:");
    if (words.empty()) continue;
    int allowed = 0;
    std::from_chars(words[0].data(), words[0].data() + words[0].size(), allowed);
    rules.repetition_count = 2 + std::clamp(allowed, 0, 1000);
  }
  return rules;
}

/// Whether the nine rows, rank 1 first, show these pieces.
bool shows(Lines rows, const Board& board) {
  const auto holding = [&](std::string_view letter) {
    return squares_where([&](int file, int rank) {
      const std::string_view row = trimmed(rows[rank]);
      return row.size() == kBoardSize && row.substr(file, 1) == letter;
    });
  };
  return holding("B") == board.black && holding("W") == board.guards;
}

/// Plays `W Pawn from e3 to d3`.
void play_turn(const std::vector<std::string_view>& words, Game& game) {
  const std::string written = words.size() == 6 ? fmt::format("{}-{}", words[3], words[5]) : "";
  const std::optional<Move> move = parse_move(written);
  if (!move) throw InputError("move {} ({}) is not a move", game.plies() + 1, excerpt(written));
  require_game_length(game.plies() + 1);
  game.play_checked(*move);
}

/// Follows the log's line at the head of `rest`. Throws InputError where the good moves end.
void follow(Lines rest, Game& game) {
  if (const auto turn = words_after(rest[0], "Turn: "); !turn.empty()) play_turn(turn, game);
  // A board that is cut short proves nothing: the line of dashes must follow it.
  const bool has_board = trimmed(rest[0]).ends_with("Stato:") && rest.size() > kBoardSize + 1;
  if (!has_board || shows(rest.subspan(1), game.position())) return;
  if (game.plies() == 0) throw InputError("the first board is not the usual layout");
  const Move last = game.move_at(game.plies() - 1);
  game.undo();
  throw InputError("move {} ({}) does not lead to the referee's board", game.plies() + 1,
                   to_string(last));
}

bool begins_log(std::string_view line, std::string_view /*rest*/) {
  return std::ranges::any_of(
      std::array{"competition.tablut.domain.", " Pawn from "},
      [&](std::string_view mark) { return line.find(mark) != std::string_view::npos; });
}

RecordedGame parse_bologna_log(const GameText& log) {
  std::vector<std::string_view> lines = lines_of(log.text);
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty(); });
  const Variant variant(rules_of(lines));
  Game game(variant);
  std::optional<std::string> fault;
  try {
    for (Lines rest = lines; !rest.empty(); rest = rest.subspan(1)) follow(rest, game);
  } catch (const InputError& error) {
    fault = error.what();
  }

  RecordedGame record = record_of(game);
  for (const std::string_view line : lines) {
    const auto players = words_after(line, "Players:");
    if (players.size() == 3) {
      record.tags = {{kBlackTag, std::string(players[2])}, {kWhiteTag, std::string(players[0])}};
    }
    if (const auto result = result_from_letters(trimmed(line))) record.result = result;
  }
  if (fault || !record.result) {
    record.warnings.push_back(fmt::format("the log breaks off after {}{}", plies_text(game.plies()),
                                          fault ? ": " + *fault : ""));
  }
  return record;
}

}  // namespace

constexpr Format kBolognaLogFormat{"a Bologna referee's log", begins_log, whole_file,
                                   parse_bologna_log};

}  // namespace tablut
