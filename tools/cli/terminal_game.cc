#include "tools/cli/terminal_game.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/publish.h"
#include "core/base/shell_word.h"
#include "core/base/text.h"
#include "core/movement.h"
#include "core/notation.h"
#include "core/wording.h"
#include "tools/analysis/wording.h"
#include "tools/cli/analysis_report.h"
#include "tools/cli/program.h"
#include "tools/cli/terminal_board.h"
#include "tools/engine/protocols/line_input.h"
#include "tools/records/writer.h"

namespace tablut {
namespace {

constexpr std::string_view kHelp = R"(e3-b3      Play a move
moves      List your legal moves
hint       Show the chances and the best moves
undo       Take back your last move, and the reply
level N    Change the engine's level
swap       Change sides
board      Draw the board again
save FILE  Save the game: an OpenTafl record if FILE ends in .otg, else a move list
resign     Give up this game
new        Start again
quit       Leave
)";

bool wants_colour() { return isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr; }

/// No shell has seen it.
std::string path_from(const std::string& typed) {
  const char* home = std::getenv("HOME");
  return typed.starts_with("~/") && home != nullptr ? home + typed.substr(1) : typed;
}

std::optional<std::string> ask(LineInput& input) {
  fmt::print("> ");
  std::fflush(stdout);
  while (!input.ended() && !interrupted()) {
    if (auto line = input.read(std::chrono::milliseconds(200))) return line;
  }
  fmt::print("\n");
  return std::nullopt;
}

}  // namespace

TerminalGame::TerminalGame(Engine& engine, Game game, Side person, Level level, std::uint64_t seed)
    : engine_(engine), game_(std::move(game)), person_(person), level_(level), random_(seed) {}

void TerminalGame::run() {
  fmt::print(
      "You play {} under {}, at level {} of the network {}.\nType a move such as e3-b3, or help.\n",
      name_of(person_), describe(game_.variant().rules()), level_.name, engine_.model().name());
  go_on();
  LineInput input(STDIN_FILENO);
  while (!quit_) {
    try {
      const std::optional<std::string> line = ask(input);
      if (!line) break;
      obey(trimmed(*line));
    } catch (const std::runtime_error& error) {
      // Not even a full disk may end the game.
      fmt::print("Not done: {}.\n", error.what());
    }
  }
  print_unsaved_moves();
}

void TerminalGame::obey(std::string_view line) {
  if (line.empty()) return;
  // People also type "e3 b3" and "e3 - b3".
  if (const auto move = parse_move(fmt::to_string(fmt::join(split(line), "")))) {
    play(*move);
    return;
  }
  const std::string word = lower_case(split(line).front());
  const std::string argument(trimmed(line.substr(word.size())));
  if (word == "save") {
    save(path_from(argument));
  } else if (word == "level") {
    if (!argument.empty()) level_ = parse_level(argument);
    fmt::print("The level is {}, of {}.\n", level_.name, level_list());
  } else {
    obey_word(lower_case(line));
  }
}

void TerminalGame::obey_word(const std::string& word) {
  if (word == "moves") {
    require_open_game();
    fmt::print("{}\n", to_string(game_.legal_moves()));
  } else if (word == "hint") {
    require_open_game();
    const Analysis analysis = engine_.analyze(game_, {});
    fmt::print("{}", analysis_report(analysis, 3, 5));
  } else if (word == "undo") {
    undo();
  } else if (word == "swap") {
    require_open_game();
    person_ = opponent(person_);
    go_on();
  } else if (word == "board") {
    show();
  } else if (word == "resign") {
    require_open_game();
    resigned_ = true;
    saved_ = false;
    show();
  } else if (word == "new") {
    restart();
  } else if (word == "help" || word == "?") {
    fmt::print("{}", kHelp);
  } else if (word == "quit" || word == "exit") {
    quit_ = true;
  } else {
    throw InputError("{} is neither a move such as e3-b3 nor a command; help lists them",
                     excerpt(word));
  }
}

void TerminalGame::play(Move move) {
  require_open_game();
  if (!game_.allows(move)) {
    throw InputError("{} is illegal: {}", to_string(move), game_.why_not(move));
  }
  announce(move);
  go_on();
}

void TerminalGame::announce(Move move) {
  const Side mover = game_.mover();
  std::vector<std::string> victims;
  for (const Square square : game_.play(move).captured) victims.push_back(square_name(square));
  saved_ = false;
  fmt::print("{} plays {}{}{}\n", name_of(mover), numbered(game_.plies(), move),
             victims.empty() ? "" : " and captures ", fmt::join(victims, " and "));
  std::fflush(stdout);
}

void TerminalGame::go_on() {
  if (!game_.over() && game_.mover() != person_) {
    const Move move = engine_.choose_move(game_, level_, random_);
    if (interrupted()) return;
    announce(move);
  }
  show();
}

void TerminalGame::show() const {
  fmt::print("\n{}\n", wants_colour() ? coloured_board(game_) : diagram(game_.position()));
  if (resigned_ || game_.over()) {
    fmt::print(
        "{}. You can save, undo, start a new game or quit.\n",
        resigned_ ? fmt::format("{} resigns", name_of(person_)) : describe(*game_.outcome()));
  } else {
    fmt::print("{}Your move, as {}.\n", escape_report(game_), name_of(person_));
  }
}

void TerminalGame::undo() {
  if (!std::exchange(resigned_, false)) {
    const int plies = game_.mover() == person_ ? 2 : 1;
    if (game_.plies() < plies) throw InputError("you have no move to take back");
    for (int i = 0; i < plies; ++i) game_.undo();
  }
  saved_ = false;
  show();
}

void TerminalGame::save(const std::string& path) {
  if (path.empty()) throw InputError("name a file, as in: save game.otg");
  if (!own_files_.contains(path)) require_new_file(path);
  RecordedGame record = record_of(game_);
  if (resigned_) {
    record.result = win_for(opponent(person_));
    record.reason = StatedReason::kResignation;
  }
  publish_text(path, writer_for(path, "moves").write(record, game_.variant()),
               own_files_.contains(path) ? Existing::kReplace : Existing::kKeep);
  own_files_.insert(path);
  saved_ = true;
  fmt::print("Saved. To go on later: tablut play --side {} --level {} {}\n",
             name_of(win_for(person_)), level_.name, shell_word(path));
}

void TerminalGame::restart() {
  print_unsaved_moves();
  game_ = Game(game_.variant(), game_.position_at(0));
  resigned_ = false;
  own_files_.clear();
  go_on();
}

void TerminalGame::print_unsaved_moves() const {
  if (!saved_ && game_.plies() > 0) fmt::print("The moves were: {}\n", to_string(game_.moves()));
}

void TerminalGame::require_open_game() const {
  if (resigned_ || game_.over()) throw InputError("the game is over");
}

}  // namespace tablut
