#include "tools/engine/protocols/bologna_link.h"

#include <arpa/inet.h>
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include <asio/write.hpp>
#include <fmt/format.h>

#include <thread>
#include <utility>

#include "core/base/stopwatch.h"

namespace tablut {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr double kSecondsToConnect = 5;
constexpr double kSecondsForAMessage = 10;

RefereeFailure gone(const asio::error_code& error) {
  return RefereeFailure{fmt::format("the referee has gone: {}", error.message())};
}

}  // namespace

struct BolognaLink::Connection {
  /// The handlers throw, out of whichever call is running `context`.
  void read_message() {
    asio::async_read(socket, asio::buffer(&length, sizeof length), [this](auto error, auto) {
      if (error) throw gone(error);
      if (ntohl(length) > kLongestMessage)
        throw RefereeFailure(
            fmt::format("the referee announced a message of {} bytes", ntohl(length)));
      body.resize(ntohl(length));
      since_length.emplace();
      asio::async_read(socket, asio::buffer(body), [this](auto body_error, auto) {
        if (body_error) throw gone(body_error);
        whole = true;
      });
    });
  }

  asio::io_context context;
  tcp::socket socket{context};
  std::uint32_t length = 0;
  std::string body;
  std::optional<Stopwatch> since_length;
  bool whole = false;
};

BolognaLink::BolognaLink(const std::string& host, int port, const std::function<bool()>& keep_going)
    : connection_(std::make_unique<Connection>()) {
  asio::io_context& context = connection_->context;
  tcp::socket& socket = connection_->socket;
  asio::error_code error;
  const auto places = tcp::resolver(context).resolve(host, std::to_string(port), error);
  const Stopwatch clock;
  const auto may_wait = [&] { return clock.seconds() < kSecondsToConnect && keep_going(); };
  while (!places.empty()) {
    error = asio::error::timed_out;
    asio::async_connect(socket, places, [&](auto result, const auto&) { error = result; });
    for (context.restart(); !context.stopped() && may_wait();) context.run_for(100ms);
    if (!error || !may_wait()) break;
    std::this_thread::sleep_for(250ms);
    if (!may_wait()) break;
  }
  if (error)
    throw RefereeFailure(
        fmt::format("cannot reach {} on port {}: {}", host, port, error.message()));
  socket.set_option(tcp::no_delay(true));
  socket.set_option(tcp::socket::keep_alive(true));
  connection_->read_message();
}

BolognaLink::~BolognaLink() = default;

void BolognaLink::send(std::string_view message) {
  const std::uint32_t length = htonl(message.size());
  const std::array parts{asio::buffer(&length, sizeof length), asio::buffer(message)};
  asio::error_code error;
  asio::write(connection_->socket, parts, error);
  if (error) throw gone(error);
}

std::optional<std::string> BolognaLink::receive(std::chrono::milliseconds patience) {
  Connection& connection = *connection_;
  connection.context.restart();
  connection.context.poll();
  if (!connection.whole) connection.context.run_for(patience);
  if (!std::exchange(connection.whole, false)) {
    if (connection.since_length && connection.since_length->seconds() > kSecondsForAMessage)
      throw RefereeFailure("the referee broke off in the middle of a message");
    return std::nullopt;
  }
  std::string message = std::exchange(connection.body, {});
  connection.since_length.reset();
  connection.read_message();
  return message;
}

}  // namespace tablut
