#pragma once

#include <filesystem>
#include <optional>

#include "core/base/warn.h"
#include "tools/book/job_queue.h"

namespace tablut {

/// A queue of files beside a book, for workers on other machines: SQLite's locks cannot be trusted
/// over a network, but a file that is renamed or removed can. Whoever removes a job's file has it.
class JobFolder final : public JobQueue {
 public:
  static std::filesystem::path beside(const std::filesystem::path& book);

  /// For the keeper. It makes the folder, or drops the jobs that an earlier keeper left. Throws
  /// InputError if something else is there.
  static void prepare(const std::filesystem::path& book, const Rules& rules);
  /// Throws InputError if no keeper has prepared it.
  static Rules rules_of(const std::filesystem::path& book);

  /// The variant must outlive it. `warn` is told of damaged files, which are dropped.
  JobFolder(const std::filesystem::path& book, const Variant& variant, Warn warn)
      : root_(beside(book)), variant_(variant), warn_(std::move(warn)) {}

  void put(const BookJob& job) override;
  std::size_t waiting() override;
  std::optional<BookJob> take() override;
  void finish(const FinishedJob& finished) override;
  void collect(const std::function<void(const std::vector<FinishedJob>&)>& keep) override;

  /// Tells the workers that no more jobs will come.
  void close();
  [[nodiscard]] bool is_closed() const;

 private:
  std::filesystem::path root_;
  const Variant& variant_;
  Warn warn_;
};

}  // namespace tablut
