#include "core/game_text.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/limits.h"
#include "core/notation.h"

namespace tablut {
namespace {

constexpr std::string_view kSeparators = " \t,;";

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// The bare words of a line, less its comment.
std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words = split(line.substr(0, line.find('#')), kSeparators);
  // People also type "1 - 0" and "e3 - b3".
  for (std::size_t i = 2; i < words.size(); ++i) {
    if (as_typed(words[i - 1]) != "-") continue;
    const std::string_view whole = from_to(words[i - 2], words[i]);
    if (!parse_score(whole) && !parse_move(bare_word(whole))) continue;
    words[i - 2] = whole;
    words[i - 1] = words[i] = "";
  }
  std::ranges::transform(words, words.begin(), bare_word);
  std::erase(words, "");
  return words;
}

/// The words at the head of a list, as a phrase is read from them.
class Phrase {
 public:
  explicit Phrase(std::span<const std::string_view> words) : words_(words) {}

  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] bool at_end() const { return length_ == words_.size(); }
  /// In lower case, and empty at the end.
  [[nodiscard]] std::string next() const { return at_end() ? "" : lower_case(words_[length_]); }

  bool take_if(bool wanted) {
    length_ += wanted ? 1 : 0;
    return wanted;
  }
  bool take(std::initializer_list<std::string_view> words) {
    return take_if(is_among(next(), words));
  }

 private:
  std::span<const std::string_view> words_;
  std::size_t length_ = 0;
};

/// Takes `on time`, `by resignation` or `(escape)`, if one is there. False if it is begun in vain.
bool take_reason(Phrase& phrase, StatedEnding& ending) {
  const bool begun = phrase.take({"on", "by"});
  std::string word = phrase.next();
  if (word.starts_with('(') && word.ends_with(')')) {
    word = word.substr(1, word.size() - 2);
  } else if (!begun) {
    return true;
  }
  if (const auto reason = parse_stated_reason(word)) ending.reason = reason;
  return phrase.take_if(parse_stated_reason(word) || std::ranges::count(kReasonNames, word) > 0) ||
         !begun;
}

/// Takes `White won`, `Black resigns`, `timeout` or `Draw`, and any reason after it.
bool take_verdict(Phrase& phrase, StatedEnding& ending) {
  const Side side = phrase.next() == "white" ? Side::kWhite : Side::kBlack;
  const bool named = phrase.take({"white", "black"});
  if (const std::string word = phrase.next(); phrase.take({"timeout", "resigns", "resigned"})) {
    ending.reason = parse_stated_reason(word);
    if (named) ending.result = win_for(opponent(side));
  } else if (named && phrase.take({"wins", "won"})) {
    ending.result = win_for(side);
  } else if (named && phrase.take({"loses", "lost"})) {
    ending.result = win_for(opponent(side));
  } else if (!named && phrase.take({"draw", "drawn"})) {
    ending.result = Result::kDraw;
  } else {
    return false;
  }
  return take_reason(phrase, ending);
}

}  // namespace

void require_game_length(std::int64_t plies) {
  if (plies > kMaxGamePlies)
    throw InputError("the game is longer than the limit of {} plies", kMaxGamePlies);
}

std::optional<Result> parse_score(std::string_view word) {
  const std::string score = as_typed(word);
  if (is_among(score, {"1-0", "1:0"})) return Result::kWhite;
  if (is_among(score, {"0-1", "0:1"})) return Result::kBlack;
  if (is_among(score, {"1/2-1/2", "1/2", "½-½", "½:½", "½", "0.5-0.5"})) return Result::kDraw;
  return std::nullopt;
}

std::optional<StatedReason> parse_stated_reason(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  if (is_among(name, {"timeout", "time forfeit"})) return StatedReason::kTime;
  if (is_among(name, {"resigns", "resigned"})) return StatedReason::kResignation;
  const auto found = std::ranges::find(kStatedReasonNames, name);
  if (found == kStatedReasonNames.end()) return std::nullopt;
  return static_cast<StatedReason>(found - kStatedReasonNames.begin());
}

std::string_view bare_word(std::string_view word) {
  const std::size_t digits = word.find_first_not_of(kDigits);
  const std::size_t number = word.find_first_not_of(".)", digits);
  if (number == std::string_view::npos) return {};
  if (constexpr std::string_view kEllipsis = "…"; word.substr(digits).starts_with(kEllipsis)) {
    word.remove_prefix(digits + kEllipsis.size());
  } else if (number > digits && !parse_score(word)) {
    word.remove_prefix(number);
  }
  return word.substr(0, word.find_last_not_of("!?.") + 1);
}

bool is_mistyped_move(std::string_view word) {
  const auto is_square = [](unsigned char file, unsigned char rank) {
    return std::isalpha(file) != 0 && std::isdigit(rank) != 0;
  };
  const auto square = std::ranges::adjacent_find(word, is_square);
  if (square == word.end() || std::isalnum(static_cast<unsigned char>(word[0])) == 0) return false;
  return square - word.begin() <= 1 || contains(word, "-");
}

std::vector<Move> MoveListReader::read(std::string_view line) {
  const Line known = read_known_words(line);
  if (!known.rest.empty()) refuse(known.rest);
  std::vector<Move> moves;
  std::ranges::transform(known.moves, std::back_inserter(moves), &MarkedMove::move);
  return moves;
}

MoveListReader::Line MoveListReader::read_known_words(std::string_view line) {
  Line known;
  const std::vector<std::string_view> all = words_of(line);
  for (std::span words(all); !words.empty();) {
    if (const std::optional<MarkedMove> move = parse_marked_move(words[0])) {
      if (closed()) {
        throw InputError("{} follows the result {}", excerpt(words[0]), excerpt(closing_words_));
      }
      require_game_length(++plies_);
      known.moves.push_back(*move);
      words = words.subspan(1);
    } else if (const std::size_t length = read_ending(words); length > 0) {
      closing_words_ = from_to(words[0], words[length - 1]);
      words = words.subspan(length);
    } else {
      known.rest = from_to(words[0], line);
      break;
    }
  }
  return known;
}

void MoveListReader::refuse(std::string_view rest) const {
  const std::string_view word = words_of(rest).front();
  throw InputError("move {} ({}) {}", plies_ + 1, excerpt(word), why_no_move(word));
}

std::size_t MoveListReader::read_ending(std::span<const std::string_view> words) {
  if (is_among(words[0], {"*", "---"})) return 1;
  Phrase phrase(words);
  StatedEnding ending = ending_;
  if (const std::optional<Result> score = parse_score(words[0]);
      phrase.take_if(score.has_value())) {
    ending.result = score;
    const std::size_t length = take_reason(phrase, ending) ? phrase.length() : 1;
    ending_ = ending;
    return length;
  }
  if (!take_verdict(phrase, ending)) return 0;
  // Plain words straight after it make it an opinion, as in "White wins from here".
  if (!phrase.at_end()) {
    const std::span<const std::string_view> rest = words.subspan(phrase.length());
    const std::string_view last = words[phrase.length() - 1];
    const bool full_stop = from_to(last, rest[0])[last.size()] == '.';
    StatedEnding ignored;
    Phrase next(rest);
    if (!full_stop && !parse_move(rest[0]) && !parse_score(rest[0]) && !take_verdict(next, ignored))
      return 0;
  }
  ending_ = ending;
  return phrase.length();
}

bool is_title(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  if (words.empty()) return true;
  const bool mistyped = words[0].find_first_of(kDigits) == 1 && words[0][0] != '/';
  return !mistyped && std::ranges::none_of(words, [](auto word) { return !!parse_move(word); });
}

std::vector<Move> parse_moves(std::string_view text) {
  std::vector<Move> moves;
  std::ranges::transform(split(text, " \t\r\n,"), std::back_inserter(moves), move_from);
  return moves;
}

void play_move_list(Game& game, std::string_view text) {
  MoveListReader reader(game.plies());
  for (const std::string_view line : lines_of(text)) {
    for (const Move move : reader.read(line)) {
      game.waive_repetition();
      game.play_checked(move);
    }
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
