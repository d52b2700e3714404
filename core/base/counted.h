#pragma once

#include <fmt/format.h>

#include <concepts>
#include <string>
#include <string_view>

namespace tablut {

/// "1 game", "1,200 games". The noun's plural must end in a plain s.
std::string counted(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

/// "1 minute", "0.5 minutes".
inline std::string counted(double amount, std::string_view noun) {
  const std::string number = fmt::format("{:g}", amount);
  return fmt::format("{} {}{}", number, noun, number == "1" ? "" : "s");
}

}  // namespace tablut
