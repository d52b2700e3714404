#pragma once

#include <cstdint>
#include <string>

#include "core/game.h"
#include "models/store/weights.h"
#include "tools/analysis/json.h"
#include "training/data/game_record.h"

// The ways of putting things that several commands share.
namespace tablut {

void print_json(const Json& value);

/// 1234567 as "1,234,567".
std::string with_commas(std::int64_t number);

/// "White wins (escape)".
std::string describe(Outcome outcome);
/// The diagram, the position's text, and whose turn it is or how the game ended.
std::string describe(const Game& game);
/// "3 blocks of 32 channels, 71,000 parameters".
std::string describe(const Weights& weights);
/// "White 61%, draw 2%, Black 35%, ply limit 2%".
std::string describe(const Tally& tally);

}  // namespace tablut
