#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/captures.h"
#include "core/move.h"
#include "core/outcome.h"
#include "core/position.h"
#include "core/variant.h"

namespace tablut {

/// A position with its history: the one judge of repetition and outcome.
/// The variant must outlive the game.
class Game {
 public:
  explicit Game(const Variant& variant) : Game(variant, variant.start()) {}
  /// Throws InputError if the position is impossible.
  Game(const Variant& variant, const Position& start);
  explicit Game(const Variant&&) = delete;
  Game(const Variant&&, const Position&) = delete;

  [[nodiscard]] const Variant& variant() const { return *variant_; }
  [[nodiscard]] const Position& position() const { return states_.back().position; }
  [[nodiscard]] Side mover() const { return position().mover; }
  [[nodiscard]] int plies() const { return static_cast<int>(states_.size()) - 1; }

  /// The position after `ply` moves, and the move that was played in it.
  [[nodiscard]] const Position& position_at(int ply) const { return states_[ply].position; }
  [[nodiscard]] Move move_at(int ply) const { return states_[ply + 1].arrived_by; }
  [[nodiscard]] std::vector<Move> moves() const;
  /// The game as it stood after so many plies.
  [[nodiscard]] Game up_to(int ply) const;

  /// Whether it is `earlier`, of the same variant, with or without more moves.
  [[nodiscard]] bool continues(const Game& earlier) const;

  /// Whether the position has stood before, with the same side to move.
  [[nodiscard]] bool repeated() const { return states_.back().occurrence > 1; }
  /// The plies since the last capture, or since the start.
  [[nodiscard]] int quiet_plies() const { return plies() - states_.back().last_capture; }
  /// Whether some move might end the game by repetition. False is certain; true is not.
  [[nodiscard]] bool near_repetition() const;
  /// So many more can be played before any limit ends the game, even with no capture.
  [[nodiscard]] int safe_plies() const;
  /// The earlier positions that would end the game, or be forbidden, by standing once more.
  [[nodiscard]] std::vector<Position> last_chances() const;
  /// Whether the next move may be the last that a limit of plies allows.
  [[nodiscard]] bool near_limit() const {
    const Rules& rules = variant_->rules();
    return plies() + 1 == rules.max_plies || quiet_plies() + 1 == rules.max_quiet_plies;
  }

  /// Nothing while the game goes on.
  [[nodiscard]] std::optional<Outcome> outcome() const { return states_.back().outcome; }
  [[nodiscard]] bool over() const { return outcome().has_value(); }
  /// Whether it is over, and might not be if other moves had led to its position.
  [[nodiscard]] bool ended_by_history() const;

  /// Empty once the game is over.
  [[nodiscard]] MoveList legal_moves() const;
  /// The moves that would be legal, if the rules did not forbid a repetition.
  [[nodiscard]] MoveList forbidden_moves() const;
  void drop_forbidden(MoveList& moves) const;
  /// Whether the move is legal, leaving aside that the game may be over.
  [[nodiscard]] bool allows(Move move) const;
  /// For a move that it does not allow, the reason in words.
  [[nodiscard]] std::string why_not(Move move) const;

  /// Takes back an ending by repetition, where that is a loss for White. The site that has this
  /// rule tests for it in a way of its own, so its real games may go on. Any other ending stays.
  void waive_repetition();

  /// Plays a move that is known to be legal. It waives a repetition. A search may play a forbidden
  /// move too, which loses the game.
  Effect play(Move move);
  /// The same, but quicker, for a move that is known neither to capture nor to end the game.
  void play_quietly(Move move);
  /// Plays a move from outside. Throws InputError with its number and the reason if it is illegal.
  Effect play_checked(Move move);
  void undo();

 private:
  struct State {
    Position position;
    Move arrived_by{0, 0};
    std::optional<Outcome> outcome;
    int occurrence = 1;
    int last_capture = 0;  ///< No position before this ply can come again.
  };

  /// Whether the position after `ply` may stand only once more, and only the mover's pieces differ.
  [[nodiscard]] bool is_near_again(int ply) const;
  [[nodiscard]] int count_occurrence() const;
  [[nodiscard]] std::optional<Outcome> judge(std::optional<Reason> win) const;

  const Variant* variant_;
  std::vector<State> states_;
};

}  // namespace tablut
