#pragma once

#include <filesystem>
#include <mutex>
#include <string>

#include "core/base/json.h"
#include "tools/engine/request.h"
#include "tools/records/rules_choice.h"

namespace tablut {

/// `tablut/games` in the user's data folder. Throws InputError if the user has no home.
std::filesystem::path usual_library_folder();

/// The page's games, as files in a folder. `docs/board.md` gives the layout, and `page/types.js`
/// the fields. Threads may share it.
///
/// A game file is the library's own only while it is as the library wrote it. Any other is listed
/// and read, but never written.
class Library {
 public:
  /// `choice` is for the files of others. The folder is made at the first save.
  Library(std::filesystem::path folder, RulesChoice choice)
      : folder_(std::move(folder)), choice_(std::move(choice)) {}

  /// Every entry, less its reviews.
  Json list(const Request& request);
  /// The entry `id`, or null.
  Json load(const Request& request);
  /// Stores the request as the entry `id` at `revision`, unless that exists at another than
  /// `expected`. Answers with the revision that now stands, which is null for someone else's file.
  Json save(const Request& request);
  /// Moves the entry's files into `.deleted/`.
  Json remove(const Request& request);

 private:
  [[nodiscard]] std::filesystem::path notes_of(const std::string& id) const;
  /// Null unless the game file is the library's own.
  [[nodiscard]] Json own_entry(const std::string& id) const;
  /// Those of one file.
  [[nodiscard]] Json entries_of(const std::string& name) const;

  std::filesystem::path folder_;
  RulesChoice choice_;
  std::mutex mutex_;
};

}  // namespace tablut
