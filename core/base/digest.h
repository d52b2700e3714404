#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/random.h"

namespace tablut {

/// The same on every machine and in every release.
inline std::uint64_t digest_of(std::string_view bytes, std::uint64_t seed = 0) {
  for (const unsigned char byte : bytes) seed = mix(seed, byte);
  return seed;
}

/// Sixteen hexadecimal digits.
inline std::string digest_text(std::string_view bytes) {
  return fmt::format("{:016x}", digest_of(bytes));
}

}  // namespace tablut
