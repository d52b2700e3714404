#include "core/game_text.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/error.h"
#include "core/notation.h"
#include "core/text.h"

namespace tablut {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool is_result(std::string_view word) {
  constexpr std::array<std::string_view, 14> kResults{
      "1-0", "0-1",  "1/2-1/2", "1/2",   "½-½",  "0.5-0.5", "*",
      "---", "draw", "white",   "black", "wins", "won",     "resigns"};
  return std::ranges::find(kResults, lower_case(word)) != kResults.end();
}

/// The words of a line, less its comment and its turn numbers: `7`, `7.`, `7)` or `7...`.
std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (std::string_view word : split(line.substr(0, line.find('#')), " \t,;")) {
    const std::size_t digits = word.find_first_not_of(kDigits);
    const std::size_t number = word.find_first_not_of(".)", digits);
    if (number == std::string_view::npos) continue;
    if (number > digits && !is_result(word)) word.remove_prefix(number);
    words.push_back(word);
  }
  return words;
}

/// A title has no move, and does not begin as a mistyped one does: with a letter and a digit.
bool is_title(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  if (words.empty()) return true;
  const bool mistyped = words[0].find_first_of(kDigits) == 1;
  return !mistyped && std::ranges::none_of(words, [](auto word) { return !!parse_move(word); });
}

/// Calls `take` with each line from the first that has moves, naming the line in any error.
template <typename Take>
void for_lines_below_title(std::string_view text, const Take& take) {
  const std::vector<std::string_view> lines = lines_of(text);
  auto line = std::ranges::find_if_not(lines, is_title);
  if (line == lines.end()) throw InputError("found no moves such as e3-b3");
  for (; line != lines.end(); ++line) {
    naming_source(fmt::format("line {}", line - lines.begin() + 1), [&] { take(*line); });
  }
}

/// Plays the lines of one move list.
class MoveListReader {
 public:
  explicit MoveListReader(Game& game) : game_(game) {}

  void read(std::string_view line) {
    for (const std::string_view word : words_of(line)) {
      if (is_result(word)) {
        result_ = word;
        continue;
      }
      const std::optional<Move> move = parse_move(word);
      if (!move) {
        throw InputError("move {} ({}) is not a move from a1 to i9, such as e3-b3",
                         game_.plies() + 1, excerpt(word));
      }
      if (!result_.empty()) {
        throw InputError("{} follows the result {}", excerpt(word), excerpt(result_));
      }
      if (game_.plies() >= kMaxGamePlies) {
        throw InputError("the game is longer than the limit of {} plies", kMaxGamePlies);
      }
      game_.play_checked(*move);
    }
  }

 private:
  Game& game_;
  std::string_view result_;
};

}  // namespace

void play_move_list(Game& game, std::string_view text) {
  MoveListReader reader(game);
  for (const std::string_view line : lines_of(text)) reader.read(line);
}

void play_game_file(Game& game, const std::filesystem::path& path) {
  const std::string text = read_text_file(path, 1 << 20);
  MoveListReader reader(game);
  naming_source(path.string(), [&] {
    for_lines_below_title(text, [&](std::string_view line) { reader.read(line); });
  });
}

std::vector<Game> parse_openings(const Game& start, std::string_view text) {
  std::vector<Game> openings;
  for_lines_below_title(text, [&](std::string_view line) {
    Game game = start;
    play_move_list(game, line);
    if (game.over()) throw InputError("the opening ends the game");
    if (game.plies() > start.plies()) openings.push_back(std::move(game));
  });
  if (openings.empty()) throw InputError("found no openings");
  return openings;
}

}  // namespace tablut
