#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "tools/book/book.h"
#include "tools/web/searches.h"

namespace tablut {

/// The books that the page reads and adds to. Under each rule set, it adds to the user's own book
/// if that has those rules, and else to one in a folder. Threads may share it.
class Books final : public KeptAnalysis {
 public:
  /// `own` may be empty, or not exist yet. `others` has those that ship. If it is null, there are
  /// no books at all.
  Books(std::filesystem::path folder, std::filesystem::path own,
        std::shared_ptr<const KeptAnalysis> others)
      : folder_(std::move(folder)), own_(std::move(own)), others_(std::move(others)) {}

  [[nodiscard]] std::optional<Analysis> look_up(const Game& game,
                                                FromShipped shipped) const override;

  /// The `analysis` of the request's position, or null; and the `file` that is added to, with its
  /// number of `positions`.
  [[nodiscard]] Json show(const Request& request) const;
  /// A `Drill` for each turn of the request's `side`, in its repertoire from that position on.
  [[nodiscard]] Json drills(const Request& request) const;
  /// Grows the book from the request's position, and reports as `show` does.
  [[nodiscard]] ReadySearch grow(const Request& request, const EngineSetup& setup,
                                 int max_visits) const;

 private:
  [[nodiscard]] std::filesystem::path path_for(const Rules& rules) const;
  /// Null if there is none yet. It wants the mutex.
  [[nodiscard]] const Book* book_for(const Rules& rules) const;
  [[nodiscard]] Json standing(const Game& game) const;

  std::filesystem::path folder_;
  std::filesystem::path own_;
  std::shared_ptr<const KeptAnalysis> others_;
  mutable std::mutex mutex_;
  /// The one that was last asked for.
  mutable std::optional<Book> open_;
};

}  // namespace tablut
