#include "training/cluster/job.h"

#include <fmt/format.h>

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/shell_word.h"
#include "core/base/text.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

/// Slurm warns the script alone, which must outlive the program for it to have time to save.
/// The last task of an array has the array's own id, so a task is named by its index.
constexpr std::string_view kBody = R"(
requeue() {{ scontrol requeue "{id}"; }}
{beforehand}
signal=
trap 'signal=USR1; kill $!' USR1
trap 'signal=TERM; kill $!' TERM
{command} --threads "${{{cores}:-1}}" &
wait $!
status=$?
until wait; do :; done

if [[ $signal == USR1 ]]; then
  requeue
{afterwards}fi
exit $status
)";

/// sbatch has quoting rules of its own.
std::string directive_word(const std::string& text) {
  if (text.find_first_of("\r\n") != std::string::npos)
    throw InputError("{}: Slurm cannot take a name with a line break", excerpt(text));
  std::string word = "\"";
  for (const char c : text) word += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return word + '"';
}

/// Slurm reads a log's whole path as a pattern, in which a backslash turns every symbol off.
std::string log_pattern(const fs::path& folder, const std::string& name) {
  std::string pattern;
  for (const char c : folder.string()) {
    if (c == '\\')
      throw InputError("{}: Slurm cannot take a name with a backslash", excerpt(folder.string()));
    pattern.append(c == '%' ? 2 : 1, c);
  }
  return pattern + "/" + name;
}

}  // namespace

fs::path Job::script_path() const { return job_folder(directory) / (role + ".sh"); }

std::string Job::script(const SlurmOptions& slurm) const {
  slurm.check();
  std::string text = "#!/bin/bash\n";
  const auto direct = [&](bool wanted, const std::string& option) {
    if (wanted) text += fmt::format("#SBATCH {}\n", option);
  };
  direct(!slurm.partition.empty(), "--partition=" + directive_word(slurm.partition));
  direct(slurm.gpus > 0, fmt::format("--gres=gpu:{}", slurm.gpus));
  direct(slurm.cpus > 0, fmt::format("--cpus-per-task={}", slurm.cpus));
  direct(!slurm.memory.empty(), "--mem=" + directive_word(slurm.memory));
  direct(!slurm.time.empty(), "--time=" + directive_word(slurm.time));
  direct(true, fmt::format("--requeue --signal=B:USR1@{}", slurm.warning_seconds));
  direct(true, "--chdir=" + directive_word(job_folder(directory)));
  const std::string log = role + (tasks > 0 ? "-%A_%a.log" : "-%j.log");
  direct(true,
         "--open-mode=append --output=" + directive_word(log_pattern(job_folder(directory), log)));
  direct(tasks > 0, fmt::format("--array=1-{}", tasks));
  direct(!slurm.options.empty(), slurm.options);
  direct(!options.empty(), options);
  direct(true, "--job-name=" + job_name(role, directory));
  return text +
         fmt::format(
             kBody, fmt::arg("beforehand", beforehand), fmt::arg("command", command),
             // Slurm sets the first only for a job that asks for a number of cores.
             fmt::arg("cores", slurm.cpus > 0 ? "SLURM_CPUS_PER_TASK" : "SLURM_CPUS_ON_NODE"),
             fmt::arg("id",
                      tasks > 0 ? "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" : "$SLURM_JOB_ID"),
             fmt::arg("afterwards",
                      afterwards.empty()
                          ? ""
                          : "elif [[ -z $signal && $status == 0 ]]; then\n" + afterwards));
}

fs::path job_folder(const fs::path& directory) { return directory / "slurm"; }

std::string job_name(std::string_view role, const fs::path& directory) {
  return fmt::format("tablut-{}-{:08x}", role, digest_of(full_path(directory).string()) >> 32);
}

fs::path full_path(const fs::path& directory) {
  return (fs::weakly_canonical(fs::absolute(directory)) / "").parent_path();
}

std::string command_line(std::string_view program, const std::vector<std::string>& arguments) {
  std::string line = shell_word(fs::read_symlink("/proc/self/exe").replace_filename(program));
  for (const std::string& argument : arguments) line += " " + shell_word(argument);
  return line;
}

}  // namespace tablut
