#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <memory>
#include <optional>

#include "tools/analysis/analyzer.h"
#include "tools/analysis/levels.h"
#include "tools/analysis/review.h"
#include "tools/engine/model.h"

namespace tablut {

// NOLINTBEGIN(*-redundant-member-init): the braces let any be left out.
struct EngineSetup {
  Rules rules{};
  Model model{};
  Device device{};
  AnalyzerOptions analyzer{};

  bool operator==(const EngineSetup&) const = default;
};
// NOLINTEND(*-redundant-member-init)

struct SearchOrder {
  /// With no `time` either, the search goes on until it is stopped or has a proof.
  std::uint32_t visits = std::numeric_limits<int>::max();
  std::optional<MoveTime> time = std::nullopt;
  /// The answer waits for stop() or finish_within(), even if the search has ended.
  bool open_ended = false;
  Scope scope{};  // NOLINT(*-redundant-member-init): so it may be left out.
  /// Called twice a second, if it is set.
  std::function<void(const Analysis&)> report = nullptr;
  /// Called once. Unless the game is over, the analysis has a move.
  std::function<void(const Analysis&)> done;
};

/// Rules, a network and the search: the one way in for the command line, the protocols and the web
/// page. It belongs to one thread at a time, and its others work only while that one waits for
/// them.
///
/// A game that it is given must have its rules. It keeps no reference to that game's variant.
class Engine {
 public:
  using KeepGoing = std::function<bool()>;

  /// Every search ends once `keep_going`, if there is one, says no. Throws InputError.
  explicit Engine(const EngineSetup& setup, Warn warn = ignore_warning,
                  KeepGoing keep_going = nullptr);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  [[nodiscard]] const EngineSetup& setup() const { return setup_; }
  [[nodiscard]] const Warn& warn() const { return warn_; }
  /// Valid until the next set_up().
  [[nodiscard]] const Variant& variant() const { return parts_->variant; }
  /// The one network that it uses.
  [[nodiscard]] const Model& model() const { return parts_->model; }

  /// Changes nothing if it throws. Under new rules, the game begins afresh.
  void set_up(const EngineSetup& setup);

  // A question and its answer. Each first settles any search.

  /// Goes on with the last tree, if `game` is that one's or continues it.
  Analysis analyze(const Game& game, const Effort& effort, SearchWatcher watcher = {},
                   const Scope& scope = {});
  Review review(const Game& game, const Effort& effort, ReviewWatcher watcher = {});
  /// The game must not be over.
  Move choose_move(const Game& game, const Level& level, Random& random,
                   KeepGoing keep_going = nullptr);
  /// Drops the last tree.
  void forget() { parts_->analyzer.forget(); }

  // Many questions side by side. Work is done only in step(), so its caller can listen meanwhile.

  void add(SearchTask task);
  void add_review(const Game& game, const Effort& effort, ReviewWatcher watcher,
                  std::function<void(const Review&)> done);
  /// Works for a moment, and returns whether tasks are still open.
  bool step() { return parts_->analyzer.step(); }
  [[nodiscard]] std::size_t open_tasks() const { return parts_->analyzer.open_tasks(); }

  // One game, and one search of it at a time, which also works only in step().

  [[nodiscard]] const Game& game() const { return parts_->game; }
  /// These two first settle any search.
  void set_game(Game game);
  void search(SearchOrder order);
  /// Plays a legal move while no search is open, as from a search's `done`.
  void play(Move move) { parts_->game.play(move); }

  [[nodiscard]] bool open_ended() const { return order_ && order_->open_ended; }
  /// Has the search answer now.
  void stop();
  /// Has it answer within `time` from now, if it would not anyway.
  void finish_within(std::optional<MoveTime> time);
  /// Waits for whatever has a limit, and stops a search that is open-ended.
  void settle();

 private:
  struct Parts {
    Parts(const EngineSetup& setup, const Warn& warn);

    /// The same game, of `variant`.
    [[nodiscard]] Game adopt(Game other) const;

    Variant variant;
    Model model;
    Analyzer analyzer;
    Game game{variant};
  };

  /// Says no if either the engine's own or `other` does.
  [[nodiscard]] KeepGoing unless_ended(KeepGoing other) const;
  void answer_if_due();

  EngineSetup setup_;
  Warn warn_;
  KeepGoing keep_going_;
  std::unique_ptr<Parts> parts_;

  std::optional<SearchOrder> order_;
  std::optional<Analysis> answer_;
};

}  // namespace tablut
