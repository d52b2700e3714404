#include "tools/experiments/balance/study_directory.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "core/base/error.h"
#include "core/base/json_lines.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "core/version.h"
#include "tools/report/render.h"
#include "training/data/own_folder.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

constexpr int kFolderVersion = 2;

/// Whether anything in the folder has a name that begins as file_name_of()'s do.
bool has_named_work(const fs::path& folder) {
  std::error_code no_folder;
  return std::ranges::any_of(fs::directory_iterator(folder, no_folder), [](const fs::path& path) {
    const std::string name = path.filename();
    const std::vector<std::string_view> words = split(name, "-");
    return words.size() > 2 && words[0] == "rules" && words[1].size() == 16;
  });
}

bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

/// Empty if it cannot be read.
std::string contents_of(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace

RunDirectory StudyDirectory::run(const Rules& rules, std::string_view name) const {
  return RunDirectory(root_ / "runs" / fmt::format("{}-{}", file_name_of(rules), name), warn_);
}

std::optional<std::string> StudyDirectory::family() const {
  std::error_code no_runs;
  for (const Path& path : fs::directory_iterator(root_ / "runs", no_runs)) {
    if (const RunDirectory run(path); run.has_checkpoint())
      return read_latest_checkpoint(run).weights.architecture.family;
  }
  return std::nullopt;
}

std::string_view StudyDirectory::format() const {
  return kind_ == Kind::kSearch ? "tablut-fair" : "tablut-balance";
}

bool StudyDirectory::is_own() const {
  // A study of format 1 has no origin. That is asked last, since another process may be marking the
  // folder and beginning work in it.
  if ((has_named_work(root_ / "games") || has_named_work(root_ / "runs")) && !is_taken(origin()))
    return kind_ != Kind::kSearch;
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

/// A search's begin with the rules unchanged. A report that cannot be read has none, and publish()
/// keeps it all the same.
std::vector<Rules> StudyDirectory::reported_rules() const {
  try {
    const Json report = Json::parse(contents_of(json()));
    Json named = report.value("variants", Json());
    if (kind_ == Kind::kSearch) {
      const Json& rounds = report.at("rounds");
      named = rounds.empty() ? report.at("finalists") : rounds.at(0).at("candidates");
      named.insert(named.begin(), report);
    }
    std::vector<Rules> rules;
    for (const Json& one : named)
      rules.push_back(parse_description(one.at("rules").get<std::string>()));
    return rules;
  } catch (const std::exception&) {
    return {};
  }
}

void StudyDirectory::require_own_or_free(std::span<const NamedRules> variants) const {
  if (RunDirectory(root_).has_checkpoint())
    throw InputError("{}: it is a training run, with a report of its own", root_.string());
  try {
    if (kind_ == Kind::kSearch) {
      require_absent(std::array{html(), json(), best_rules(), origin(), finalists().root_},
                     "a search");
    } else {
      require_absent(std::array{html(), json(), csv(), chart(), origin()}, "a study");
    }
  } catch (const InputError&) {
    if (!is_own()) throw;
  }
  const std::vector<Rules> reported = reported_rules();
  if (kind_ == Kind::kFinalists || reported.empty()) return;
  const auto dropped = std::ranges::find_if(reported, [&](const Rules& rules) {
    return std::ranges::count(variants, rules, &NamedRules::rules) == 0;
  });
  const bool adds = std::ranges::any_of(variants, [&](const NamedRules& one) {
    return std::ranges::count(reported, one.rules) == 0;
  });
  const bool other_base = kind_ == Kind::kSearch && reported.front() != variants.front().rules;
  if (other_base || (adds && dropped != reported.end())) {
    throw InputError("{}: it holds another {}, which has {}; use another folder", root_.string(),
                     work(), describe(other_base ? reported.front() : *dropped));
  }
}

void StudyDirectory::create(std::span<const NamedRules> variants) const {
  require_own_or_free(variants);
  std::error_code error;
  fs::create_directories(root_, error);
  if (error) throw InputError("{}: cannot hold a {}: {}", root_.string(), work(), error.message());
  if (is_taken(origin())) return;
  const Json mark = {
      {"format", format()}, {"format_version", kFolderVersion}, {"program_version", kVersion}};
  // Parts of a study that start together each write the same one.
  publish_text(origin(), json_line(mark) + "\n", Existing::kReplace);
}

void StudyDirectory::require_no_study() const {
  if (has_named_work(root_ / "runs"))
    throw InputError("{}: it holds a {}, with a report of its own", root_.string(), work());
}

Claim StudyDirectory::claim() const {
  return {root_ / "games.claim", kind_ == Kind::kSearch ? "search" : "balance", warn_};
}

void StudyDirectory::publish(const std::map<Path, std::string>& files) {
  const bool loses_nothing = std::ranges::all_of(files, [&](const auto& file) {
    if (!is_taken(file.first)) return true;
    const std::string there = contents_of(file.first);
    return undated(there) == undated(file.second) ||
           (published_.contains(file.first) && there == published_.at(file.first));
  });
  if (!loses_nothing) {
    int number = 1;
    while (is_taken(root_ / "earlier" / std::to_string(number))) ++number;
    const Path kept = root_ / "earlier" / std::to_string(number);
    publish_folder(kept);
    for (const auto& [path, text] : files) {
      if (is_taken(path)) fs::rename(path, kept / path.filename());
    }
    warn_(fmt::format("the report that was there is kept in {}", kept.string()));
  }
  for (const auto& [path, text] : files)
    publish_text(path, text, is_taken(path) ? Existing::kReplace : Existing::kKeep);
  published_ = files;
}

}  // namespace tablut
