#include "models/exchange/inputs.h"

#include <algorithm>

namespace tablut {

void write_planes(const Variant& variant, const Situation& situation, float* planes) {
  const Planes bits = encode_planes(variant, situation.position, situation.repeated);
  for (int plane = 0; plane < kPlaneCount; ++plane) {
    for (const std::uint16_t square : bits) *planes++ = static_cast<float>(square >> plane & 1);
  }
}

void write_features(const Variant& variant, const Situation& situation, table::Detail detail,
                    std::int32_t* channels) {
  const table::Features features = table::features_of(variant, situation, detail);
  for (const auto& rows : features.square_rows) channels = std::ranges::copy(rows, channels).out;
  for (const std::uint16_t row : features.board_rows)
    channels = std::fill_n(channels, kSquareCount, row);
  for (const std::int32_t open : features.open) *channels++ = open != 0 ? 1 : 0;
  for (Square square = 0; square < kSquareCount; ++square)
    *channels++ = square == features.king ? 1 : 0;
  std::fill_n(channels, kSquareCount, features.mover == Side::kBlack ? 1 : 0);
}

void write_limits(const Variant& variant, const Situation& situation, std::int32_t* rows) {
  std::ranges::copy(table::features_of(variant, situation, table::Detail::kCoarse).limit_rows,
                    rows);
}

}  // namespace tablut
