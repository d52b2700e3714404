#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/base/random.h"
#include "tools/analysis/levels.h"
#include "tools/engine/engine.h"

namespace tablut {

/// A person's game against the engine, on standard input and output.
class TerminalGame {
 public:
  TerminalGame(Engine& engine, Game game, Side person, Level level, std::uint64_t seed);

  /// Returns at `quit`, at the end of the input, or on Ctrl-C.
  void run();

 private:
  void obey(std::string_view line);
  void obey_word(const std::string& word);
  void play(Move move);
  /// Plays a legal move for either side, and says so.
  void announce(Move move);
  /// Has the engine move if it is its turn, and draws the board.
  void go_on();
  void show() const;
  void undo();
  void save(const std::string& path);
  void restart();
  void print_unsaved_moves() const;
  void require_open_game() const;

  Engine& engine_;
  Game game_;
  Side person_;
  Level level_;
  Random random_;
  bool resigned_ = false;
  bool saved_ = true;
  bool quit_ = false;
  /// The files that hold this game, and so may be written again.
  std::set<std::string> own_files_;
};

}  // namespace tablut
