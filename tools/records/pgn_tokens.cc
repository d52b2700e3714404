#include "tools/records/pgn_tokens.h"

#include "core/game_text.h"

namespace tablut {
namespace {

/// Where the tag that `text` begins with has its `]`, or else where its line ends.
std::size_t tag_end(std::string_view text) {
  bool quoted = false;
  std::size_t at = 0;
  for (; at < text.size() && text[at] != '\r' && text[at] != '\n'; ++at) {
    if (text[at] == ']' && !quoted) break;
    if (text[at] == '"') quoted = !quoted;
    if (text.substr(at, 2) == R"(\")" || text.substr(at, 2) == R"(\\)") ++at;
  }
  return at;
}

}  // namespace

std::string_view PgnTokens::take(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  line_ += line_breaks(taken);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::optional<PgnToken> PgnTokens::next() {
  using enum PgnToken::Kind;
  for (take(rest_.find_first_not_of(" \t\r\n,")); !rest_.empty();
       take(rest_.find_first_not_of(" \t\r\n,"))) {
    const auto token = [&, line = line_](PgnToken::Kind kind, std::size_t length) {
      return PgnToken{kind, take(length), line};
    };
    switch (rest_[0]) {
      case '[': {
        const std::size_t end = tag_end(rest_);
        return rest_.substr(end).starts_with(']') ? token(kTag, end + 1) : token(kOther, end);
      }
      case '{': {
        const std::size_t end = rest_.find('}');
        return end == std::string_view::npos ? token(kOther, end) : token(kComment, end + 1);
      }
      case ';':
      case '%':
      case '#': return token(kLineComment, rest_.find_first_of("\r\n"));
      case '(': return token(kOpen, 1);
      case ')': return token(kClose, 1);
      default: break;
    }
    PgnToken word = token(kOther, rest_.find_first_of(" \t\r\n,[{;()$", 1));
    if (word.text.starts_with('$') && is_made_of(word.text.substr(1), kDigits)) word.kind = kGlyph;
    if (word.text.ends_with('#')) word.text.remove_suffix(1);
    word.text = bare_word(word.text);
    if (parse_move(word.text)) word.kind = kMove;
    if (as_typed(word.text) == "--" || word.text == "Z0") word.kind = kPass;
    if (word.text == "*" || parse_score(word.text)) word.kind = kResult;
    if (!word.text.empty()) return word;
  }
  return std::nullopt;
}

}  // namespace tablut
