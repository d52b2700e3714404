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

}  // namespace

ByteLayer::ByteLayer(const Quantised& network, const Layout::Layer& layer,
                     const InputRanges& ranges) {
  const std::size_t width = network.layout.shape.width;
  for (std::size_t in = 0; in < width; ++in) {
    scales[in] = share_of(255 / kMargin / std::max(1, ranges.most[in] - ranges.least[in]));
    offsets[in] = static_cast<std::int16_t>(
        std::lround(-kMargin * ranges.least[in] * scales[in] / kWholeShare));
  }
  // What one step of an input's byte adds to an output.
  const auto weight = [&](std::size_t in, std::size_t out) {
    return std::ldexp(network.values[layer.weight + (in / 2 * width + out) * 2 + in % 2],
                      -network.weight_bits) *
           kWholeShare / scales[in];
  };

  std::array<double, kMaxWidth> units{};
  for (std::size_t out = 0; out < width; ++out) {
    for (std::size_t in = 0; in < width; ++in)
      units[out] = std::max(units[out], std::abs(weight(in, out)) / 127);
  }
  constexpr int kMostShift = 12;
  shift = std::clamp(-std::ilogb(std::max(1e-9, std::ranges::max(units))) - 1, 0, kMostShift);

  for (std::size_t out = 0; out < width; ++out) {
    // With a smaller factor, an ordinary output would not fit in 16 bits before it is applied.
    factors[out] = share_of(std::max(0.125, std::ldexp(units[out], shift)));
    const double unit = std::ldexp(factors[out] / kWholeShare, -shift);
    double start = std::ldexp(0.5, shift);
    for (std::size_t in = 0; in < width; ++in) {
      const double exact = weight(in, out) / unit;
      const double rounded = std::clamp(std::round(exact), -127.0, 127.0);
      matrix[(in / 4 * width + out) * 4 + in % 4] = static_cast<std::int8_t>(rounded);
      // What rounding loses is made up for at the input's mean.
      const double mean = static_cast<double>(ranges.sum[in]) /
                          static_cast<double>(std::max<std::int64_t>(1, ranges.count));
      start += mean * scales[in] / kWholeShare * (exact - rounded) - offsets[in] * rounded;
    }
    starts[out] = static_cast<std::int32_t>(std::lround(start));
  }
}

}  // namespace tablut::table
