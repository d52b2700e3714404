#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "tools/records/record.h"

// Reads the formats of `docs/game-files.md`, telling them apart by their content. Whatever is
// wrong throws InputError, but it is `RulesChoice` that judges the moves.
namespace tablut {

inline constexpr std::size_t kMaxGameFileBytes = 64 << 20;
/// For one game's text.
inline constexpr std::size_t kMaxRecordBytes = 4 << 20;

/// `text` with spaces in place of no-break spaces, and of the Markdown round its games.
std::string without_markup(std::string text);

/// Whether no other format claims `text`.
bool is_move_list(std::string_view text);

/// The games of a file. Each is read when it is asked for, so a fault in one spares the rest.
class GameFile {
 public:
  /// Bare lines of moves can be one game or a game each. If both readings are legal, the second is
  /// taken only when `game_is_chosen`.
  static GameFile from_text(std::string text, bool game_is_chosen = false);
  /// The file may also be a shard. Its path comes before any message.
  static GameFile from_path(const std::filesystem::path& path, bool game_is_chosen = false);

  /// At least 1.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// `number` counts from 1, and may be left out if there is only one game.
  [[nodiscard]] RecordedGame game(std::optional<std::size_t> number = std::nullopt) const;

  /// The path, and the game's number if there are several, to stand before a message.
  [[nodiscard]] std::string place_of(std::size_t number) const;

 private:
  GameFile(std::size_t size, std::function<RecordedGame(std::size_t index)> read);

  std::string path_;
  std::size_t size_;
  std::function<RecordedGame(std::size_t index)> read_;
};

}  // namespace tablut
