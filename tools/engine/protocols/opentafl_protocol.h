#pragma once

#include <set>
#include <span>

#include "tools/engine/protocols/protocol.h"

namespace tablut {

/// The engine's side of OpenTafl's protocol. The host is the referee: where its board is not the
/// one that the moves lead to, its board stands.
class OpenTaflProtocol final : public Protocol {
 public:
  /// Says `hello`. `usual` is the effort for a move in a game with no clock.
  OpenTaflProtocol(Engine& engine, const Effort& usual, SendLine send);

  void receive(std::string_view line) override;
  void refuse(std::string_view reason) override;
  void cancel_all() override { abandon_search(); }
  [[nodiscard]] bool dismissed() const override { return dismissed_; }

 private:
  using Words = std::span<const std::string_view>;

  void take_rules(std::string_view text);
  void take_board(const Board& board);
  void take_mover(Side side);
  void take_opponent_moves(std::string_view moves, const Board& board);
  void take_clock(Words words);
  void take_rejection();
  void play(Side side);
  void send_move(const Analysis& analysis);
  void analyze(int lines, int seconds);
  void abandon_search();

  Effort usual_;
  bool dismissed_ = false;
  /// Why the host's last rules were refused, if they were.
  std::string rules_fault_;

  /// For each side's next move, by the last `clock`.
  std::optional<std::array<MoveTime, 2>> move_times_;
  bool playing_ = false;
  /// Sent, and neither accepted nor rejected yet.
  std::optional<Move> sent_;
  std::set<Move> rejected_;
};

}  // namespace tablut
