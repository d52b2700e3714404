#include "tools/records/record.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/text.h"

namespace tablut {
namespace {

void play_line(const RecordedLine& line, Game& game, const MoveWatcher& watch) {
  for (const RecordedMove& recorded : line) {
    game.waive_repetition();
    for (const RecordedLine& variation : recorded.variations) {
      const int plies = game.plies();
      naming_source(fmt::format("instead of move {} ({})", plies + 1, to_string(recorded.move)),
                    [&] { play_line(variation, game, {}); });
      while (game.plies() > plies) game.undo();
    }
    require_game_length(game.plies() + 1);
    const Effect effect = game.play_checked(recorded.move);
    if (watch) watch(recorded, game, effect);
  }
}

}  // namespace

void add_tag(RecordedGame& record, std::string_view name, std::string_view value) {
  if (const auto reason = parse_stated_reason(value); reason && name == kTerminationTag) {
    record.reason = reason;
  } else {
    record.tags.emplace_back(name, value);
  }
}

void set_start(RecordedGame& record, std::string_view position) {
  record.start = parse_position(position, record.rules.value_or(Rules()).first);
  record.mover_assumed = !record.rules && split(position).size() == 1;
}

void set_variant(RecordedGame& record, std::string_view name) {
  try {
    record.rules = parse_description(name);
  } catch (const InputError& error) {
    if (!trimmed(name).empty() && !lower_case(trimmed(name)).ends_with("tablut"))
      record.warnings.push_back(fmt::format("the variant is ignored: {}", error.what()));
  }
}

std::optional<Result> parse_result(std::string_view word) {
  const auto found = std::ranges::find(kResultNames, lower_case(word));
  if (found == kResultNames.end()) return parse_score(word);
  return static_cast<Result>(found - kResultNames.begin());
}

std::string_view tag_of(const RecordedGame& record, std::string_view name) {
  const auto tag =
      std::ranges::find_if(record.tags, [&](const auto& one) { return one.first == name; });
  return tag == record.tags.end() ? std::string_view() : tag->second;
}

int inherited_plies(const RecordedGame& record) {
  for (const auto& [name, value] : record.tags) {
    if (lower_case(name) == "inherited") return std::max(0, integer_in<int>(value).value_or(0));
  }
  return 0;
}

std::string title_of(const RecordedGame& record) {
  const std::string_view white = tag_of(record, kWhiteTag);
  const std::string_view black = tag_of(record, kBlackTag);
  std::string rules = record.rules_assumed ? "Tablut" : describe(record.rules.value_or(Rules()));
  if (white.empty() || black.empty()) return rules;
  return fmt::format("{} (White) against {} (Black), {}", white, black, rules);
}

void add_comment(std::string& comment, std::string_view text) {
  for (const std::string_view line : lines_of(text)) {
    if (trimmed(line).empty()) continue;
    if (!comment.empty()) comment += '\n';
    comment += trimmed(line);
  }
}

std::string marked_name(const RecordedMove& move) {
  std::string name = to_string(move.move);
  for (const Square square : move.marks) name += "x" + square_name(square);
  return name;
}

RecordedLine parse_line(std::string_view text, MoveListReader& reader) {
  RecordedLine moves;
  for (const std::string_view line : lines_of(text)) {
    const MoveListReader::Line known = reader.read_known_words(line);
    if (!known.rest.empty()) reader.refuse(known.rest);
    std::ranges::transform(known.moves, std::back_inserter(moves), recorded);
  }
  return moves;
}

RecordedLine line_of(const std::vector<Move>& moves) {
  RecordedLine line;
  line.reserve(moves.size());
  for (const Move move : moves) line.push_back({move});
  return line;
}

std::vector<Move> moves_of(const RecordedLine& line) {
  std::vector<Move> moves;
  moves.reserve(line.size());
  for (const RecordedMove& recorded : line) moves.push_back(recorded.move);
  return moves;
}

RecordedGame record_of(const Game& game) {
  RecordedGame record;
  record.rules = game.variant().rules();
  record.start = game.position_at(0);
  record.moves = line_of(game.moves());
  if (const auto outcome = game.outcome()) record.result = outcome->result;
  return record;
}

Position start_of(const RecordedGame& record, const Variant& variant) {
  Position start = record.start.value_or(variant.start());
  if (record.mover_assumed) start.mover = variant.rules().first;
  return start;
}

bool has_own_start(const RecordedGame& record, const Game& game) {
  return game.position_at(0) != game.variant().start() || (record.rules_assumed && record.start);
}

Game replay(const RecordedGame& record, const Variant& variant, const MoveWatcher& watch) {
  Game game(variant, start_of(record, variant));
  play_line(record.moves, game, watch);
  if ((record.reason && !record.reason_assumed) ||
      record.result.value_or(Result::kBlack) != Result::kBlack)
    game.waive_repetition();
  return game;
}

std::optional<Result> result_of(const RecordedGame& record, const Game& game) {
  if (game.over()) return game.outcome()->result;
  if (record.result || !record.reason) return record.result;
  return record.reason == StatedReason::kPlyLimit ? Result::kDraw : win_for(opponent(game.mover()));
}

std::string_view reason_of(const RecordedGame& record, const Game& game) {
  if (game.over()) return name_of(game.outcome()->reason);
  return record.reason ? name_of(*record.reason) : "";
}

}  // namespace tablut
