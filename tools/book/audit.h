#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "tools/book/book.h"
#include "tools/book/worker.h"

namespace tablut {

struct Audit {
  /// What has now been verified. It may take more or fewer plies than the book says, since the
  /// solver need not find the same proofs again.
  std::optional<Proof> proof;
  /// Why there is none.
  std::string fault;
  std::size_t positions = 0;  ///< Of the book.
  std::size_t rebuilt = 0;    ///< Those of them whose proofs the solver had to find again.
};

/// Verifies a book's proof of the game's position, taking nothing on trust. It follows the winner's
/// moves against every legal reply, and where the book ends it has the solver find the rest, and
/// the checker verify that. `report` is told how many of those are done, on the calling thread.
Audit audit_proof(const Book& book, const Game& game, const BookTools& tools,
                  const std::function<void(std::size_t done, std::size_t all)>& report);

}  // namespace tablut
