#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

#include "core/base/json.h"
#include "tools/engine/request.h"
#include "tools/records/reader.h"
#include "tools/records/rules_choice.h"
#include "tools/web/catalogue.h"
#include "tools/web/library_folder.h"

namespace tablut {

/// The page's games, as files in a folder. `page/types.js` gives the fields. Threads may share it,
/// and processes its folder. It reads a file again only once that has changed.
class Library {
 public:
  /// `choice` is for the files of others.
  Library(std::filesystem::path folder, RulesChoice choice)
      : folder_(std::move(folder)), choice_(std::move(choice)) {}

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }

  /// Reads the folder before anything asks for it.
  void read_ahead(const std::stop_token& stop);

  /// The text of a JSON object: the `place` of the library, its `entries` in brief, and the
  /// `serial` to give next time.
  std::string list(std::int64_t serial = 0);
  std::shared_ptr<const GameSet> games(Lines lines);
  /// The entry `id`, or null.
  Json load(const Request& request);
  /// Stores the request as the entry `id` at `revision`, unless that exists at another than
  /// `expected`. Answers with the revision that now stands, which is null for someone else's file.
  Json save(const Request& request);
  /// Stores all of an import's new games or none, and gives its answer.
  Json take_in(const Request& request);
  /// Deletes the entries `ids`, but for those that it answers are `kept`: they share their files.
  Json remove(const Request& request);
  /// Stores the request's `place`, if it has one. Otherwise it answers with the last, or null.
  Json place(const Request& request);

 private:
  struct Known {
    LibraryFolder::Stamp stamp;
    /// Of someone else's, so that one game of thousands opens without the rest.
    std::shared_ptr<const GameFile> games = nullptr;
  };

  /// Other threads may work between one file and the next.
  void refresh(const std::stop_token& stop = {});

  // These want the mutex.
  void look_at(const std::string& name);
  void read_others(const std::string& name, Known& file);
  void note_own(const std::string& name, const KeptGame& game);

  LibraryFolder folder_;
  RulesChoice choice_;
  std::mutex mutex_;
  std::map<std::string, Known> files_;
  Catalogue catalogue_;
};

}  // namespace tablut
