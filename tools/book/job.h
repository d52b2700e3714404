#pragma once

#include <cstdint>
#include <string>

#include "core/base/json.h"
#include "core/game.h"
#include "tools/book/entry.h"

namespace tablut {

/// Work on one position of a book.
struct BookJob {
  enum class Kind : std::uint8_t { kAnalyse, kProve };

  Kind kind;
  Game game;
  /// Visits, or the solver's evaluations.
  std::int64_t amount;

  /// The same for all jobs that would do the same work. It is fit to be a file's name.
  [[nodiscard]] std::string name() const;
};

struct FinishedJob {
  BookJob job;
  Entry news;
};

Json job_json(const BookJob& job);
/// Throws InputError.
BookJob job_from(const Json& json, const Variant& variant);

}  // namespace tablut
