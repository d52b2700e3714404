#pragma once

#include "tools/book/book.h"
#include "tools/records/record.h"

namespace tablut {

struct RepertoireOptions {
  Side side = Side::kWhite;
  /// A reply is good if it gives up no more of the score than this. Where the position is proved,
  /// every reply that does not lose at once is.
  float margin = 0.05F;
  int plies = 12;
};

/// The game's moves, and then one move for the side at each of its turns, against every good reply.
/// Throws InputError if the book knows no move there.
RecordedGame repertoire(const Book& book, const Game& game, const RepertoireOptions& options);

}  // namespace tablut
