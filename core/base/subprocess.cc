#include "core/base/subprocess.h"

#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace tablut {
namespace {

bool becomes_ready(int descriptor, short events, std::chrono::milliseconds patience) {
  pollfd watched{.fd = descriptor, .events = events, .revents = 0};
  return poll(&watched, 1, static_cast<int>(patience.count())) > 0;
}

}  // namespace

Subprocess::Subprocess(std::vector<std::string> words) {
  // A socket, unlike a pipe, can be written to after the other side has gone without a SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "socketpair");
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  // In a group of its own, Ctrl-C does not reach it, and its children can be killed with it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const int error =
      posix_spawnp(&pid_, words.at(0).c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (error != 0) {
    close(socket_);
    throw Failure(fmt::format("cannot be started: {}", std::generic_category().message(error)));
  }
}

Subprocess::~Subprocess() {
  shutdown(socket_, SHUT_WR);
  becomes_ready(socket_, POLLRDHUP, std::chrono::milliseconds(200));
  close(socket_);
  kill(-pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Subprocess::write_line(std::string_view line) const {
  const std::string text = fmt::format("{}\n", line);
  send(socket_, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::optional<std::string> Subprocess::read_line(std::chrono::milliseconds patience) {
  if (received_.find('\n') == std::string::npos && becomes_ready(socket_, POLLIN, patience)) {
    std::array<char, 4096> buffer{};
    const ssize_t count = recv(socket_, buffer.data(), buffer.size(), 0);
    if (count <= 0) throw Failure("has exited");
    received_.append(buffer.data(), count);
    constexpr std::size_t kLongestLine = 1 << 20;
    if (received_.size() > kLongestLine) throw Failure("sent a line of more than 1 MiB");
  }
  const std::size_t end = received_.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string line = received_.substr(0, end);
  received_.erase(0, end + 1);
  return line;
}

std::string Subprocess::read_to_end() {
  shutdown(socket_, SHUT_WR);
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = recv(socket_, buffer.data(), buffer.size(), 0)) > 0;)
    received_.append(buffer.data(), count);
  siginfo_t ending{};
  // It is left for the destructor to reap, so that its pid cannot be used again before then.
  if (waitid(P_PID, pid_, &ending, WEXITED | WNOWAIT) != 0 || ending.si_status != 0)
    throw Failure("failed");
  return std::exchange(received_, {});
}

std::string output_of(const std::vector<std::string>& words) {
  try {
    return Subprocess(words).read_to_end();
  } catch (const Subprocess::Failure& failure) {
    throw Subprocess::Failure(fmt::format("{} {}", words.front(), failure.what()));
  }
}

}  // namespace tablut
