#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/position.h"

namespace tablut {

// Shards store the numbers of these two enumerations: add to their ends only.
enum class Result : std::uint8_t { kWhite, kDraw, kBlack };
enum class Reason : std::uint8_t {
  kEscape,
  kKingCaptured,
  kEncircled,
  kNoMoves,
  kRepetition,
  kPlyLimit,
  kForfeit,  ///< In matches only: an outside engine failed.
  kFort,     ///< In self-play only: a fort stood, so the game would have ended by repetition.
  kNoCaptures,
  kExitFort,
};

inline constexpr std::array<std::string_view, 3> kResultNames{"white", "draw", "black"};
inline constexpr std::array<std::string_view, 10> kReasonNames{
    "escape",    "king-captured", "encircled", "no-moves",    "repetition",
    "ply-limit", "forfeit",       "fort",      "no-captures", "exit-fort"};

/// How many games ended for each Reason.
using ReasonCounts = std::array<int, kReasonNames.size()>;

constexpr std::string_view name_of(Result result) {
  return kResultNames[static_cast<std::size_t>(result)];
}
constexpr std::string_view name_of(Reason reason) {
  return kReasonNames[static_cast<std::size_t>(reason)];
}
constexpr std::string_view name_of(Side side) { return side == Side::kWhite ? "White" : "Black"; }

constexpr Result win_for(Side side) {
  return side == Side::kWhite ? Result::kWhite : Result::kBlack;
}

/// Why a record says that its game ended, where the rules had not ended it.
enum class StatedReason : std::uint8_t { kTime, kResignation, kForfeit, kPlyLimit };

inline constexpr std::array<std::string_view, 4> kStatedReasonNames{"time", "resignation",
                                                                    "forfeit", "ply-limit"};

constexpr std::string_view name_of(StatedReason reason) {
  return kStatedReasonNames[static_cast<std::size_t>(reason)];
}

struct Outcome {
  Result result;
  Reason reason;

  constexpr bool operator==(const Outcome&) const = default;
};

}  // namespace tablut
