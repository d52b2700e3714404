#pragma once

#include "core/position.h"
#include "core/variant.h"

namespace tablut {

/// A guess at the position from a few fixed terms, for the mover. A Black soldier is worth 100.
int static_evaluation(const Variant& variant, const Position& position);

}  // namespace tablut
