#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>

namespace tablut {

/// Folds `value` into `seed` so that near inputs give unrelated results (SplitMix64's finaliser).
constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t value) {
  std::uint64_t bits = (seed * 0x9e3779b97f4a7c15) ^ (value + 0xd1b54a32d192ed03 + (seed >> 32));
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

using Random = std::mt19937_64;

/// Uniform from 0 to `count` - 1.
inline std::size_t random_index(Random& random, std::size_t count) {
  return std::uniform_int_distribution<std::size_t>(0, count - 1)(random);
}

template <typename Range>
auto random_element(Random& random, const Range& range) {
  return range[random_index(random, range.size())];
}

inline bool with_probability(Random& random, double probability) {
  return std::bernoulli_distribution(probability)(random);
}

}  // namespace tablut
