#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "training/config/slurm_options.h"

namespace tablut {

/// One of this project's programs, as a Slurm job that saves and queues again near its time limit.
struct Job {
  /// Names the script, the logs and the job.
  std::string role;
  /// That of the run or study. It is absolute.
  std::filesystem::path directory;
  /// Those of an array, numbered from 1; or 0 for a plain job.
  int tasks = 0;
  /// For sbatch, after the config's common ones.
  std::string options{};  // NOLINT(readability-redundant-member-init): so that it may be left out.
  /// Lines of shell, for before the command.
  std::string beforehand;
  /// Shell, less `--threads`.
  std::string command;
  /// Shell, for when the command has ended well by itself. It may call `requeue`.
  std::string afterwards{};  // NOLINT(readability-redundant-member-init)

  [[nodiscard]] std::filesystem::path script_path() const;
  /// Throws InputError if Slurm could not be told the directory.
  [[nodiscard]] std::string script(const SlurmOptions& slurm) const;
};

/// Where the scripts and logs of a run or study go.
std::filesystem::path job_folder(const std::filesystem::path& directory);

/// Slurm is asked for a directory's jobs by these names, so no list of them has to be kept true.
std::string job_name(std::string_view role, const std::filesystem::path& directory);

/// One spelling for each directory, which need not exist.
std::filesystem::path full_path(const std::filesystem::path& directory);

/// A program that stands beside the running one, with its arguments, for a shell.
std::string command_line(std::string_view program, const std::vector<std::string>& arguments);

}  // namespace tablut
