#include "tools/experiments/balance/study_directory.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/json_lines.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "core/version.h"
#include "tools/experiments/balance/measure_options.h"
#include "training/data/own_folder.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

constexpr int kFolderVersion = 2;

/// From the keys that differ from the defaults, so that a new option leaves old names alone.
std::string name_of(const Rules& rules) {
  return fmt::format("rules-{:016x}",
                     digest_of(fmt::to_string(fmt::join(differences(rules, Rules()), ","))));
}

/// Whether anything in the folder has a name that begins as name_of()'s do.
bool has_named_work(const std::filesystem::path& folder) {
  std::error_code no_folder;
  return std::ranges::any_of(std::filesystem::directory_iterator(folder, no_folder),
                             [](const std::filesystem::path& path) {
                               const std::string name = path.filename();
                               const std::vector<std::string_view> words = split(name, "-");
                               return words.size() > 2 && words[0] == "rules" &&
                                      words[1].size() == 16;
                             });
}

}  // namespace

RunDirectory StudyDirectory::run(const Rules& rules, int seed) const {
  return RunDirectory(root_ / "runs" / fmt::format("{}-seed-{}", name_of(rules), seed), warn_);
}

RunDirectory StudyDirectory::sequel(const Rules& rules, std::string_view purpose,
                                    std::string_view conditions) const {
  return RunDirectory(
      root_ / "runs" / fmt::format("{}-{}-{:016x}", name_of(rules), purpose, digest_of(conditions)),
      warn_);
}

StudyDirectory::Path StudyDirectory::start(std::string_view conditions) const {
  return root_ / "starts" / fmt::format("{:016x}.h5", digest_of(conditions));
}

std::optional<std::string> StudyDirectory::family() const {
  std::error_code no_runs;
  for (const Path& path : std::filesystem::directory_iterator(root_ / "runs", no_runs)) {
    if (const RunDirectory run(path); run.has_checkpoint())
      return read_latest_checkpoint(run).weights.architecture.family;
  }
  return std::nullopt;
}

StudyDirectory::Path StudyDirectory::games(const Rules& rules, std::string_view conditions) const {
  return root_ / "games" / fmt::format("{}-{:016x}.jsonl", name_of(rules), digest_of(conditions));
}

std::string_view StudyDirectory::format() const {
  return kind_ == Kind::kBalance ? "tablut-balance" : "tablut-fair";
}

bool StudyDirectory::is_marked() const {
  int version = 0;
  try {
    read_json_lines(origin(), [&](const Json& json) {
      if (json.at("format").get<std::string>() == format()) version = json.at("format_version");
    });
  } catch (const InputError&) {
    return false;
  }
  if (version > kFolderVersion) {
    throw InputError("{}: it has format {}, and this release reads up to {}", root_.string(),
                     version, kFolderVersion);
  }
  return version > 0;
}

bool StudyDirectory::is_of_format_one() const {
  // In this order, since another process may be marking the folder and beginning work in it.
  std::error_code ignored;
  return kind_ == Kind::kBalance &&
         (has_named_work(root_ / "games") || has_named_work(root_ / "runs")) &&
         !std::filesystem::exists(origin(), ignored);
}

int StudyDirectory::usual_search_version() const {
  return is_of_format_one() ? 1 : MeasureOptions::kNewestSearch;
}

void StudyDirectory::require_own_or_free() const {
  if (RunDirectory(root_).has_checkpoint())
    throw InputError("{}: it is a training run, with a report of its own", root_.string());
  if (is_marked() || is_of_format_one()) return;
  try {
    if (kind_ == Kind::kBalance) {
      require_absent(std::array{html(), json(), csv(), chart(), origin()}, "a study");
    } else {
      require_absent(std::array{html(), json(), best_rules(), origin(), final_study().root_},
                     "a search");
    }
  } catch (const InputError&) {
    if (!is_marked()) throw;
  }
}

void StudyDirectory::create() const {
  require_own_or_free();
  std::error_code error;
  std::filesystem::create_directories(root_ / "games", error);
  if (error) throw InputError("{}: cannot hold a study: {}", root_.string(), error.message());
  if (is_of_format_one() || is_marked()) return;
  publish_text(origin(),
               json_line({{"format", format()},
                          {"format_version", kFolderVersion},
                          {"program_version", kVersion}}) +
                   "\n",
               Existing::kReplace);
}

void StudyDirectory::require_no_study() const {
  if (has_named_work(root_ / "runs"))
    throw InputError("{}: it holds a study, with a report of its own", root_.string());
}

Claim StudyDirectory::claim() const {
  return {root_ / "games.claim", kind_ == Kind::kBalance ? "balance" : "search", warn_};
}

}  // namespace tablut
