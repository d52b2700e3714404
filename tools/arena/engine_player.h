#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mcts/player.h"
#include "tools/arena/subprocess.h"
#include "training/stopwatch.h"

namespace tablut {

struct EngineOptions {
  std::vector<std::string> command;
  std::string go;           ///< The whole line that asks for a move.
  double patience_seconds;  ///< For any one answer.
};

/// An outside program that speaks the `uci` protocol. It forfeits by leaving, by silence or by an
/// illegal move, and is started afresh for the next game. think() blocks for moments, so give each
/// of its games a thread.
class EnginePlayer final : public Player {
 public:
  explicit EnginePlayer(EngineOptions options) : options_(std::move(options)) {}
  ~EnginePlayer() override;

  void new_game(std::uint64_t seed) override;
  /// Throws InputError if the program has never completed the protocol's greeting.
  std::optional<Decision> think(const Game& game, QueryQueue& queue) override;

 private:
  /// What the engine needs next.
  enum class Stage : std::uint8_t { kGreeting, kNewGame, kMove };

  std::optional<Move> converse(const Game& game);
  void ask(const Game& game);

  EngineOptions options_;
  std::unique_ptr<Subprocess> process_;
  Stage stage_ = Stage::kGreeting;
  std::optional<Stopwatch> asked_;
  bool has_greeted_ = false;
};

}  // namespace tablut
