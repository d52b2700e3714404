#include "models/table/byte_layer.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <limits>

#include "core/base/random.h"
#include "models/probes.h"
#include "models/table/parameters.h"
#include "tests/support/architectures.h"

namespace tablut::table {
namespace {

/// The least and the most that one half of a column can add up to, and that a pair of it can.
struct Reach {
  std::array<int, 2> half{};
  std::array<int, 2> pair{};
};

Reach reach_of(const ByteLayer& bytes, std::size_t width, std::size_t out, std::size_t half) {
  Reach reach;
  reach.half.fill(bytes.half_starts[2 * out + half]);
  for (std::size_t four = 0; four < width / 4; ++four) {
    std::array<int, 2> pair{};
    for (std::size_t i = 2 * half; i < 2 * half + 2; ++i) {
      const int most = 255 * bytes.matrix[(four * width + out) * 4 + i];
      pair[most < 0 ? 0 : 1] += most;
    }
    reach.half = {reach.half[0] + pair[0], reach.half[1] + pair[1]};
    reach.pair = {std::min(reach.pair[0], pair[0]), std::max(reach.pair[1], pair[1])};
  }
  return reach;
}

TEST(ByteLayer, HalvesUseMuchOfSixteenBitsAndNoInputsOverflowThem) {
  using Short = std::numeric_limits<std::int16_t>;
  const auto fit =
      testing::Each(testing::AllOf(testing::Ge(Short::min()), testing::Le(Short::max())));
  for (int seed = 0; seed < 8; ++seed) {
    const int width = 16 * (1 + seed % 4);
    const Weights weights = lively_weights(table_of(width, 1), seed);
    const Layout layout(weights.architecture);
    const Quantised network(layout, flatten(layout, weights.tensors), Traits());
    Random random(seed);
    InputRanges ranges;
    for (std::int16_t& most : ranges.most)
      most = static_cast<std::int16_t>(1 << random_index(random, 14));

    const ByteLayer bytes(network, layout.halves[0].layers[0], ranges, ByteSums::kHalves);

    int widest = 0;
    for (int i = 0; i < 2 * width; ++i) {
      const Reach reach = reach_of(bytes, width, i / 2, i % 2);
      ASSERT_THAT(reach.half, fit);
      ASSERT_THAT(reach.pair, fit);
      widest = std::max(widest, reach.half[1]);
    }
    EXPECT_GT(widest, Short::max() / 2);
  }
}

}  // namespace
}  // namespace tablut::table
