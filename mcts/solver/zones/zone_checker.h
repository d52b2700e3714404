#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/game.h"
#include "mcts/solver/zones/zone.h"

// The checker of proofs by zones. It trusts the rules of moving and capturing, and nothing of the
// solver. Each function gives nothing if all is well, and otherwise what is wrong.
namespace tablut {

/// Whether `zone` holds whenever all of `next` do, in a game that has no history.
std::optional<std::string> fault_of_step(const Variant& variant, const Zone& zone,
                                         std::span<const Zone> next);

/// Whether the moves before could spoil a win within `plies` that the proof has from here.
std::optional<std::string> fault_of_history(const Game& game, const ZoneProof& proof, int plies);

/// Whether the proof wins the game within `plies`.
std::optional<std::string> fault_of_proof(const Game& game, const ZoneProof& proof, int plies);

}  // namespace tablut
