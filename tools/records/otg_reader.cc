#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/limits.h"
#include "core/notation.h"
#include "tools/records/entities.h"
#include "tools/records/otg.h"
#include "tools/records/rules_text.h"

namespace tablut {
namespace {

/// Cuts a record into words, and texts in brackets.
class Tokens {
 public:
  explicit Tokens(const GameText& game) : rest_(game.text), line_(game.first_line) {}

  /// Skips white space, and says whether anything follows.
  bool more() {
    take(rest_.find_first_not_of(" \t\r\n"));
    return !rest_.empty();
  }
  [[nodiscard]] bool at_bracket() const { return rest_.starts_with('['); }
  [[nodiscard]] std::string place() const { return fmt::format("line {}", line_); }

  std::string_view word() { return take(rest_.find_first_of(" \t\r\n[")); }

  /// With LF between its lines.
  std::string bracketed() {
    const std::size_t end = rest_.find(']');
    if (end == std::string_view::npos)
      throw InputError("this [ is never closed, so the file may be cut off");
    return fmt::to_string(fmt::join(lines_of(take(end + 1).substr(1, end - 1)), "\n"));
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line_ += line_breaks(taken);
    return taken;
  }

  std::string_view rest_;
  std::size_t line_;
};

/// The way to a line from the main one: for each step a ply, counted from the first turn of the
/// line that is left, and a variation's number. `3b.2.` is {5, 2}.
using Address = std::vector<int>;

/// Reads `3b.2.1a.`, leaving out its last part, which is the turn within the variation.
Address parse_address(std::string_view word) {
  const std::string lower = lower_case(word);
  const std::vector<std::string_view> parts = split(lower, ".");
  if (std::ssize(parts) > 2L * kMaxVariationDepth + 1) {
    throw InputError("variations are nested deeper than the limit of {}", kMaxVariationDepth);
  }
  Address address;
  for (const std::string_view part : parts) {
    int number = 0;
    const std::string_view letter(
        std::from_chars(part.data(), part.data() + part.size(), number).ptr,
        std::to_address(part.end()));
    const bool is_turn = address.size() % 2 == 0;
    const bool fits = is_turn ? letter == "a" || letter == "b" : letter.empty();
    if (!fits || number < 1 || number > kMaxGamePlies || parts.size() % 2 == 0) {
      throw InputError("{} is not a turn's number or a variation's address", excerpt(word));
    }
    address.push_back(is_turn ? 2 * (number - 1) + static_cast<int>(letter == "b") : number);
  }
  address.pop_back();
  return address;
}

/// Gathers the turns below the tags into lines, and then hangs each line on its parent.
class Turns {
 public:
  void read_word(std::string_view word) {
    if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) word = begin_turn(word);
    if (word.empty()) return;
    if (word.find_first_not_of('.') == std::string_view::npos) {
      if (line_->moves.empty()) line_->skipped = 1;
    } else if (word == "---") {
      resigned_ = resigned_ || line_ == &lines_[{}];
    } else {
      line_->moves.push_back(recorded(marked_move_from(word)));
    }
  }

  /// `first|second`, for the moves of the last turn.
  void read_comments(std::string_view text) {
    RecordedLine& moves = line_->moves;
    for (std::size_t index = turn_start_; !text.empty() && !moves.empty(); ++index) {
      const std::string_view part = text.substr(0, text.find('|'));
      text.remove_prefix(std::min(text.size(), part.size() + 1));
      std::string& comment = moves[std::min(index, moves.size() - 1)].comment;
      if (!comment.empty() && !trimmed(part).empty()) comment += ' ';
      comment += without_entities(trimmed(part));
    }
  }

  /// Whether the side to move at the end of the main line gave up.
  [[nodiscard]] bool resigned() const { return resigned_; }

  RecordedLine main_line() && {
    // An address sorts after its parent's, so going backwards finds every line complete.
    while (lines_.size() > 1) {
      auto last = lines_.extract(std::prev(lines_.end()));
      if (!last.mapped().moves.empty()) hang(last.key(), std::move(last.mapped()));
    }
    RecordedLine& moves = lines_[{}].moves;
    put_in_order(moves);
    return std::move(moves);
  }

 private:
  struct Line {
    RecordedLine moves;
    int skipped = 0;  ///< 1 if its first turn begins with dots.
    std::string_view name;
  };

  static void put_in_order(RecordedLine& moves) {
    for (RecordedMove& move : moves) std::ranges::reverse(move.variations);
  }

  /// Returns what follows the number without a space, as in `1.e3-b3`.
  std::string_view begin_turn(std::string_view word) {
    const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
    const bool main = digits == word.size() || word[digits] == '.';
    line_ = &lines_[main ? Address() : parse_address(word)];
    if (line_->name.empty()) line_->name = word;
    turn_start_ = line_->moves.size();
    return main ? word.substr(std::min(word.find_first_not_of('.', digits), word.size())) : "";
  }

  void hang(const Address& address, Line line) {
    const Address above(address.begin(), address.end() - 2);
    const auto parent = lines_.find(above);
    if (parent != lines_.end()) {
      // OpenTafl names the move that is replaced in the main line, but the one before it elsewhere.
      const int ply = address[above.size()];
      const int index = above.empty() ? ply : ply + 1 - parent->second.skipped;
      RecordedLine& moves = parent->second.moves;
      if (index < std::ssize(moves)) {
        put_in_order(line.moves);
        moves[index].variations.push_back(std::move(line.moves));
        return;
      }
    }
    throw InputError("the variation {} replaces no move of the game", excerpt(line.name));
  }

  std::map<Address, Line> lines_;
  Line* line_ = &lines_[{}];
  std::size_t turn_start_ = 0;
  bool resigned_ = false;
};

/// The tags that become members of a RecordedGame.
struct Header {
  std::optional<Rules> rules;
  std::optional<Rules> exact_rules;
  std::optional<std::string> position;
};

void read_tag(std::string_view tag, Header& header, RecordedGame& record) {
  const std::size_t colon = tag.find(':');
  if (colon == std::string_view::npos) {
    throw InputError("the tag {} has no colon after its name", excerpt(tag));
  }
  const std::string name = lower_case(trimmed(tag.substr(0, colon)));
  const std::string_view value = trimmed(tag.substr(colon + 1));
  if (std::ranges::any_of(name, [](unsigned char c) { return std::iscntrl(c) != 0; })) {
    throw InputError("the tag's name {} holds a line break or a control character", excerpt(name));
  }
  if (name == "rules") {
    header.rules = from_opentafl(value);
  } else if (name == kExactRulesTag) {
    header.exact_rules = parse_description(value);
  } else if (name == "position") {
    header.position = value;
  } else if (name == "start-comment") {
    record.comment = value;
  } else if (name != "result") {
    add_tag(record, name, value);
  } else if (const auto known = std::ranges::find(kOtgResults, value); known != kOtgResults.end()) {
    record.result = static_cast<Result>(known - kOtgResults.begin());
  } else if (value != "?" && !value.empty()) {
    record.warnings.push_back(fmt::format("the result {} is not 1, 0, -1 or ?", excerpt(value)));
  }
}

RecordedGame parse_otg(const GameText& game) {
  RecordedGame record;
  Tokens tokens(game);
  Header header;
  while (tokens.more() && tokens.at_bracket()) {
    naming_source(tokens.place(),
                  [&] { read_tag(without_entities(tokens.bracketed()), header, record); });
  }
  if (header.rules) {
    record.rules = without_position(*header.rules);
    record.start = Position{header.rules->start, header.rules->first};
  }
  if (header.exact_rules) record.rules = header.exact_rules;
  if (header.position) {
    naming_source("the position tag", [&] {
      if (record.start) {
        record.start = parse_position(*header.position, record.start->mover);
      } else {
        set_start(record, *header.position);
      }
    });
  }

  Turns turns;
  while (tokens.more()) {
    naming_source(tokens.place(), [&] {
      tokens.at_bracket() ? turns.read_comments(tokens.bracketed())
                          : turns.read_word(tokens.word());
    });
  }
  if (turns.resigned() && !record.reason) record.reason = StatedReason::kResignation;
  record.moves = std::move(turns).main_line();
  if (record.moves.empty()) {
    record.warnings.emplace_back("it has tags and no moves");
  } else if (is_made_of(split(game.text).back(), "0123456789.")) {
    record.warnings.emplace_back("the last turn has no move, so the file may be cut off");
  }
  return record;
}

}  // namespace

bool is_otg_tag(std::string_view line) {
  // A quote before the colon would make it one of PGN's.
  const std::size_t end = line.find_first_of(":\"]\r\n");
  return line.starts_with('[') && end > 1 && end != std::string::npos && line[end] == ':';
}

constexpr Format kOtgFormat{
    "an OpenTafl record", [](std::string_view line, std::string_view) { return is_otg_tag(line); },
    whole_file, parse_otg};

}  // namespace tablut
