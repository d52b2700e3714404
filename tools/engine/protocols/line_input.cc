#include "tools/engine/protocols/line_input.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "core/base/error.h"

namespace tablut {

std::optional<std::string> LineInput::read(std::chrono::milliseconds patience) {
  while (true) {
    const std::size_t end = received_.find('\n');
    const bool whole = end != std::string::npos;
    if (!whole && received_.size() <= kLongestLine) {
      if (closed_ || !receive(patience)) return std::nullopt;
      continue;
    }
    std::string line = received_.substr(0, end);
    received_.erase(0, line.size() + 1);
    if (std::exchange(skipping_, !whole)) return std::nullopt;
    if (line.size() <= kLongestLine) return line;
    throw InputError("the line is longer than the limit of {} KiB", kLongestLine / 1024);
  }
}

bool LineInput::receive(std::chrono::milliseconds patience) {
  pollfd watched{.fd = descriptor_, .events = POLLIN, .revents = 0};
  if (poll(&watched, 1, static_cast<int>(patience.count())) <= 0) return false;
  std::array<char, 1 << 14> buffer{};
  const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
  closed_ = count <= 0;
  if (!closed_) received_.append(buffer.data(), count);
  if (closed_ && !received_.empty()) received_ += '\n';
  return true;
}

}  // namespace tablut
