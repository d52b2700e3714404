#include "tools/records/bologna_state.h"

#include <algorithm>
#include <map>

#include "core/base/json.h"
#include "core/movement.h"

namespace tablut {
namespace {

/// The letters for one of the JSON's words, which are in lower case.
std::optional<std::string_view> letters_for(const Json& word) {
  static const std::map<std::string, std::string_view> letters{
      {"empty", "o"},  {"white", "w"},     {"black", "b"},     {"king", "k"},
      {"throne", "t"}, {"whitewin", "ww"}, {"blackwin", "bw"}, {"draw", "d"}};
  const auto found = letters.find(word.is_string() ? word.get<std::string>() : "");
  return found == letters.end() ? std::nullopt : std::optional(found->second);
}

std::string board_letters(const Json& rows) {
  const auto has_nine = [](const Json& list) {
    return list.is_array() && list.size() == kBoardSize;
  };
  if (!has_nine(rows) || !std::ranges::all_of(rows, has_nine)) throw InputError("no 9 by 9 board");
  std::string letters;
  for (const Square square : Bitboard::all()) {
    const auto letter = letters_for(rows[rank_of(square)][file_of(square)]);
    letters += letter && letter->size() == 1 ? *letter : "?";
  }
  return letters;
}

bool begins_state(std::string_view line, std::string_view rest) {
  return line.starts_with('{') && trimmed(rest.substr(1)).starts_with('"');
}

RecordedGame parse_state_file(const GameText& game) {
  if (!trimmed(game.text).ends_with('}'))
    throw InputError("it has no closing }}, so it may be cut off");
  return naming_source("it holds", [&] { return record_of(parse_referee_state(game.text)); });
}

}  // namespace

std::optional<Result> result_from_letters(std::string_view turn) {
  const std::string lower = lower_case(turn);
  if (lower == "ww") return Result::kWhite;
  if (lower == "bw") return Result::kBlack;
  return lower == "d" ? std::optional(Result::kDraw) : std::nullopt;
}

RefereeState state_from_letters(std::string_view letters, std::string_view turn) {
  if (letters.size() != kSquareCount)
    throw InputError("a board of {} letters, not {}", letters.size(), kSquareCount);
  const std::string lower = lower_case(letters);
  if (const std::size_t other = lower.find_first_not_of("owbkt"); other != std::string::npos)
    throw InputError("an unknown piece on {}", square_name(static_cast<Square>(other)));
  const auto holding = [&](char letter) {
    return squares_where(
        [&](int file, int rank) { return lower[square_at(file, rank)] == letter; });
  };
  RefereeState state{
      .board = std::nullopt, .mover = parse_side(turn), .result = result_from_letters(turn)};
  if (const Bitboard kings = holding('k'); kings.count() == 1) {
    state.board.emplace();
    state.board->black = holding('b');
    state.board->guards = holding('w');
    state.board->king = kings.first();
  }
  if (turn.empty()) throw InputError("a board without its turn");
  if (!state.mover && !state.result) throw InputError("the turn {}", excerpt(turn));
  if (state.mover && !state.board) throw InputError("a board without its one king");
  return state;
}

RefereeState parse_referee_state(std::string_view message) {
  const auto shallow = [](int depth, auto /*event*/, const Json& /*value*/) {
    if (depth > 8) throw InputError("JSON that is nested too deep");
    return true;
  };
  Json json = Json::parse(lower_case(message), shallow, /*allow_exceptions=*/false);
  if (!json.is_object()) throw InputError("{}, which is no JSON object", excerpt(message));
  const std::string letters = board_letters(json["board"]);
  const std::optional<std::string_view> turn = letters_for(json["turn"]);
  if (!turn) throw InputError("the turn {}", excerpt(json_line(json["turn"])));
  return state_from_letters(letters, *turn);
}

RecordedGame record_of(const RefereeState& state) {
  if (!state.board) throw InputError("a board without its one king");
  RecordedGame record;
  record.rules = load_rules("ashton");
  const Side loser = state.result == Result::kWhite ? Side::kBlack : Side::kWhite;
  record.start = Position{*state.board, state.mover.value_or(loser)};
  record.result = state.result;
  return record;
}

std::optional<Move> move_leading_to(const Variant& variant, const Position& from,
                                    const Board& board) {
  for (const Move move : generate_moves(variant, from)) {
    Position next = from;
    apply_move(variant, next, move);
    if (static_cast<const Board&>(next) == board) return move;
  }
  return std::nullopt;
}

constexpr Format kBolognaStateFormat{"the Bologna server's JSON state", begins_state, whole_file,
                                     parse_state_file};

}  // namespace tablut
