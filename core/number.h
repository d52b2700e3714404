#pragma once

#include <charconv>
#include <string_view>
#include <type_traits>

#include "core/error.h"
#include "core/text.h"

namespace tablut {

/// The whole word as a number from `least` to `most`. Throws InputError.
template <typename Number>
Number parse_number(std::string_view word, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  const bool in_range = value >= least && value <= most;
  if (error != std::errc() || end != word.end() || !in_range) {
    throw InputError("{} is not a {} from {} to {}", excerpt(word),
                     std::is_integral_v<Number> ? "whole number" : "number", least, most);
  }
  return value;
}

}  // namespace tablut
