#include "tests/tools/cli/program_runner.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "tests/support/await.h"
#include "tests/support/games.h"

namespace tablut {

std::string old_run() { return data_file("run-v1"); }

Program::Program(std::vector<std::string> words, std::string_view input,
                 const std::vector<std::string>& launcher) {
  words[0].insert(0, TABLUT_PROGRAMS "/");
  words.insert(words.begin(), launcher.begin(), launcher.end());
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, scratch_.write("in", input).c_str(),
                                   O_RDONLY, 0);
  for (const auto& [stream, name] :
       {std::pair(STDOUT_FILENO, "out"), std::pair(STDERR_FILENO, "err")}) {
    posix_spawn_file_actions_addopen(&actions, stream, (scratch_ / name).c_str(),
                                     O_WRONLY | O_CREAT, 0600);
  }
  const int error = posix_spawnp(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + words[0]);
}

Program::~Program() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Program::await_start() const {
  await([&] {
    const std::string status = read_bytes("/proc/" + std::to_string(pid_) + "/status");
    const std::string_view key = "SigCgt:";
    const std::uint64_t caught =
        std::stoull(status.substr(status.find(key) + key.size()), nullptr, 16);
    return (caught >> (SIGINT - 1) & 1) == 1;
  });
}

void Program::signal(int number) const { kill(pid_, number); }

Exit Program::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
          .out = read_bytes(scratch_ / "out"),
          .err = read_bytes(scratch_ / "err")};
}

nlohmann::json json_from(std::vector<std::string> words) {
  words.emplace_back("--json");
  const Exit exit = Program(std::move(words)).wait();
  EXPECT_EQ(exit.status, 0) << exit.err;
  return nlohmann::json::parse(exit.out);
}

void expect_refusal(std::vector<std::string> words, const std::string& cause) {
  const Exit exit = Program(std::move(words)).wait();
  EXPECT_EQ(exit.status, 2) << exit.err;
  EXPECT_THAT(exit.err, testing::HasSubstr(cause));
  EXPECT_EQ(std::ranges::count(exit.err, '\n'), 1) << exit.err;
  EXPECT_EQ(exit.out, "");
}

}  // namespace tablut
