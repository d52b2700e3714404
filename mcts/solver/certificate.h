#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/move.h"
#include "core/position.h"
#include "core/rules.h"
#include "mcts/solver/zones/zone.h"

// A proof of a forced win, as it is kept in a file. `docs/solver.md` gives the format.
namespace tablut {

inline constexpr int kMaxProofPlies = 200;
inline constexpr std::size_t kMaxProofBytes = 1 << 30;

using StepId = std::uint32_t;

/// The step that gives no advice: the game is over, or is won at the winner's next turn.
inline constexpr StepId kLastStep = 0;

struct Branch {
  Move move;
  StepId next;

  bool operator==(const Branch&) const = default;
};

/// One turn of the winner's strategy. It names no position, so it may serve in many.
struct Step {
  /// At the winner's turn, the one move to play. At the loser's, replies.
  std::vector<Branch> branches;
  /// What follows the replies that are not listed.
  StepId otherwise = kLastStep;

  [[nodiscard]] StepId after(Move reply) const;
  bool operator==(const Step&) const = default;
};

/// The claim that after `history`, played from `start`, `winner` wins within `plies`.
struct Certificate {
  Rules rules;
  Position start;
  std::vector<Move> history;
  Side winner = Side::kWhite;
  int plies = 0;
  /// By their ids: the empty kLastStep, the first step, and the rest.
  std::vector<Step> steps;
  /// In place of the steps, for a win by the king's escape.
  ZoneProof zones{};  // NOLINT(*-redundant-member-init): so it may be left out.

  bool operator==(const Certificate&) const = default;
};

/// Throws if the text would be longer than kMaxProofBytes.
std::string to_text(const Certificate& certificate);

/// These two throw InputError, naming the line. They judge the form alone, and not the claim.
Certificate parse_certificate(std::string_view text);
Certificate read_certificate(const std::filesystem::path& path);

}  // namespace tablut
