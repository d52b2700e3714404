#pragma once

#include <cstdint>

#include "tools/book/planner.h"

namespace tablut {

/// Analyses next the position that good play is likeliest to reach (Lincke 2000, "Strategies for
/// the automatic construction of opening books"). A position's remoteness is its plies from the
/// start, and more for all that the moves on the way give up.
class Grower final : public Planner {
 public:
  /// Each position gets so many visits.
  Grower(Book& book, std::uint32_t visits) : Planner(book), visits_(visits) {}

  std::vector<BookJob> plan(Game game, std::size_t count, Busy& busy) override;

 private:
  void weigh(Entry& entry, Game& game, const std::vector<BookMove>& moves) override;

  std::uint32_t visits_;
};

}  // namespace tablut
