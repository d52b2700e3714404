#pragma once

#include <array>
#include <span>
#include <string>

#include "core/move.h"
#include "core/variant.h"

// Boards as inline SVG.
namespace tablut {

/// With a numbered arrow for each of `moves`.
std::string board_picture(const Variant& variant, const Board& board,
                          std::span<const Move> moves = {});

/// Each square is shaded by its share, and shows it in percent.
std::string heat_picture(const Variant& variant, const std::array<double, kSquareCount>& shares);

}  // namespace tablut
