#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/variant.h"
#include "mcts/solver/zones/zone.h"

namespace tablut {

/// Black's turn, while its replies are being answered.
///
/// Its zone must hold with any of Black's soldiers missing. So he may also pass, move onto a square
/// that is his already, and spare a guard as if the soldier behind it were not there.
class Defence {
 public:
  struct Reply {
    Move move;
    /// A bit for each direction in which it captures, and for each in which it could but does not.
    std::uint8_t taken = 0;
    std::uint8_t spared = 0;
    float guess = 0;  ///< For the caller's use.
  };

  /// No reply is open until the first answer, or list_replies().
  Defence(const Variant& variant, const Position& position)
      : variant_(&variant), position_(position) {}

  /// Whether some position of any zone would let Black capture the king.
  [[nodiscard]] static bool is_hopeless(const Variant& variant, const Position& position);

  void list_replies();
  /// Takes in a zone of White's turn, and closes the replies that lead into it.
  void answer(ZoneId id, const Zone& zone);

  /// The caller may reorder them.
  [[nodiscard]] std::span<Reply> open() { return open_; }
  [[nodiscard]] bool answers_a_pass() const { return answers_a_pass_; }
  [[nodiscard]] bool is_beaten() const { return answers_a_pass_ && open_.empty(); }

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] Position after(const Reply& reply) const;
  [[nodiscard]] Position after_a_pass() const { return {position_, Side::kWhite}; }
  [[nodiscard]] std::span<const ZoneId> answers() const { return answers_; }

  /// Once it is beaten.
  [[nodiscard]] Zone zone() const;

 private:
  void add_reply(Move move);

  const Variant* variant_;
  Position position_;
  Zone needs_;  ///< What the answers ask of the position.
  /// A move to any other square is no better than a pass.
  Bitboard exposed_ = Bitboard::all();
  std::vector<ZoneId> answers_;
  std::vector<Reply> open_;
  bool listed_ = false;
  bool answers_a_pass_ = false;
};

}  // namespace tablut
