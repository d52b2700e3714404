#include "core/rule_examples.h"

#include <fmt/format.h>

#include "core/movement.h"
#include "core/notation.h"
#include "core/victims.h"
#include "core/wording.h"

namespace tablut {
namespace {

struct Probe {
  bool applies;
  std::string_view topic;
  std::string_view board;
  std::string_view move;
  std::string_view attempt;
};

bool is_about_moving(const Probe& probe) {
  return probe.topic == "Moves" || probe.topic == "Throne" || probe.topic == "Camps";
}

/// Nothing if the rules forbid a move that was to show something else.
std::optional<RuleExample> tried(const Variant& variant, const Probe& probe) {
  const Board board = parse_board(probe.board);
  const Move move = move_from(probe.move);
  Position position{board, board.black.has(move.from()) ? Side::kBlack : Side::kWhite};
  RuleExample example{probe.topic, board, move, {}, fmt::format("{}: ", probe.attempt)};
  if (!is_legal(variant, position, move)) {
    example.caption += "not allowed.";
    return is_about_moving(probe) ? std::optional(example) : std::nullopt;
  }
  const Result win = win_for(position.mover);
  example.victims = victims_of(variant, position, move);
  const Effect effect = apply_move(variant, position, move);
  if (effect.win) {
    example.caption += fmt::format("{}.", describe(win));
  } else if (effect.captured.any()) {
    example.caption += "a capture.";
  } else {
    example.caption += is_about_moving(probe) ? "allowed." : "nothing happens.";
  }
  return example;
}

}  // namespace

std::vector<RuleExample> rule_examples(const Variant& variant) {
  const Rules& rules = variant.rules();
  const bool corners = variant.hostile_corners().any();
  const std::initializer_list<Probe> probes{
      {true, "Moves", "/9/9/2T6/9/9/9/2t3K2/9/9/", "c3-g3", "Along a rank"},
      {true, "Moves", "/9/9/2T6/9/9/9/2t3K2/9/9/", "c3-c8", "Over a piece"},
      {rules.throne, "Throne", "/9/9/9/9/2t6/9/6K2/9/9/", "c5-g5", "Black crosses it"},
      {rules.throne, "Throne", "/9/9/2t6/9/9/9/4K4/9/9/", "e7-e5", "The king returns"},
      {rules.camps, "Camps", "/9/2T6/9/9/9/9/2t3K2/9/9/", "c2-g2", "Across a camp"},
      {true, "Captures", "/9/9/2Tt2T2/9/9/9/6K2/9/9/", "g3-e3", "Closing in"},
      {true, "Captures", "/9/9/2t1t4/9/9/9/3T2K2/9/9/", "d7-d3", "Moving between two"},
      {rules.shieldwall, "Captures", "/1TT6/1tt6/3t5/9/9/9/6K2/9/9/", "d3-d1", "A row on the edge"},
      {true, "King's arms", "/9/9/3Tt4/9/9/9/2t2K3/9/9/", "f7-f3", "The king closes in"},
      {rules.throne, "Hostile squares", "/9/9/2T6/4t4/9/9/2t3K2/9/9/", "c3-e3",
       "Against the throne"},
      {rules.camps, "Hostile squares", "/9/3t5/9/2T6/9/9/2t3K2/9/9/", "c4-c2", "Against a camp"},
      {corners, "Hostile squares", "/1t7/9/9/2T6/9/9/2t3K2/9/9/", "c4-c1", "Against a corner"},
      {true, "Escape", "/9/9/2t6/9/9/9/6K2/9/9/", "g7-g9", "To the edge"},
      {corners, "Escape", "/9/9/2t6/9/9/9/9/9/6K2/", "g9-i9", "To a corner"},
      {rules.exit_fort, "Escape", "/2TK1T3/2T2T3/3T2T2/9/9/9/2t6/9/9/", "g3-e3",
       "A fort on the edge"},
      {true, "King's capture", "/9/9/3t5/9/9/9/1tK6/9/9/", "d3-d7", "Two soldiers"},
      {true, "King's capture", "/9/9/3t5/9/9/2t6/1tK6/2t6/9/", "d3-d7", "Four soldiers"}};
  std::vector<RuleExample> examples{{"Layout", rules.start, std::nullopt, {}, "The start."}};
  for (const Probe& probe : probes) {
    if (!probe.applies) continue;
    if (std::optional<RuleExample> example = tried(variant, probe))
      examples.push_back(std::move(*example));
  }
  return examples;
}

}  // namespace tablut
