#include "training/data/process.h"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/base/text.h"

namespace tablut {
namespace {

std::string first_line(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line;
}

/// Empty if the process has ended. proc_pid_stat(5) gives the fields.
std::string birth_of(const std::string& pid) {
  const std::string status = first_line("/proc/" + pid + "/stat");
  const auto fields = split(std::string_view(status).substr(status.rfind(')') + 1));
  constexpr std::size_t kStartTime = 19;
  return fields.size() > kStartTime && fields[0] != "Z" ? std::string(fields[kStartTime]) : "";
}

}  // namespace

const Process& Process::own() {
  static const Process process{
      .host = first_line("/proc/sys/kernel/hostname"),
      .pid = getpid(),
      .machine = first_line("/proc/sys/kernel/random/boot_id") + "/" +
                 std::filesystem::read_symlink("/proc/self/ns/pid").string(),
      .birth = birth_of("self")};
  return process;
}

std::string Process::to_text() const {
  return fmt::format("{} {} {} {}", host, pid, machine, birth);
}

Process Process::from_text(std::string_view text) {
  Process process;
  std::istringstream words{std::string(text)};
  return words >> process.host >> process.pid >> process.machine >> process.birth ? process
                                                                                  : Process();
}

std::string Process::describe() const {
  return host.empty() ? "an unknown process" : fmt::format("process {} on {}", pid, host);
}

bool Process::is_running() const { return birth_of(std::to_string(pid)) == birth; }

}  // namespace tablut
