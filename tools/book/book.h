#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/game.h"
#include "tools/book/entry.h"

namespace tablut {

/// The same for all of a position's mirror images. Under a limit of plies, it tells their count.
std::string book_key(const Game& game);

/// Positions under one rule set, and what is known of them, in an SQLite file. `docs/book.md` gives
/// the format. Processes on one machine may share the file; an object belongs to one thread at a
/// time. A file that is not such a book throws InputError.
class Book {
 public:
  static Book read(const std::filesystem::path& path);
  /// Makes it if there is no file. Throws InputError if it has other rules.
  static Book open(const std::filesystem::path& path, const Rules& rules);
  /// The one that is compiled in for these rules, if there is one.
  static std::optional<Book> shipped(const Rules& rules);

  Book(Book&&) noexcept;
  Book& operator=(Book&&) noexcept;
  ~Book();

  [[nodiscard]] const Rules& rules() const { return rules_; }
  /// Throws InputError if it has others.
  void require(const Rules& rules) const;
  [[nodiscard]] std::int64_t size() const;

  /// The moves of an entry are those of the game's own position, whichever image is stored.
  [[nodiscard]] std::optional<Entry> find(const Game& game) const;
  void put(const Game& game, Entry entry);

  /// All that `change` puts is kept, or none, whenever the process or the machine dies.
  void at_once(const std::function<void()>& change);

 private:
  struct Database;

  explicit Book(std::unique_ptr<Database> database);

  std::unique_ptr<Database> database_;
  Rules rules_;
};

}  // namespace tablut
