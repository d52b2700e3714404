#include <algorithm>
#include <cctype>
#include <set>

#include "tools/records/entities.h"
#include "tools/records/pgn.h"

namespace tablut {
namespace {

/// In the order of Result.
constexpr std::array<std::string_view, 3> kScores{"1-0", "1/2-1/2", "0-1"};

std::string pgn_tag(std::string_view name, std::string_view value) {
  std::string text = fmt::format("[{} \"", name);
  for (const char letter : value) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += std::iscntrl(static_cast<unsigned char>(letter)) != 0 ? ' ' : letter;
  }
  return text + "\"]\n";
}

/// `time-control` as `Time_control`.
std::string pgn_name(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  if (name.empty()) return "_";
  name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

std::string pgn_tags(const RecordedGame& record, const Game& game, std::string_view score) {
  std::string text;
  std::set<std::string> written{"setup", "fen", "rules", "ruleset", "startingside"};
  const auto tag = [&](const std::string& name, std::string_view value) {
    if (written.insert(lower_case(name)).second) text += pgn_tag(name, value);
  };
  for (const auto& [name, own_name] : kPgnRoster) {
    const std::string_view unknown = name == "Date" ? "????.??.??" : "?";
    const std::string_view value = tag_of(record, own_name);
    tag(std::string(name), value.empty() ? unknown : value);
    written.emplace(own_name);
  }
  tag("Result", score);
  if (record.rules_assumed) written.emplace("variant");
  tag("Variant", describe(game.variant().rules()));
  if (has_own_start(record, game))
    text += pgn_tag("SetUp", "1") + pgn_tag("FEN", to_string(game.position_at(0)));
  if (record.reason && !game.over())
    tag("Termination",
        record.reason == StatedReason::kTime ? "time forfeit" : name_of(*record.reason));
  for (const auto& [name, value] : record.tags) tag(pgn_name(name), value);
  return text;
}

/// Fills lines of under 80 columns with words.
class MoveText {
 public:
  void word(std::string_view word) {
    if (!text_.empty() && !text_.ends_with('(')) text_ += has_room_for(word) ? ' ' : '\n';
    text_ += word;
  }

  /// A line that is only folded begins with a space, by which the reader joins it again.
  void comment(const std::string& comment) {
    if (comment.empty()) return;
    const std::string braced = "{" + with_entities(comment, "{}") + "}";
    std::string_view rest = braced;
    word(rest.substr(0, rest.find_first_of(" \n")));
    for (rest.remove_prefix(std::min(rest.find_first_of(" \n"), rest.size())); !rest.empty();) {
      const std::string_view piece = rest.substr(0, rest.find_first_of(" \n", 1));
      if (piece.starts_with(' ') && !has_room_for(piece.substr(1))) text_ += '\n';
      text_ += piece;
      rest.remove_prefix(piece.size());
    }
  }

  /// An even `ply` is White's.
  void line(const RecordedLine& moves, int ply) {
    bool interrupted = true;
    for (const RecordedMove& move : moves) {
      const std::string number = fmt::format("{}{} ", ply / 2 + 1, ply % 2 == 0 ? "." : "...");
      word((ply % 2 == 0 || interrupted ? number : "") + marked_name(move));
      comment(move.comment);
      for (const RecordedLine& variation : move.variations) {
        if (variation.empty()) continue;
        word("(");
        line(variation, ply);
        text_ += ')';
      }
      interrupted = !move.comment.empty() || !move.variations.empty();
      ++ply;
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] bool has_room_for(std::string_view word) const {
    constexpr std::size_t kColumns = 79;
    return text_.size() - (text_.rfind('\n') + 1) + 1 + word.size() <= kColumns;
  }

  std::string text_;
};

}  // namespace

std::string to_pgn(const RecordedGame& record, const Variant& variant) {
  const Game game = replay(record, variant);
  const std::optional<Result> result = result_of(record, game);
  const std::string_view score = result ? kScores[static_cast<std::size_t>(*result)] : "*";
  MoveText moves;
  moves.comment(record.comment);
  moves.line(record.moves, game.position_at(0).mover == Side::kWhite ? 0 : 1);
  moves.word(score);
  return fmt::format("{}\n{}\n", pgn_tags(record, game, score), moves.text());
}

}  // namespace tablut
