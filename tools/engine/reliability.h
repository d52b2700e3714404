#pragma once

#include <string>

#include "core/base/json.h"
#include "tools/engine/model.h"

namespace tablut {

/// "Where it gave a side 78%, that side scored 80% (73% to 86%) in 140 games", for a band of
/// `calibration_json`.
std::string describe_band(const Json& band);

/// One sentence on how far the chances of a network, which `under` has chosen, hold under these
/// rules. The shipped network's figures are in `configs/calibration/`, and are of sharpened
/// chances.
std::string reliability_of(const Model& model, const Rules& rules, bool is_sharpened = true);

}  // namespace tablut
