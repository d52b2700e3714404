#include <algorithm>
#include <set>

#include "core/game_text.h"
#include "tools/records/entities.h"
#include "tools/records/pgn.h"
#include "tools/records/pgn_tags.h"
#include "tools/records/pgn_tokens.h"

namespace tablut {
namespace {

using Kind = PgnToken::Kind;

bool is_pgn_tag(std::string_view line) {
  const std::size_t quote = line.find('"');
  return line.starts_with('[') && quote != std::string_view::npos &&
         split(line.substr(1, quote - 1)).size() == 1;
}

bool has_plain_words(std::string_view text) {
  return std::ranges::any_of(split(text, " \t,;"), [](std::string_view word) {
    word = bare_word(word);
    return !word.empty() && !parse_move(word) && !parse_score(word);
  });
}

/// Without tags, it is PGN if it shows something that a move list cannot have before any remark.
bool begins_pgn(std::string_view line, std::string_view rest) {
  if (is_pgn_tag(line)) return true;
  if (!contains(line, "{") && is_title(line)) return false;
  PgnTokens tokens({rest});
  bool after_aside = false;
  bool after_move = false;
  bool after_open = false;
  while (const std::optional<PgnToken> token = tokens.next()) {
    const bool is_play = token->kind == Kind::kMove || token->kind == Kind::kResult;
    if (token->text.starts_with('{') || token->kind == Kind::kGlyph) return true;
    if (is_play && after_aside) return true;
    if (token->kind == Kind::kOther || (token->kind == Kind::kOpen && !after_move)) return false;
    after_move = after_move || is_play;
    after_open = after_open || token->kind == Kind::kOpen;
    after_aside = after_aside || (token->kind == Kind::kClose && after_open) ||
                  (token->text.starts_with(';') && has_plain_words(token->text));
  }
  return false;
}

/// Follows a file's tokens, to tell where each game begins.
class GameBounds {
 public:
  /// Whether `token` begins another game.
  [[nodiscard]] bool ends_before(const PgnToken& token) const {
    const bool is_comment = token.kind == Kind::kComment || token.kind == Kind::kLineComment;
    if (token.kind == Kind::kTag)
      return has_moves_ || tags_.contains(lower_case(pgn_tag_name(token.text)));
    return result_line_ && (!is_comment || token.line != *result_line_);
  }

  void take(const PgnToken& token) {
    if (token.kind == Kind::kTag) tags_.insert(lower_case(pgn_tag_name(token.text)));
    if (token.kind == Kind::kOpen) ++depth_;
    if (token.kind == Kind::kClose) --depth_;
    if (token.kind == Kind::kResult && depth_ <= 0) result_line_ = token.line;
    has_moves_ = has_moves_ || token.kind == Kind::kMove || token.kind == Kind::kResult;
    is_broken_ =
        is_broken_ || (token.kind == Kind::kOther &&
                       (is_mistyped_move(token.text) || contains("[{", token.text.substr(0, 1))));
  }

  /// False for mere words and comments between games.
  [[nodiscard]] bool is_game() const { return has_moves_ || is_broken_ || !tags_.empty(); }

 private:
  std::set<std::string> tags_;
  int depth_ = 0;
  bool has_moves_ = false;
  bool is_broken_ = false;
  std::optional<std::size_t> result_line_;
};

std::vector<GameText> split_pgn(const GameText& file) {
  std::vector<GameText> games;
  GameBounds bounds;
  PgnTokens tokens(file);
  while (const std::optional<PgnToken> token = tokens.next()) {
    if (games.empty() || bounds.ends_before(*token) ||
        (token->kind == Kind::kTag && !bounds.is_game())) {
      if (!games.empty() && !bounds.is_game()) games.pop_back();
      games.push_back({token->text, token->line});
      bounds = {};
    }
    games.back().text = from_to(games.back().text, token->text);
    bounds.take(*token);
  }
  if (!games.empty() && !bounds.is_game()) games.pop_back();
  return games;
}

/// A line of a comment that begins with a space goes on from the one before.
std::string unfolded(std::string_view comment) {
  std::string text;
  for (const std::string_view line : lines_of(comment)) {
    if (trimmed(line).empty()) continue;
    text += line.starts_with(' ') ? ' ' : '\n';
    text += trimmed(line);
  }
  return without_entities(text);
}

/// Builds a record from its tokens.
class PgnGame {
 public:
  void take(const PgnToken& token) {
    const std::string_view text = token.text;
    switch (token.kind) {
      case Kind::kTag: tags_.take(text, record_); break;
      case Kind::kComment: take_comment(unfolded(text.substr(1, text.size() - 2))); break;
      case Kind::kLineComment: take_comment(text.substr(1)); break;
      case Kind::kOpen: open_variation(); break;
      case Kind::kClose: close_variation(); break;
      case Kind::kResult:
        if (lines_.size() == 1) closing_ = text;
        break;
      case Kind::kPass: take_pass(); break;
      case Kind::kGlyph: break;
      default: take_move(text);
    }
  }

  RecordedGame record() && {
    if (lines_.size() > 1) throw InputError("a ( is never closed, so the file may be cut off");
    record_.moves = std::move(lines_.front().moves);
    record_.comment = std::move(lines_.front().comment);
    tags_.finish(record_);
    if (const std::optional<Result> score = parse_score(closing_)) {
      if (record_.result && record_.result != score)
        warn(fmt::format("the Result tag differs from the closing {}, which is taken", closing_));
      record_.result = score;
    }
    if (!record_.result) record_.reason.reset();
    if (record_.moves.empty()) {
      warn(tags_.any() ? "it has tags and no moves" : "it has no moves");
    } else if (closing_.empty() && tags_.any()) {
      warn("the moves have no closing result, so the file may be cut off");
    }
    return std::move(record_);
  }

 private:
  struct Line {
    RecordedLine moves;
    std::string comment;              ///< Before its first move.
    std::optional<std::size_t> pass;  ///< The index of the first move that is none.
  };

  void warn(std::string text) { record_.warnings.push_back(std::move(text)); }

  void take_comment(std::string_view text) {
    Line& line = lines_.back();
    add_comment(line.moves.empty() ? line.comment : line.moves.back().comment, text);
  }

  void take_move(std::string_view word) {
    if (word.starts_with('{') || word.starts_with('['))
      throw InputError("this {} is never closed, so the file may be cut off", word[0]);
    lines_.back().moves.push_back(recorded(marked_move_from(word)));
  }

  void take_pass() {
    if (lines_.size() == 1) throw InputError("the main line has a pass, and Tablut has no passing");
    Line& line = lines_.back();
    if (!line.pass) line.pass = line.moves.size();
    line.moves.emplace_back();
  }

  void open_variation() {
    if (lines_.back().moves.empty()) throw InputError("a variation stands before any move");
    if (std::ssize(lines_) > kMaxVariationDepth)
      throw InputError("variations are nested deeper than the limit of {}", kMaxVariationDepth);
    lines_.emplace_back();
  }

  void close_variation() {
    if (lines_.size() == 1) throw InputError("this ) closes nothing");
    Line variation = std::move(lines_.back());
    lines_.pop_back();
    if (variation.pass) {
      warn("a variation is left out from its pass (--) on");
      variation.moves.resize(*variation.pass);
    }
    if (variation.moves.empty()) {
      take_comment(variation.comment);
      return;
    }
    add_comment(variation.comment, variation.moves.front().comment);
    variation.moves.front().comment = std::move(variation.comment);
    lines_.back().moves.back().variations.push_back(std::move(variation.moves));
  }

  RecordedGame record_;
  std::vector<Line> lines_{1};  ///< The main line, and the variations that are open.
  PgnTags tags_;
  std::string_view closing_;
};

RecordedGame parse_pgn(const GameText& text) {
  PgnGame game;
  PgnTokens tokens(text);
  while (const std::optional<PgnToken> token = tokens.next())
    naming_line(token->line, [&] { game.take(*token); });
  return std::move(game).record();
}

}  // namespace

constexpr Format kPgnFormat{"PGN", begins_pgn, split_pgn, parse_pgn};

}  // namespace tablut
