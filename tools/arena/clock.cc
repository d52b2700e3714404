#include "tools/arena/clock.h"

#include "core/base/number.h"

namespace tablut {

using std::chrono::milliseconds;

TimeControl parse_time_control(std::string_view text) {
  const auto time_in = [](std::string_view seconds, double least) {
    return std::chrono::round<milliseconds>(
        std::chrono::duration<double>(parse_number(seconds, least, 86'400.0)));
  };
  const std::size_t plus = text.find('+');
  return {.base = time_in(text.substr(0, plus), 0.001),
          .increment =
              plus == std::string_view::npos ? milliseconds(0) : time_in(text.substr(plus + 1), 0)};
}

void GameClock::new_game() {
  left_ = control_.base;
  running_ = false;
}

void GameClock::start() {
  watch_.restart();
  running_ = true;
}

milliseconds GameClock::left() const {
  return std::chrono::floor<milliseconds>(left_ - Seconds(running_ ? watch_.seconds() : 0));
}

void GameClock::check() const {
  if (left() < milliseconds(0)) throw Forfeit("its clock ran out");
}

void GameClock::stop() {
  check();
  left_ += control_.increment - Seconds(watch_.seconds());
  running_ = false;
}

}  // namespace tablut
