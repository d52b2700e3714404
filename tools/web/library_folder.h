#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"

namespace tablut {

/// `tablut/games` in the user's data folder. Throws InputError if the user has no home.
std::filesystem::path usual_library_folder();

/// The files of a library, as `docs/board.md` lays them out. The folder is made at the first
/// change.
///
/// A game file is the library's own only while it is as the library wrote it. Any other is never
/// written.
class LibraryFolder {
 public:
  /// It changes whenever its file does.
  struct Stamp {
    std::int64_t modified_ns;
    std::int64_t size;
    std::uint64_t inode;

    bool operator==(const Stamp&) const = default;
  };

  /// What is stored for a game of the library's own.
  struct Stored {
    std::string name;
    std::string text;   ///< The game file's.
    std::string entry;  ///< A line of JSON.
  };

  /// While it lives, no other process changes the library, nor reads it in the middle of a change.
  class Lock {
   public:
    Lock(const LibraryFolder& folder, bool changes);
    ~Lock();
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

   private:
    int descriptor_;
  };

  explicit LibraryFolder(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Nothing unless it is a file that may hold games.
  [[nodiscard]] std::optional<Stamp> stamp_of(const std::string& name) const;
  [[nodiscard]] std::map<std::string, Stamp> files() const;

  // These want a Lock.

  /// Null unless the game file is the library's own.
  [[nodiscard]] nlohmann::json own_entry(const std::string& name) const;
  void write(const Stored& game) const;
  /// Whenever the process or the machine dies, all of them arrive or none does.
  void add_all(const std::vector<Stored>& games) const;
  /// Completes an `add_all` that was cut short.
  void finish_adding() const;
  /// Moves its files into `.deleted/`.
  void discard(const std::string& name) const;

  [[nodiscard]] bool is_adding() const;
  /// Where the page keeps its place.
  [[nodiscard]] std::filesystem::path place_file() const;

 private:
  [[nodiscard]] std::filesystem::path notes_folder() const { return path_ / ".board"; }

  std::filesystem::path path_;
};

}  // namespace tablut
