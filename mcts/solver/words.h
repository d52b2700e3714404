#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/base/error.h"
#include "core/move.h"
#include "core/position_key.h"

// The solver's tables as one run of 32-bit words, for its progress file.
namespace tablut {

class WordWriter {
 public:
  void number(std::size_t value) { words_.push_back(static_cast<std::uint32_t>(value)); }
  void real(float value) { number(std::bit_cast<std::uint32_t>(value)); }
  void move(Move move) { number(move.from() * kSquareCount + move.to()); }
  void squares(Bitboard set) {
    number(set.high());
    number(set.low() >> 32);
    number(set.low());
  }
  void key(const PositionKey& key) {
    for (const std::uint64_t part : {key.black, key.guards, key.rest}) {
      number(part >> 32);
      number(part);
    }
  }

  [[nodiscard]] const std::vector<std::uint32_t>& words() const { return words_; }

 private:
  std::vector<std::uint32_t> words_;
};

/// Throws InputError for a word that is missing or out of range.
class WordReader {
 public:
  explicit WordReader(std::span<const std::uint32_t> words) : words_(words) {}

  std::uint32_t number(std::size_t most = std::numeric_limits<std::uint32_t>::max()) {
    if (words_.empty()) throw InputError("its tables end too soon");
    const std::uint32_t value = words_.front();
    if (value > most) throw InputError("its tables hold a number that is out of range");
    words_ = words_.subspan(1);
    return value;
  }
  /// The length of a list that follows.
  std::uint32_t count() { return number(words_.size()); }
  float real() { return std::bit_cast<float>(number()); }
  Move move() {
    const auto squares = static_cast<int>(number(kSquareCount * kSquareCount - 1));
    return {squares / kSquareCount, squares % kSquareCount};
  }
  Bitboard squares() {
    const std::uint64_t high = number(Bitboard::all().high());
    const std::uint64_t middle = number();
    return Bitboard::of_words(middle << 32 | number(), high);
  }
  PositionKey key() {
    PositionKey key;
    for (std::uint64_t* part : {&key.black, &key.guards, &key.rest}) {
      *part = std::uint64_t{number()} << 32;
      *part |= number();
    }
    return key;
  }

 private:
  std::span<const std::uint32_t> words_;
};

}  // namespace tablut
