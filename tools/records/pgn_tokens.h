#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tools/records/format.h"

namespace tablut {

struct PgnToken {
  enum class Kind : std::uint8_t {
    kTag,
    kComment,
    kLineComment,
    kOpen,
    kClose,
    kGlyph,
    kMove,
    kPass,
    kResult,
    kOther,  ///< Any other word, or a comment or tag that is never closed.
  };

  Kind kind;
  std::string_view text;  ///< With its brackets. A move is without its turn number and marks.
  std::size_t line;
};

/// Cuts PGN into tokens, leaving out turn numbers. It refuses nothing.
class PgnTokens {
 public:
  explicit PgnTokens(const GameText& game) : rest_(game.text), line_(game.first_line) {}

  std::optional<PgnToken> next();

 private:
  std::string_view take(std::size_t count);

  std::string_view rest_;
  std::size_t line_;
};

}  // namespace tablut
