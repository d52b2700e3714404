#include "models/table/patterns.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "core/symmetry.h"

namespace tablut::table {
namespace {

/// `key_of` gives two patterns the same key if they are alike.
template <typename KeyOf>
PatternClasses::Classes classify(int patterns, const KeyOf& key_of) {
  std::map<int, std::uint16_t> numbers;
  PatternClasses::Classes classes(patterns);
  for (int pattern = 0; pattern < patterns; ++pattern) {
    classes[pattern] = numbers.try_emplace(key_of(pattern), numbers.size()).first->second;
  }
  return classes;
}

PatternClasses::Classes rings(int kinds) {
  const int cube = kinds * kinds * kinds;
  return classify(cube * kinds, [&](int ring) {
    int lowest = ring;
    for (int turn = 0; turn < 4; ++turn) {
      ring = ring % cube * kinds + ring / cube;
      int mirrored = 0;
      for (int i = 0, rest = ring; i < 4; ++i, rest /= kinds)
        mirrored = mirrored * kinds + rest % kinds;
      lowest = std::min({lowest, ring, mirrored});
    }
    return lowest;
  });
}

int offset_key(int pair) {
  const int across = std::abs(file_of(pair / kSquareCount) - file_of(pair % kSquareCount));
  const int up = std::abs(rank_of(pair / kSquareCount) - rank_of(pair % kSquareCount));
  return std::min(across, up) * kBoardSize + std::max(across, up);
}

int pair_key(int pair) {
  int lowest = pair;
  for (const Symmetry turn : Symmetry::all())
    lowest = std::min(lowest, turn(pair / kSquareCount) * kSquareCount + turn(pair % kSquareCount));
  return lowest;
}

int line_key(int pattern) {
  constexpr int kLast = kBoardSize - 1;
  constexpr int kEndings = kPieceKinds * kPieceKinds;
  const int line = pattern / kEndings / kBoardSize;
  const int place = pattern / kEndings % kBoardSize;
  const int ends = pattern % kEndings;
  const int reversed =
      (kLast - place) * kEndings + ends % kPieceKinds * kPieceKinds + ends / kPieceKinds;
  return std::min(line, kLast - line) * kBoardSize * kEndings +
         std::min(place * kEndings + ends, reversed);
}

}  // namespace

const PatternClasses& PatternClasses::get() {
  static const PatternClasses classes{
      .offset = classify(kSquareCount * kSquareCount, offset_key),
      .king = classify(kSquareCount * kSquareCount, pair_key),
      .sides = rings(kSideKinds),
      .corners = rings(kCornerKinds),
      .ends = rings(kPieceKinds),
      .lines = classify(kSquareCount * kPieceKinds * kPieceKinds, line_key)};
  return classes;
}

}  // namespace tablut::table
