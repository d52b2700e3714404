#include "tools/engine/collection/sources.h"

#include <algorithm>

#include "core/base/error.h"
#include "tools/records/checking.h"
#include "tools/records/reader.h"
#include "training/data/run_directory.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

/// Hidden names are left out, and links to folders are not followed.
void list_game_files(const fs::path& folder, std::vector<fs::path>& files) {
  if (const RunDirectory run(folder); fs::exists(run.config()) && !run.shards().empty()) {
    std::ranges::copy(run.shards(), std::back_inserter(files));
    return;
  }
  // A study's own runs only train the networks whose games it counts.
  if (const fs::path table = folder / "games.csv";
      fs::exists(table) && fs::exists(folder / "report.json")) {
    files.push_back(table);
    return;
  }
  std::error_code error;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
  if (error) throw InputError("{}: {}", folder.string(), error.message());
  std::ranges::sort(entries, {}, &fs::directory_entry::path);
  for (const fs::directory_entry& entry : entries) {
    if (entry.path().filename().string().starts_with('.')) continue;
    if (entry.is_regular_file(error)) {
      files.push_back(entry.path());
    } else if (entry.is_directory(error) && !entry.is_symlink()) {
      list_game_files(entry.path(), files);
    }
  }
}

class SourceReader {
 public:
  SourceReader(const RulesChoice& choose_rules, const Warn& warn,
               const std::function<bool(FoundGame)>& take)
      : choose_rules_(choose_rules), warn_(warn), take_(take) {}

  void read(const fs::path& path) {
    if (std::error_code ignored; !fs::is_directory(path, ignored)) {
      if (wanted_) read(GameFile::from_path(path));
      return;
    }
    std::vector<fs::path> files;
    list_game_files(path, files);
    for (const fs::path& file : files) {
      if (!wanted_) return;
      if (const auto games = unless_bad([&] { return GameFile::from_path(file); })) read(*games);
    }
  }

  [[nodiscard]] bool found_any() const { return found_any_; }

 private:
  template <typename Read>
  auto unless_bad(const Read& read) -> std::optional<decltype(read())> {
    try {
      return read();
    } catch (const InputError& error) {
      warn_(fmt::format("passed over {}", error.what()));
      return std::nullopt;
    }
  }

  void read(const GameFile& file) {
    for (std::size_t number = 1; number <= file.size() && wanted_; ++number) {
      const std::string place = file.place_of(number);
      std::optional<RecordedGame> record = unless_bad([&] { return file.game(number); });
      if (!record) continue;
      if (!variant_ || record->rules != stated_) variant_.emplace(choose_rules_(record->rules));
      stated_ = record->rules;
      record = unless_bad([&] {
        return naming_source(place, [&] {
          if (record->moves.empty()) throw InputError("it has no moves");
          return checked(std::move(*record), *variant_);
        });
      });
      if (!record) continue;
      for (const std::string& warning : record->warnings)
        warn_(fmt::format("{}: {}", place, warning));
      found_any_ = true;
      wanted_ = take_({std::move(*record), place});
    }
  }

  const RulesChoice& choose_rules_;
  const Warn& warn_;
  const std::function<bool(FoundGame)>& take_;
  std::optional<Rules> stated_;
  std::optional<Variant> variant_;  ///< For games that state those.
  bool wanted_ = true;
  bool found_any_ = false;
};

}  // namespace

void read_games(std::span<const fs::path> paths, const RulesChoice& choose_rules, const Warn& warn,
                const std::function<bool(FoundGame)>& take) {
  SourceReader reader(choose_rules, warn, take);
  for (const fs::path& path : paths) reader.read(path);
  if (!reader.found_any()) throw InputError("there is no game that can be read");
}

}  // namespace tablut
