#include "core/game_text.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/error.h"
#include "core/limits.h"
#include "core/notation.h"
#include "core/text.h"

namespace tablut {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool is_draw(std::string_view word) {
  constexpr std::array<std::string_view, 5> kDraws{"1/2-1/2", "1/2", "½-½", "0.5-0.5", "draw"};
  return std::ranges::find(kDraws, word) != kDraws.end();
}

/// The words of a line, less its comment, marks such as `?!`, and turn numbers: `7.`, `7)` or `7`.
std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (std::string_view word : split(line.substr(0, line.find('#')), " \t,;")) {
    const std::size_t digits = word.find_first_not_of(kDigits);
    const std::size_t number = word.find_first_not_of(".)", digits);
    if (number == std::string_view::npos) continue;
    if (number > digits && !is_draw(word)) word.remove_prefix(number);
    words.push_back(word.substr(0, std::max<std::size_t>(1, word.find_last_not_of("!?") + 1)));
  }
  return words;
}

}  // namespace

void require_game_length(std::int64_t plies) {
  if (plies > kMaxGamePlies)
    throw InputError("the game is longer than the limit of {} plies", kMaxGamePlies);
}

std::vector<Move> MoveListReader::read(std::string_view line) {
  std::vector<Move> moves;
  for (const std::string_view word : words_of(line)) {
    if (read_result(lower_case(word))) {
      result_word_ = word;
      continue;
    }
    const std::optional<Move> move = parse_move(word);
    if (!move) {
      throw InputError("move {} ({}) is not a move from a1 to i9, such as e3-b3", plies_ + 1,
                       excerpt(word));
    }
    if (!result_word_.empty()) {
      throw InputError("{} follows the result {}", excerpt(word), excerpt(result_word_));
    }
    require_game_length(++plies_);
    moves.push_back(*move);
  }
  return moves;
}

bool MoveListReader::read_result(std::string_view word) {
  if (word == "1-0" || word == "0-1") {
    result_ = word == "1-0" ? Result::kWhite : Result::kBlack;
  } else if (is_draw(word)) {
    result_ = Result::kDraw;
  } else if (word == "white" || word == "black") {
    named_ = word == "white" ? Side::kWhite : Side::kBlack;
  } else if (word == "wins" || word == "won" || word == "resigns" || word == "resigned") {
    if (named_) result_ = win_for(word.starts_with('w') ? *named_ : opponent(*named_));
  } else {
    return word == "*" || word == "---";
  }
  return true;
}

bool is_title(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  if (words.empty()) return true;
  const bool mistyped = words[0].find_first_of(kDigits) == 1 && words[0][0] != '/';
  return !mistyped && std::ranges::none_of(words, [](auto word) { return !!parse_move(word); });
}

void play_move_list(Game& game, std::string_view text) {
  MoveListReader reader(game.plies());
  for (const std::string_view line : lines_of(text)) {
    for (const Move move : reader.read(line)) game.play_checked(move);
  }
}

std::vector<Game> parse_openings(const Game& start, std::string_view text) {
  const std::vector<std::string_view> lines = lines_of(text);
  auto line = std::ranges::find_if_not(lines, is_title);
  if (line == lines.end()) throw InputError("found no moves such as e3-b3");
  std::vector<Game> openings;
  for (; line != lines.end(); ++line) {
    Game game = start;
    naming_source(fmt::format("line {}", line - lines.begin() + 1), [&] {
      play_move_list(game, *line);
      if (game.over()) throw InputError("the opening ends the game");
    });
    if (game.plies() > start.plies()) openings.push_back(std::move(game));
  }
  if (openings.empty()) throw InputError("found no openings");
  return openings;
}

}  // namespace tablut
