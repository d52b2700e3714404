#include "training/cluster/slurm.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/subprocess.h"
#include "core/base/text.h"

namespace tablut {
namespace {

std::string submit_job(const Job& job, const SlurmOptions& slurm,
                       std::vector<std::string> options) {
  publish_folder(job_folder(job.directory));
  publish_text(job.script_path(), job.script(slurm), Existing::kReplace);
  // SBATCH_JOB_NAME would override the script's name, but not this.
  options.insert(options.begin(),
                 {"sbatch", "--parsable", "--job-name=" + job_name(job.role, job.directory)});
  options.push_back(job.script_path());
  const std::string answer = output_of(options);
  // Some sites print a notice above it.
  const std::vector<std::string_view> lines = split(answer, "\n");
  if (lines.empty()) throw std::runtime_error("sbatch gave no job's id");
  return std::string(lines.back().substr(0, lines.back().find(';')));
}

}  // namespace

std::vector<QueuedJob> queued_jobs(const std::filesystem::path& directory) {
  if (!std::filesystem::is_directory(job_folder(directory))) return {};
  const std::string answer = output_of(
      {"squeue", "--noheader", "--all", "--array", fmt::format("--user={}", getuid()),
       fmt::format("--name={}", fmt::join(job_names(directory), ",")), "--format=%i|%j|%T|%R"});
  std::vector<QueuedJob> jobs;
  for (const std::string_view line : lines_of(answer)) {
    std::vector<std::string_view> fields = split(line, "|");
    fields.resize(4);
    jobs.push_back({std::string(fields[0]), std::string(fields[1]), std::string(fields[2]),
                    std::string(fields[3])});
  }
  return jobs;
}

void require_no_jobs(const std::filesystem::path& directory) {
  const std::vector<QueuedJob> jobs = queued_jobs(directory);
  if (jobs.empty()) return;
  throw InputError("{}: it has jobs on Slurm already, such as {}; 'tablut stop' ends them",
                   directory.string(), jobs.front().id);
}

std::array<std::string, 2> submit(const JobPlan& plan, const SlurmOptions& slurm) {
  const std::string first = submit_job(plan.first, slurm, {});
  try {
    return {first, submit_job(plan.second, slurm,
                              {fmt::format("--dependency={}:{}", plan.dependency, first),
                               "--kill-on-invalid-dep=yes"})};
  } catch (const std::exception&) {
    output_of({"scancel", first});
    throw;
  }
}

void cancel(const std::vector<QueuedJob>& jobs) {
  if (jobs.empty()) return;
  std::vector<std::string> words{"scancel", "--quiet"};
  std::ranges::transform(jobs, std::back_inserter(words), &QueuedJob::id);
  output_of(words);
}

}  // namespace tablut
