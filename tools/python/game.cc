#include "tools/python/game.h"

#include <fmt/ranges.h>

#include <span>

#include "core/base/error.h"
#include "core/game_text.h"
#include "core/wording.h"
#include "tools/python/arrays.h"
#include "tools/python/positions.h"

namespace tablut::python {
namespace {

enum PieceCode : std::uint8_t { kNoPieceCode, kBlackCode, kGuardCode, kKingCode };

constexpr const char* kGameDoc = R"(A position with its history, under some rules.

It begins at `position`, or else at the rules' start, and `moves` are played from there:
`Game("ashton", "e3-f3 d1-d3")`.)";

std::vector<std::string> names_of(std::span<const Move> moves) {
  std::vector<std::string> names;
  names.reserve(moves.size());
  for (const Move move : moves) names.push_back(to_string(move));
  return names;
}

OwnedGame new_game(const RulesArgument& rules, const MovesArgument& moves,
                   const std::optional<std::string>& position) {
  OwnedGame owned{rules_from(rules)};
  const Variant& variant = owned.rules.variant();
  if (position) owned.game = Game(variant, parse_position(*position, variant.rules().first));
  play_move_list(owned.game, move_list_from(moves));
  return owned;
}

OwnedGame from_board(const ArrayIn<double>& board, const std::string& mover,
                     const RulesArgument& rules) {
  if (shape_of(board) != std::vector<std::size_t>{kBoardSize, kBoardSize})
    throw InputError("the board's shape is {}, not [9, 9]", shape_of(board));
  Position position;
  position.mover = side_from(mover);
  int kings = 0;
  for (Square square = 0; square < kSquareCount; ++square) {
    const auto holds = [&](int code) { return board.data()[square] == code; };
    if (holds(kBlackCode)) {
      position.black |= Bitboard::of(square);
    } else if (holds(kGuardCode)) {
      position.guards |= Bitboard::of(square);
    } else if (holds(kKingCode)) {
      position.king = square;
      ++kings;
    } else if (!holds(kNoPieceCode)) {
      throw InputError("{} holds {}, not 0, 1, 2 or 3", square_name(square), board.data()[square]);
    }
  }
  if (kings != 1) throw InputError("the board has {} kings, not 1", kings);
  return new_game(rules, "", to_string(position));
}

std::vector<std::string> play(OwnedGame& self, const std::variant<std::string, int>& move) {
  require_game_length(self.game.plies() + 1);
  const auto* const text = std::get_if<std::string>(&move);
  const Effect effect = self.game.play_checked(text != nullptr ? move_from(*text)
                                                               : move_in_slot(std::get<int>(move)));
  std::vector<std::string> captured;
  for (const Square square : effect.captured) captured.push_back(square_name(square));
  return captured;
}

std::string undo(OwnedGame& self) {
  if (self.game.plies() == 0) throw InputError("there is no move to take back");
  const Move last = self.game.move_at(self.game.plies() - 1);
  self.game.undo();
  return to_string(last);
}

OwnedGame at_ply(OwnedGame copy, int ply) {
  const int plies = copy.game.plies();
  if (ply > plies || ply < -plies) {
    throw nb::index_error(
        fmt::format("there is no ply {} in a game of {}", ply, plies_text(plies)).c_str());
  }
  copy.game = copy.game.up_to(ply < 0 ? plies + ply : ply);
  return copy;
}

Array<std::int8_t> board_of(const OwnedGame& self) {
  const auto board = new_array<std::int8_t>({kBoardSize, kBoardSize});
  write_board(self.game.position(), board.data());
  return board;
}

/// The name of one part of the outcome, or None.
template <auto kPart>
std::optional<std::string_view> ending(const OwnedGame& self) {
  if (const std::optional<Outcome> outcome = self.game.outcome()) return name_of(*outcome.*kPart);
  return std::nullopt;
}

}  // namespace

const SharedRules& common_rules(const std::vector<OwnedGame>& games) {
  if (games.empty()) throw InputError("there are no games");
  const SharedRules& first = games.front().rules;
  for (const OwnedGame& other : games) {
    if (other.rules == first) continue;
    throw InputError("the games must have the same rules, but have {} and {}",
                     describe(first.rules()), describe(other.rules.rules()));
  }
  return first;
}

std::string move_list_from(const MovesArgument& moves) {
  if (const auto* const text = std::get_if<std::string>(&moves)) return *text;
  return fmt::to_string(fmt::join(std::get<std::vector<std::string>>(moves), " "));
}

void write_board(const Board& board, std::int8_t* squares) {
  for (const Square square : board.black) squares[square] = kBlackCode;
  for (const Square square : board.guards) squares[square] = kGuardCode;
  squares[board.king] = kKingCode;
}

void bind_game(nb::module_& module) {
  using Self = const OwnedGame&;
  const auto start = [](Self self) { return to_string(self.game.position_at(0)); };
  nb::class_<OwnedGame>(module, "Game", kGameDoc)
      .def(
          "__init__",
          [](OwnedGame* self, const RulesArgument& rules, const MovesArgument& moves,
             const std::optional<std::string>& position) {
            new (self) OwnedGame(new_game(rules, moves, position));
          },
          "rules"_a = "brainking", "moves"_a = "", "position"_a = nb::none())
      .def_static("from_board", from_board, "board"_a, "mover"_a, "rules"_a = "brainking",
                  nb::sig("def from_board(board: numpy.typing.NDArray[typing.Any], mover: str, "
                          "rules: Rules | str | os.PathLike = 'brainking') -> Game"),
                  "A game that begins at an array like `board`, with 'white' or 'black' to move.")
      .def_prop_ro("rules", [](Self self) { return self.rules; })
      .def_prop_ro("start", start, "The position that it began at.")
      .def_prop_ro(
          "position", [](Self self) { return to_string(self.game.position()); },
          "The board in OpenTafl's notation, a space, and `w` or `b`.")
      .def_prop_ro(
          "board", board_of, nb::rv_policy::move,
          "A new [rank, file] array, with a1 at [0, 0]: 0 empty, 1 Black, 2 guard, 3 king.")
      .def_prop_ro(
          "mover", [](Self self) { return name_of(win_for(self.game.mover())); },
          "'white' or 'black'.")
      .def_prop_ro(
          "plies", [](Self self) { return self.game.plies(); }, "How many moves have been played.")
      .def_prop_ro(
          "moves", [](Self self) { return names_of(self.game.moves()); },
          "Those that have been played.")
      .def_prop_ro(
          "legal_moves", [](Self self) { return names_of(self.game.legal_moves()); },
          "Empty once the game is over.")
      .def_prop_ro("over", [](Self self) { return self.game.over(); })
      .def_prop_ro("result", ending<&Outcome::result>,
                   "'white', 'draw' or 'black', or None while the game goes on.")
      .def_prop_ro("reason", ending<&Outcome::reason>, "Why it ended, as in 'escape', or None.")
      .def("play", play, "move"_a,
           "Plays a move, by its name or its index in a policy. Returns the captured squares.")
      .def("undo", undo, "Takes back the last move, and returns it.")
      .def("at", at_ply, "ply"_a,
           "A copy of the game as it stood after so many plies. -1 is before the last move.")
      .def("copy", [](Self self) { return self; })
      .def(
          "__eq__",
          [=](Self self, Self other) {
            return self.rules == other.rules && start(self) == start(other) &&
                   self.game.moves() == other.game.moves();
          },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__reduce__",
           [=](Self self) {
             return nb::make_tuple(nb::type<OwnedGame>(),
                                   nb::make_tuple(SharedRules(self.rules),
                                                  to_string(self.game.moves()), start(self)));
           })
      .def("__repr__",
           [](Self self) {
             return fmt::format("<Game of {} after {}: {}>", describe(self.rules.rules()),
                                plies_text(self.game.plies()), status_of(self.game));
           })
      .def("__str__",
           [](Self self) {
             return nb::cast<nb::str>(nb::cast(describe(self.game)).attr("rstrip")());
           })
      .attr("__hash__") = nb::none();
}

}  // namespace tablut::python
