#include "models/table/byte_layer.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "models/table/parameters.h"

namespace tablut::table {
namespace {

constexpr double kWholeShare = 32'768;
/// Room for inputs beyond those that were seen. Any that lie further out are cut down.
constexpr double kMargin = 1.25;

std::int16_t share_of(double value) {
  return static_cast<std::int16_t>(
      std::clamp(std::round(value * kWholeShare), 1.0, kWholeShare - 1));
}

/// What one step of each input's byte adds to an output.
using Column = std::array<double, kMaxWidth>;

std::size_t half_of(std::size_t in) { return in / 2 % 2; }

/// The least that one step of a weight may be worth in each half of a column.
std::array<double, 2> finest_steps(const Column& column, ByteSums sums) {
  double largest = 0;
  std::array<double, 2> totals{};
  std::array<double, 2> pairs{};
  for (std::size_t in = 0; in < column.size(); in += 2) {
    const double first = std::abs(column[in]);
    const double second = std::abs(column[in + 1]);
    largest = std::max({largest, first, second});
    totals[half_of(in)] += first + second;
    pairs[half_of(in)] = std::max(pairs[half_of(in)], first + second);
  }
  if (sums == ByteSums::kWhole) return {largest / 127, largest / 127};
  // Whatever the inputs, a half must span under 2^16, and a pair's products stay under 2^15. Each
  // weight may gain a half by rounding.
  constexpr double kMostTotal = 65'535.0 / 255 - kMaxWidth / 4.0;
  return {std::max(totals[0] / kMostTotal, pairs[0] / 127),
          std::max(totals[1] / kMostTotal, pairs[1] / 127)};
}

}  // namespace

ByteLayer::ByteLayer(const Quantised& network, const Layout::Layer& layer,
                     const InputRanges& ranges, ByteSums sums) {
  const std::size_t width = network.layout.shape.width;
  std::array<Column, kMaxWidth> columns{};
  for (std::size_t in = 0; in < width; ++in) {
    scales[in] = share_of(255 / kMargin / std::max(1, ranges.most[in] - ranges.least[in]));
    offsets[in] = static_cast<std::int16_t>(
        std::lround(-kMargin * ranges.least[in] * scales[in] / kWholeShare));
    for (std::size_t out = 0; out < width; ++out) {
      columns[out][in] =
          std::ldexp(network.values[layer.weight + (in / 2 * width + out) * 2 + in % 2],
                     -network.weight_bits) *
          kWholeShare / scales[in];
    }
  }

  // A half's step is a whole number of units, and with so many that wastes little of its range.
  const double units_in_a_step = sums == ByteSums::kHalves ? 32 : 1;
  std::array<double, kMaxWidth> units{};
  std::array<std::array<double, 2>, kMaxWidth> steps{};
  for (std::size_t out = 0; out < width; ++out) {
    steps[out] = finest_steps(columns[out], sums);
    units[out] = std::ranges::max(steps[out]) / units_in_a_step;
  }
  constexpr int kMostShift = 12;
  shift = std::clamp(-std::ilogb(std::max(1e-9, std::ranges::max(units))) - 1, 0, kMostShift);

  for (std::size_t out = 0; out < width; ++out) {
    // With a smaller factor, an ordinary output would not fit in 16 bits before it is applied.
    factors[out] = share_of(std::max(0.125, std::ldexp(units[out], shift)));
    const double unit = std::ldexp(factors[out] / kWholeShare, -shift);
    std::array<double, 2> weights{1, 1};
    if (sums == ByteSums::kHalves) {
      std::ranges::transform(steps[out], weights.begin(), [&](double step) {
        return std::clamp(std::ceil(step / unit), 1.0, 1024.0);
      });
    }
    double start = std::ldexp(0.5, shift);
    std::array<double, 2> middles{};
    for (std::size_t in = 0; in < width; ++in) {
      const double weight = weights[half_of(in)];
      const double exact = columns[out][in] / unit / weight;
      const double rounded = std::clamp(std::round(exact), -127.0, 127.0);
      matrix[(in / 4 * width + out) * 4 + in % 4] = static_cast<std::int8_t>(rounded);
      middles[half_of(in)] += 255.0 / 2 * rounded;
      // What rounding loses is made up for at the input's mean.
      const double mean = static_cast<double>(ranges.sum[in]) /
                          static_cast<double>(std::max<std::int64_t>(1, ranges.count));
      start +=
          weight * (mean * scales[in] / kWholeShare * (exact - rounded) - offsets[in] * rounded);
    }
    for (std::size_t half = 0; sums == ByteSums::kHalves && half < 2; ++half) {
      const double middle = std::ceil(middles[half]);
      half_starts[2 * out + half] = static_cast<std::int16_t>(std::lround(-middle));
      half_weights[2 * out + half] = static_cast<std::int16_t>(weights[half]);
      start += weights[half] * middle;
    }
    starts[out] = static_cast<std::int32_t>(std::lround(start));
  }
}

}  // namespace tablut::table
