#pragma once

#include <cstddef>
#include <cstdint>

#include "models/conv/planes.h"
#include "models/table/features.h"

// Each family's input as one plain array of [channel, rank, file], for networks that run elsewhere.
// Exported networks depend on the order of the channels.
namespace tablut {

/// Writes kPlaneCount channels of zeros and ones.
void write_planes(const Variant& variant, const Situation& situation, float* planes);

/// The first channels of a table network's input are the rows that each square sums.
inline constexpr int kRowChannels = table::kSquareLookups + table::kBoardLookups;
inline constexpr int kOpenChannel = kRowChannels;       ///< 1 where a piece can pass.
inline constexpr int kKingChannel = kOpenChannel + 1;   ///< 1 on the king's square.
inline constexpr int kMoverChannel = kKingChannel + 1;  ///< 1 everywhere if Black moves.
inline constexpr int kFeatureChannels = kMoverChannel + 1;

/// The input's name, in an ONNX file and in Python.
constexpr const char* features_name(table::Detail detail) {
  return detail == table::Detail::kFine ? "fine_features" : "features";
}

void write_features(const Variant& variant, const Situation& situation, table::Detail detail,
                    std::int32_t* channels);

/// Writes table::kLimitLookups rows: the second input, of a network whose rules have a limit. They
/// are numbered as in coarse tables.
void write_limits(const Variant& variant, const Situation& situation, std::int32_t* rows);

}  // namespace tablut
