#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tablut {

/// These two take the whole word, or give nothing.
std::optional<double> decimal_in(std::string_view word);

template <std::integral Number>
std::optional<Number> integer_in(std::string_view word) {
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(value)
                                                                  : std::nullopt;
}

/// The whole word as a number from `least` to `most`. Throws InputError.
template <typename Number>
Number parse_number(std::string_view word, Number least, Number most) {
  std::optional<Number> value;
  if constexpr (std::integral<Number>) {
    value = integer_in<Number>(word);
  } else {
    value = decimal_in(word);
  }
  if (value && *value >= least && *value <= most) return *value;
  throw InputError("{} is not a {} from {} to {}", excerpt(word),
                   std::integral<Number> ? "whole number" : "number", least, most);
}

}  // namespace tablut
