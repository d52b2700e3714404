#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "tools/analysis/analyzer.h"

namespace tablut {

struct EngineSetup {
  Rules rules;
  /// Empty for the network that ships for the rules.
  std::string model;
  AnalyzerOptions analyzer;

  bool operator==(const EngineSetup&) const = default;
};

/// Throws InputError if the setup's model cannot be read.
using EvaluatorMaker =
    std::function<std::shared_ptr<Evaluator>(const EngineSetup&, const Variant&)>;

struct SearchOrder {
  /// With no `time` either, the search goes on until it is stopped or has a proof.
  std::uint32_t visits = std::numeric_limits<int>::max();
  std::optional<std::chrono::milliseconds> time = std::nullopt;
  /// The answer waits for stop() or finish_within(), even if the search has ended.
  bool open_ended = false;
  std::size_t lines = 1;
  /// Called twice a second, if it is set.
  std::function<void(const Analysis&)> report = nullptr;
  /// Called once. Unless the game is over, the analysis has a move.
  std::function<void(const Analysis&)> done;
};

/// One game, and one search of it at a time, with the tree kept from move to move: what the
/// protocols that play have in common. It works only while its owner steps the analyzer.
class GameEngine {
 public:
  /// Every search ends once `keep_going` says no.
  GameEngine(const EngineSetup& setup, EvaluatorMaker make_evaluator,
             std::function<bool()> keep_going);

  [[nodiscard]] const EngineSetup& setup() const { return setup_; }
  [[nodiscard]] const Variant& variant() const { return parts_->variant; }
  [[nodiscard]] Analyzer& analyzer() { return parts_->analyzer; }
  [[nodiscard]] const Game& game() const { return parts_->game; }

  // These three first settle() any search.
  /// Changes nothing if it throws. Under new rules, the game begins afresh.
  void set_up(const EngineSetup& setup);
  /// The game must be of variant().
  void set_game(Game game);
  void search(SearchOrder order);

  /// Plays a legal move while no search is open, as from a search's `done`.
  void play(Move move) { parts_->game.play(move); }

  [[nodiscard]] bool open_ended() const { return order_ && order_->open_ended; }
  /// Has the search answer now.
  void stop();
  /// Has it answer within `time` from now, if it would not anyway.
  void finish_within(std::optional<std::chrono::milliseconds> time);
  /// Waits for a search that has a limit, and stops one that is open-ended.
  void settle();

 private:
  struct Parts {
    Parts(const EngineSetup& setup, const EvaluatorMaker& make_evaluator)
        : variant(setup.rules), analyzer(make_evaluator(setup, variant), setup.analyzer) {}

    Variant variant;
    Analyzer analyzer;
    Game game{variant};
  };

  void answer_if_due();

  EngineSetup setup_;
  EvaluatorMaker make_evaluator_;
  std::function<bool()> keep_going_;
  std::unique_ptr<Parts> parts_;

  std::optional<SearchOrder> order_;
  std::chrono::steady_clock::time_point deadline_;
  std::optional<Analysis> answer_;
};

/// The part of a clock's time to spend on one move. `moves_to_go` is 0 if no more time is coming,
/// and `overhead` is kept back for the move to reach the host.
std::chrono::milliseconds time_for_move(std::chrono::milliseconds left,
                                        std::chrono::milliseconds increment, int moves_to_go,
                                        std::chrono::milliseconds overhead);

}  // namespace tablut
