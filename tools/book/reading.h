#pragma once

#include <mutex>
#include <optional>

#include "tools/analysis/kept_analysis.h"
#include "tools/book/book.h"

namespace tablut {

/// Gives it back, or throws InputError if it is over.
Game open_game(Game game);

/// What a book knows of a game's position, as a search would tell it. The game must not be over.
std::optional<Analysis> analysis_in(const Book& book, Game game);

/// By a proof, or else by more visits.
bool knows_more(const std::optional<Analysis>& one, const std::optional<Analysis>& other);

/// The first, unless the other knows more.
std::optional<Analysis> better_of(std::optional<Analysis> one, std::optional<Analysis> other);

/// A user's book, if there is one, and those that ship.
class Bookshelf final : public KeptAnalysis {
 public:
  explicit Bookshelf(std::optional<Book> own = std::nullopt) : own_(std::move(own)) {}

  /// From the book that knows more.
  [[nodiscard]] std::optional<Analysis> look_up(const Game& game,
                                                FromShipped shipped) const override;

 private:
  mutable std::mutex mutex_;
  std::optional<Book> own_;
  /// For the rules that were last asked about.
  mutable std::optional<Rules> rules_;
  mutable std::optional<Book> shipped_;
};

}  // namespace tablut
