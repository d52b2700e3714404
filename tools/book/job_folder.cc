#include "tools/book/job_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/text.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRulesFile = "book-rules.toml";
constexpr const char* kOpenJobs = "open";
constexpr const char* kFinishedJobs = "finished";
constexpr const char* kClosedMark = "closed";
constexpr std::size_t kMostJobBytes = 1 << 20;

/// Oldest first, since their names begin with the time.
std::vector<fs::path> job_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    if (file.path().extension() == ".json") files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

std::string file_name(const BookJob& job) {
  return fmt::format("{:020}-{}.json", std::chrono::system_clock::now().time_since_epoch().count(),
                     job.name());
}

Json json_in(const fs::path& file) {
  return Json::parse(read_text_file(file, kMostJobBytes), nullptr, /*allow_exceptions=*/false);
}

}  // namespace

fs::path JobFolder::beside(const fs::path& book) { return fs::path(book) += ".jobs"; }

void JobFolder::prepare(const fs::path& book, const Rules& rules) {
  const fs::path root = beside(book);
  if (!fs::exists(root / kRulesFile)) {
    if (fs::exists(root) && !(fs::is_directory(root) && fs::is_empty(root)))
      throw InputError("{}: it exists, and is not a book's folder of jobs", root.string());
    publish_folder(root);
    publish_text(root / kRulesFile, to_toml(rules));
  }
  if (rules_of(book) != rules)
    throw InputError("{}: its jobs are for {}", root.string(), describe(rules_of(book)));
  for (const char* folder : {kOpenJobs, kFinishedJobs}) publish_folder(root / folder);
  for (const fs::path& file : job_files(root / kOpenJobs)) fs::remove(file);
  fs::remove(root / kClosedMark);
}

Rules JobFolder::rules_of(const fs::path& book) {
  const fs::path file = beside(book) / kRulesFile;
  if (!fs::exists(file))
    throw InputError("{}: it has no jobs; begin 'grow' or 'prove' with --share", book.string());
  return load_rules(file);
}

void JobFolder::put(const BookJob& job) {
  post_text(root_ / kOpenJobs / file_name(job), json_line(job_json(job)));
}

std::size_t JobFolder::waiting() { return job_files(root_ / kOpenJobs).size(); }

std::optional<BookJob> JobFolder::take() {
  for (const fs::path& file : job_files(root_ / kOpenJobs)) {
    try {
      BookJob job = job_from(json_in(file), variant_);
      if (fs::remove(file)) return job;
    } catch (const InputError& error) {
      if (fs::remove(file)) warn_(fmt::format("{}: {}", file.string(), error.what()));
    }
  }
  return std::nullopt;
}

void JobFolder::finish(const FinishedJob& finished) {
  Json json = job_json(finished.job);
  json["news"] = entry_json(finished.news);
  publish_text(root_ / kFinishedJobs / file_name(finished.job), json_line(json));
}

void JobFolder::collect(const std::function<void(const std::vector<FinishedJob>&)>& keep) {
  const std::vector<fs::path> files = job_files(root_ / kFinishedJobs);
  std::vector<FinishedJob> finished;
  for (const fs::path& file : files) {
    try {
      const Json json = json_in(file);
      BookJob job = job_from(json, variant_);
      Entry news = entry_from(json.value("news", Json()));
      news.require_legal_moves(job.game);
      finished.push_back({std::move(job), std::move(news)});
    } catch (const InputError& error) {
      warn_(fmt::format("{}: {}", file.string(), error.what()));
    }
  }
  keep(finished);
  for (const fs::path& file : files) fs::remove(file);
}

void JobFolder::close() { post_text(root_ / kClosedMark, ""); }

bool JobFolder::is_closed() const { return fs::exists(root_ / kClosedMark); }

}  // namespace tablut
