#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tablut {

/// The referee cannot be reached, has gone, or sent what the protocol does not allow.
class RefereeFailure : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A TCP connection on which each message follows its length, in four big-endian bytes.
/// Everything throws RefereeFailure.
class BolognaLink {
 public:
  static constexpr std::size_t kLongestMessage = 64 << 10;

  /// Tries for a few seconds, since a referee that has just been started is not yet listening.
  BolognaLink(const std::string& host, int port, const std::function<bool()>& keep_going);
  ~BolognaLink();
  BolognaLink(const BolognaLink&) = delete;
  BolognaLink& operator=(const BolognaLink&) = delete;

  void send(std::string_view message);
  /// Nothing if no whole message has come within `patience`.
  std::optional<std::string> receive(std::chrono::milliseconds patience);

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace tablut
