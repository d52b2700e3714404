#include "tools/engine/collection/sources.h"

#include <algorithm>

#include "core/base/error.h"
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
  SourceReader(const RulesChoice& choice, const Warn& warn, std::function<bool(FoundGame)> take)
      : choice_(choice), warn_(warn), take_(std::move(take)) {}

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

  void read(const GameFile& file, bool needs_moves = true) {
    for (std::size_t number = 1; number <= file.size() && wanted_; ++number) {
      const std::string place = file.place_of(number);
      std::optional<RecordedGame> record = unless_bad([&] {
        RecordedGame read = file.game(number);
        if (needs_moves && read.moves.empty()) throw InputError("{}: it has no moves", place);
        any_names_rules_ = any_names_rules_ || read.rules;
        return choice_.applied_to(std::move(read), place);
      });
      if (!record) continue;
      for (const std::string& warning : record->warnings)
        warn_(fmt::format("{}: {}", place, warning));
      found_any_ = true;
      wanted_ = take_({std::move(*record), place});
    }
  }

  void finish() const {
    if (!undecided_.empty() && !any_names_rules_) throw UndecidedRules(undecided_.front());
    for (const UndecidedRules& error : undecided_) pass_over(error);
    if (!found_any_) throw InputError("there is no game that can be read");
  }

 private:
  void pass_over(const InputError& error) const {
    warn_(fmt::format("passed over {}", error.what()));
  }

  template <typename Read>
  auto unless_bad(const Read& read) -> std::optional<decltype(read())> {
    try {
      return read();
    } catch (const UndecidedRules& error) {
      undecided_.push_back(error);
    } catch (const InputError& error) {
      pass_over(error);
    }
    return std::nullopt;
  }

  const RulesChoice& choice_;
  const Warn& warn_;
  std::function<bool(FoundGame)> take_;
  std::vector<UndecidedRules> undecided_;
  bool any_names_rules_ = false;
  bool wanted_ = true;
  bool found_any_ = false;
};

}  // namespace

void read_games(std::span<const fs::path> paths, const RulesChoice& choice, const Warn& warn,
                const std::function<bool(FoundGame)>& take) {
  SourceReader reader(choice, warn, take);
  for (const fs::path& path : paths) reader.read(path);
  reader.finish();
}

std::vector<RecordedGame> good_games_of(const GameFile& file, const RulesChoice& choice,
                                        const Warn& warn) {
  std::vector<RecordedGame> records;
  SourceReader reader(choice, warn, [&](FoundGame game) {
    records.push_back(std::move(game.record));
    return true;
  });
  reader.read(file, /*needs_moves=*/false);
  reader.finish();
  return records;
}

}  // namespace tablut
