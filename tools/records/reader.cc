#include "tools/records/reader.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>

#include "tools/records/bologna_log.h"
#include "tools/records/bologna_state.h"
#include "tools/records/diagram.h"
#include "tools/records/fen_lines.h"
#include "tools/records/game_rows.h"
#include "tools/records/game_table.h"
#include "tools/records/json_game.h"
#include "tools/records/letter_boards.h"
#include "tools/records/list_heading.h"
#include "tools/records/move_list.h"
#include "tools/records/otg.h"
#include "tools/records/pgn.h"
#include "tools/records/saved_games.h"
#include "tools/records/short_script.h"
#include "training/data/shard.h"

namespace tablut {
namespace {

/// Each line is offered to these in turn, until one says that its format begins there.
constexpr std::array kFormats{
    &kOtgFormat,          &kBolognaLogFormat,  &kJsonGameFormat,    &kBolognaStateFormat,
    &kLetterBoardsFormat, &kLetterTableFormat, &kTaflZeroFormat,    &kBerlinFormat,
    &kUciFormat,          &kDiagramFormat,     &kShortScriptFormat, &kSavedGamesFormat,
    &kGameTableFormat,    &kGameRowsFormat,    &kPgnFormat,         &kMoveListFormat};

bool is_fence(std::string_view line) { return line.starts_with("```") || line.starts_with("~~~"); }

/// If the first game stands in Markdown's fences, they and all prose from there on become spaces.
void blank_markdown(std::string& text) {
  if (!contains(text, "```") && !contains(text, "~~~")) return;
  const std::vector<GameText> lines = numbered_lines({text});
  const auto first = std::ranges::find_if(lines, [](const GameText& line) {
    return is_fence(line.text) || !is_heading_line(line.text) || line.text.starts_with('[') ||
           line.text.starts_with('{');
  });
  if (first == lines.end() || !is_fence(first->text)) return;
  bool inside = false;
  for (const GameText& line : std::span(first, lines.end())) {
    const bool fence = is_fence(line.text);
    if (fence) inside = !inside;
    if (!line.text.empty() && (fence || (!inside && !is_rules_line(line.text))))
      std::fill_n(text.begin() + (line.text.data() - text.data()), line.text.size(), ' ');
  }
}

/// The format, and the text from where it begins. Only a move list keeps its title.
std::pair<const Format*, GameText> recognise(std::string_view text) {
  constexpr std::size_t kLongestTitle = 10'000;
  const std::vector<GameText> lines = numbered_lines({text.substr(0, kMaxRecordBytes)});
  std::size_t title_lines = 0;
  for (const GameText& line : lines) {
    if (line.text.empty()) continue;
    const std::string_view rest = from_to(line.text, text);
    const auto format = std::ranges::find_if(
        kFormats, [&](const Format* one) { return one->begins(line.text, rest); });
    if (format != kFormats.end() && *format != &kMoveListFormat)
      return {*format, {rest, line.first_line}};
    if (format != kFormats.end() || ++title_lines > kLongestTitle) break;
  }
  return {&kMoveListFormat, {text}};
}

template <typename Read>
auto naming_format(const Format& format, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError("{} (the file was taken for {})", error.what(), format.name);
  }
}

RecordedGame parse_game(const Format& format, const GameText& game) {
  if (game.text.size() > kMaxRecordBytes)
    throw InputError("the game is larger than the limit of {} KiB", kMaxRecordBytes / 1024);
  return format.parse(game);
}

std::vector<GameText> games_of(const Format& format, const GameText& file, bool game_is_chosen) {
  std::vector<GameText> games = format.split(file);
  if (games.empty()) throw InputError("it has no games, so it may be cut off");
  if (&format != &kMoveListFormat || games.size() > 1) return games;
  std::vector<GameText> parts = unmarked_games(file);
  if (parts.empty() || (!game_is_chosen && are_legal_lists(games))) return games;
  return parts;
}

/// A pipe is never looked into, since what is read from it is gone.
bool is_hdf5(const std::filesystem::path& path) {
  constexpr std::string_view kSignature = "\x89HDF\r\n\x1a\n";
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::string head(kSignature.size(), '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  return head == kSignature;
}

RecordedGame shard_game(const Shard& shard, std::size_t index) {
  const ShardGame& played = shard.games[index];
  RecordedGame record;
  record.rules = played.rules;
  record.tags = {{"event", fmt::format("Self-play at step {}", played.checkpoint)}};
  record.moves = line_of(played.moves);
  record.random_plies = static_cast<int>(played.opening_plies());
  record.result = played.outcome.result;
  if (played.outcome == Outcome{Result::kDraw, Reason::kPlyLimit})
    record.reason = StatedReason::kPlyLimit;
  return record;
}

}  // namespace

GameFile::GameFile(std::size_t size, std::function<RecordedGame(std::size_t)> read)
    : size_(size), read_(std::move(read)) {}

std::string without_markup(std::string text) {
  // Text that is copied from a web page has no-break spaces.
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  for (auto at = text.find(kNoBreakSpace); at != std::string::npos;
       at = text.find(kNoBreakSpace, at))
    text.replace(at, kNoBreakSpace.size(), kNoBreakSpace.size(), ' ');
  blank_markdown(text);
  return text;
}

bool is_move_list(std::string_view text) { return recognise(text).first == &kMoveListFormat; }

GameFile GameFile::from_text(std::string text, bool game_is_chosen) {
  const auto kept = std::make_shared<const std::string>(without_markup(std::move(text)));
  const auto recognised = recognise(*kept);
  const Format* const format = recognised.first;
  std::vector<GameText> games =
      naming_format(*format, [&] { return games_of(*format, recognised.second, game_is_chosen); });
  const std::string_view title(std::string_view(*kept).begin(), recognised.second.text.begin());
  const std::optional<Rules> rules =
      naming_format(*format, [&] { return rules_named_in({title}); });
  const std::size_t size = games.size();
  return {size, [kept, format, rules, games = std::move(games)](std::size_t index) {
            RecordedGame record =
                naming_format(*format, [&] { return parse_game(*format, games[index]); });
            if (!record.rules) record.rules = rules;
            return record;
          }};
}

GameFile GameFile::from_path(const std::filesystem::path& path, bool game_is_chosen) {
  GameFile file = [&] {
    if (!is_hdf5(path)) {
      std::string text = read_text_file(path, kMaxGameFileBytes);
      return naming_source(path.string(),
                           [&] { return from_text(std::move(text), game_is_chosen); });
    }
    const auto shard = std::make_shared<const Shard>(read_shard(path));
    if (shard->games.empty()) throw InputError("{}: it has no games", path.string());
    return GameFile(shard->games.size(),
                    [shard](std::size_t index) { return shard_game(*shard, index); });
  }();
  file.path_ = path.string();
  return file;
}

RecordedGame GameFile::game(std::optional<std::size_t> number) const {
  const std::string prefix = path_.empty() ? "" : path_ + ": ";
  if (!number && size_ > 1)
    throw InputError("{}it has {} games: choose one with --game N", prefix, size_);
  const std::size_t chosen = number.value_or(1);
  if (chosen < 1 || chosen > size_)
    throw InputError("{}there is no game {}: it has {}", prefix, chosen, size_);
  const std::string place = place_of(chosen);
  return place.empty() ? read_(0) : naming_source(place, [&] { return read_(chosen - 1); });
}

std::string GameFile::place_of(std::size_t number) const {
  if (size_ == 1) return path_;
  return fmt::format("{}{}game {}", path_, path_.empty() ? "" : ": ", number);
}

}  // namespace tablut
