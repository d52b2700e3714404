#include "tools/web/kept_game.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/digest.h"
#include "core/base/text.h"
#include "core/game_json.h"
#include "tools/analysis/analysis_json.h"
#include "tools/analysis/annotation.h"
#include "tools/analysis/wording.h"
#include "tools/engine/request.h"
#include "tools/records/checking.h"
#include "tools/records/record_json.h"
#include "tools/web/json_in.h"

namespace tablut {
namespace {

bool tells_of_a_game(const RecordedGame& record) {
  return !record.moves.empty() && (record.result || !tag_of(record, kWhiteTag).empty() ||
                                   !tag_of(record, kBlackTag).empty());
}

/// Adds to `path` the moves to the comment by which version 1 marked a game's end, once another
/// line had been promoted.
bool find_old_end(const RecordedLine& line, std::vector<Move>& path) {
  const auto start = std::ssize(path);
  for (const RecordedMove& recorded : line) {
    for (const RecordedLine& variation : recorded.variations) {
      if (find_old_end(variation, path)) return true;
    }
    path.push_back(recorded.move);
    if (contains(recorded.comment, "The game ended here: ")) return true;
  }
  path.erase(path.begin() + start, path.end());
  return false;
}

void add_comment_note(std::string_view comment, std::uint64_t place,
                      std::set<std::uint64_t>& notes) {
  // Formats fold lines in their own ways.
  const std::vector<std::string_view> words = split(comment);
  if (!words.empty()) notes.insert(digest_of(fmt::format(" {}", fmt::join(words, " ")), place));
}

/// Each move is known by a digest of those that lead to it.
void add_line_notes(const RecordedLine& line, std::uint64_t place, std::set<std::uint64_t>& notes) {
  for (const RecordedMove& recorded : line) {
    for (const RecordedLine& other : recorded.variations) add_line_notes(other, place, notes);
    place = digest_of(to_string(recorded.move), place);
    notes.insert(place);
    add_comment_note(recorded.comment, place, notes);
  }
}

std::vector<std::uint64_t> notes_of(const RecordedGame& record, const std::vector<Move>& main,
                                    const std::optional<Review>& review) {
  std::set<std::uint64_t> notes;
  add_comment_note(record.comment, 0, notes);
  add_line_notes(record.moves, 0, notes);
  std::uint64_t place = 0;
  for (const Move move : main) notes.erase(place = digest_of(to_string(move), place));
  if (review && !review->moves.empty()) {
    std::uint64_t verdicts = 0;
    for (const MoveReview& move : review->moves)
      verdicts = digest_of(describe(move.played), verdicts);
    notes.insert(verdicts);
  }
  return {notes.begin(), notes.end()};
}

}  // namespace

KeptGame kept_game(RecordedGame record) {
  std::optional<Review> review = take_review(record);
  const bool was_played = tells_of_a_game(record);
  std::vector<std::uint64_t> notes = notes_of(record, moves_of(record.moves), review);
  return {.record = std::move(record),
          .was_played = was_played,
          .review = std::move(review),
          .notes = std::move(notes)};
}

KeptGame kept_game_in(const nlohmann::json& entry) {
  RecordedGame record = record_in(entry);
  const nlohmann::json* played = field_in(entry, "played");
  const std::vector<Move> line = played != nullptr ? moves_in(*played) : moves_of(record.moves);
  std::optional<Review> review = review_in(entry, line);
  std::vector<std::uint64_t> notes = notes_of(record, line, review);
  record.moves = line_of(line);
  const Variant variant(record.rules.value());
  return {.record = checked(std::move(record), variant),
          .was_played = played != nullptr,
          .repeat = entry.value("repeat", 0),
          .review = std::move(review),
          .is_in_progress =
              field_in(entry, "opponent") != nullptr && field_in(entry, "result") == nullptr,
          .is_diagram = field_in(entry, "draft") != nullptr,
          .notes = std::move(notes)};
}

Json kept_json(const KeptGame& game) {
  Json entry = record_json(game.record);
  entry.erase("warnings");
  const std::vector<Move> line = moves_of(game.record.moves);
  entry["played"] = game.was_played ? Json(move_names(line)) : Json();
  entry["repeat"] = game.repeat;
  entry["reviews"] = Json::array();
  if (!game.review) return entry;
  const Variant variant(game.record.rules.value());
  const Game judged = replay(game.record, variant).up_to(game.review->moves.back().ply);
  Json report = review_json(judged, *game.review);
  report.erase("mistakes");
  entry["reviews"].push_back({{"line", move_names(judged.moves())}, {"report", std::move(report)}});
  return entry;
}

nlohmann::json upgraded(nlohmann::json entry) {
  if (entry.contains("played")) return entry;
  const RecordedGame record = record_in(entry);
  std::vector<Move> line;
  if (!entry.value("continued", false) || !find_old_end(record.moves, line))
    line = moves_of(record.moves);
  entry["played"] = tells_of_a_game(record) ? nlohmann::json(move_names(line)) : nullptr;
  entry.erase("continued");
  entry.erase("showing");
  return entry;
}

std::string origin_of(const KeptGame& game) {
  const RecordedGame& record = game.record;
  // Each format has its own order and letter case for tags.
  std::vector<std::string> parts;
  parts.reserve(record.tags.size());
  for (const auto& [name, value] : record.tags) parts.push_back(lower_case(name) + ':' + value);
  std::ranges::sort(parts);
  const Rules& rules = record.rules.value();
  std::string text = fmt::format(
      "{}\n{}\n{}\n{}\n{}", describe(rules),
      to_string(record.start.value_or(Position{rules.start, rules.first})),
      to_string(moves_of(record.moves)), record.result ? name_of(*record.result) : "", game.repeat);
  for (const std::string& part : parts) text += '\n' + part;
  return digest_text(text);
}

}  // namespace tablut
