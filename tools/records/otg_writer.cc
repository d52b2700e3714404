#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "core/notation.h"
#include "tools/records/entities.h"
#include "tools/records/otg.h"
#include "tools/records/rules_text.h"

namespace tablut {
namespace {

constexpr std::array<std::string_view, 5> kMeaningfulTags{"rules", kExactRulesTag, "position",
                                                          "result", "start-comment"};

std::string in_brackets(std::string safe) {
  std::ranges::replace_if(
      safe, [](unsigned char c) { return std::iscntrl(c) != 0 && c != '\n'; }, ' ');
  return "[" + safe + "]\n";
}

/// Plays a move, and writes it with its captures and any ending, as in `Ke5-e3xd3/f3`.
std::string play_and_name(Game& game, Move move) {
  std::string name = (move.from() == game.position().king ? "K" : "") + to_string(move);
  const Effect effect = game.play(move);
  char mark = 'x';
  for (const Square square : effect.captured) {
    name += std::exchange(mark, '/') + square_name(square);
  }
  if (effect.win == Reason::kEscape) name += "--";
  if (effect.win == Reason::kKingCaptured) name += "++";
  return name;
}

/// The variations of a move, with those that replace their own first moves beside them.
void gather(const RecordedMove& move, std::vector<const RecordedLine*>& variations) {
  for (const RecordedLine& line : move.variations) {
    if (line.empty()) continue;
    variations.push_back(&line);
    gather(line.front(), variations);
  }
}

/// Writes a line's turns and then its variations, leaving `game` as it was. The main line has no
/// `address`.
void write_line(const RecordedLine& line, const std::string& address, Game& game,
                std::string& text) {
  const bool main = address.empty();
  const int start = game.plies();
  const int skipped = start % 2;
  const int end = skipped + static_cast<int>(line.size());
  for (int turn = 0; 2 * turn < end; ++turn) {
    text += fmt::format("{}{}{}.", address, turn + 1, main ? "" : "a");
    if (turn == 0 && skipped == 1) text += " .....";
    std::vector<std::string> comments;
    for (int ply = std::max(2 * turn, skipped); ply < std::min(2 * turn + 2, end); ++ply) {
      text += " " + play_and_name(game, line[ply - skipped].move);
      comments.push_back(with_entities(line[ply - skipped].comment, "[]|"));
    }
    text += '\n';
    if (!std::ranges::all_of(comments, &std::string::empty)) {
      text += in_brackets(fmt::to_string(fmt::join(comments, "|")));
    }
  }
  while (game.plies() > start) game.undo();

  for (int ply = skipped; ply < end; ++ply) {
    std::vector<const RecordedLine*> variations;
    if (main || ply > skipped) gather(line[ply - skipped], variations);
    // OpenTafl names the move that is replaced in the main line, but the one before it elsewhere.
    const int named = main ? ply : ply - 1;
    for (std::size_t i = 0; i < variations.size(); ++i) {
      text += '\n';
      write_line(*variations[i],
                 fmt::format("{}{}{}.{}.", address, named / 2 + 1, "ab"[named % 2], i + 1), game,
                 text);
    }
    game.play(line[ply - skipped].move);
  }
  while (game.plies() > start) game.undo();
}

}  // namespace

std::string to_otg(const RecordedGame& record, const Variant& variant) {
  const Game played = replay(record, variant);
  std::string text;
  const auto tag = [&](std::string_view name, std::string_view value) {
    text += in_brackets(with_entities(fmt::format("{}:{}", name, value), "[]"));
  };
  for (const auto& [name, value] : record.tags) {
    // Another format's tag must not pass for one that OpenTafl gives a meaning.
    const std::string lower = lower_case(trimmed(name.substr(0, name.find(':'))));
    tag(std::ranges::count(kMeaningfulTags, lower) > 0 ? "original-" + name : name, value);
  }
  if (record.reason && !played.over()) tag(kTerminationTag, name_of(*record.reason));
  // The format is told by its first tag, which must then have a plain name.
  const std::string unusual = is_otg_tag(text) ? "" : std::exchange(text, "");
  const std::optional<Result> result = result_of(record, played);
  tag("result", result ? kOtgResults[static_cast<std::size_t>(*result)] : "?");
  text += unusual;
  if (!record.comment.empty()) tag("start-comment", record.comment);

  const Position& start = played.position_at(0);
  if (!record.rules_assumed) {
    // OpenTafl does not read its own position tag, so the start goes into the rules.
    Rules rules = variant.rules();
    rules.start = static_cast<const Board&>(start);
    rules.first = start.mover;
    const std::string nearest = to_opentafl(rules);
    if (without_position(from_opentafl(nearest)) != variant.rules())
      tag(kExactRulesTag, describe(variant.rules()));
    tag("rules", nearest);
  } else if (record.start) {
    tag("position", to_string(start));
  }
  text += '\n';

  Game game(variant, start);
  write_line(record.moves, "", game, text);
  return text;
}

}  // namespace tablut
