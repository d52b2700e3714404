// A layer's matrix product in bytes, for AVX2 and later instruction sets.
#if defined(TABLUT_TABLE_BYTE_PRODUCT_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TABLUT_TABLE_BYTE_PRODUCT_H
#undef TABLUT_TABLE_BYTE_PRODUCT_H
#else
#define TABLUT_TABLE_BYTE_PRODUCT_H
#endif

#include "models/table/byte_layer.h"
#include "models/table/lanes.h"

// NOLINTBEGIN(*-c-arrays): std::array would drop a vector's attributes.
HWY_BEFORE_NAMESPACE();
namespace tablut::table::HWY_NAMESPACE {

inline constexpr ByteSums kByteSums = HWY_TARGET == HWY_AVX3_DL ? ByteSums::kWhole
                                      : (HWY_TARGET & (HWY_AVX3 | HWY_AVX2)) != 0
                                          ? ByteSums::kHalves
                                          : ByteSums::kNone;

template <std::size_t kWidth>
class ByteProduct {
 public:
  explicit ByteProduct(const ByteLayer& layer) : layer_(layer) {}

  /// Takes a part of one square's inputs, from channel `i` on.
  template <typename Part>
  HWY_INLINE void put(std::size_t square, std::size_t i, Part::Vector inputs) {
    const hn::Rebind<std::uint8_t, typename Part::Tag> narrow;
    const auto scaled =
        Part::times_plus(inputs, Part::load(&layer_.scales[i]), Part::load(&layer_.offsets[i]));
    hn::Store(hn::DemoteTo(narrow, scaled), narrow, &bytes_[square * kMaxWidth + i]);
  }

  /// Calls `finish` with the Lanes, the square, the first channel and the vector of each part.
  template <typename Finish>
  HWY_INLINE void run(const Finish& finish) const {
    for (std::size_t column = 0; column < kWidth; column += kAcross * Sums::kCount) {
      for (std::size_t first = 0; first < kSquareCount; first += kDown) tile(first, column, finish);
    }
  }

 private:
  using Sums = Lanes<std::int32_t, 16>;
  using Halves = Lanes<std::int16_t, 2 * Sums::kCount>;
  static constexpr bool kInHalves = kByteSums == ByteSums::kHalves;
  // A tile's vectors of sums: as many as leave registers for what they multiply.
  static constexpr std::size_t kAllVectors = kWidth / Sums::kCount;
  static constexpr bool kIsRoomy = Sums::kCount == 16;
  static constexpr std::size_t kAcross = kIsRoomy ? kAllVectors : 2;
  static constexpr std::size_t kDown = kIsRoomy && kAcross <= 3 ? 9 : 3;

  [[nodiscard]] HWY_INLINE auto start(std::size_t column) const {
    if constexpr (kInHalves) return Halves::load(&layer_.half_starts[2 * column]);
    if constexpr (!kInHalves) return Sums::load(&layer_.starts[column]);
  }

  template <typename Sum>
  [[nodiscard]] HWY_INLINE Sum add_terms(Sum sum, std::size_t square, std::size_t term,
                                         std::size_t column) const {
    const Sums::Tag wide;
    std::int32_t four = 0;
    hwy::CopyBytes<sizeof(four)>(&bytes_[square * kMaxWidth + term], &four);
    const auto inputs =
        hn::BitCast(hn::Repartition<std::uint8_t, Sums::Tag>(), hn::Set(wide, four));
    const auto weights = hn::Load(hn::Repartition<std::int8_t, Sums::Tag>(),
                                  &layer_.matrix[term * kWidth + 4 * column]);
    if constexpr (kInHalves)
      return in_order(hn::Add(sum, hn::SatWidenMulPairwiseAdd(Halves::Tag(), inputs, weights)));
    if constexpr (!kInHalves) return hn::SumOfMulQuadAccumulate(wide, inputs, weights, sum);
  }

  template <typename Sum>
  [[nodiscard]] HWY_INLINE Sums::Vector total(Sum sum, std::size_t column) const {
    if constexpr (kInHalves) {
      const auto weights = Halves::load(&layer_.half_weights[2 * column]);
      return hn::ShiftRightSame(hn::Add(hn::WidenMulPairwiseAdd(Sums::Tag(), sum, weights),
                                        Sums::load(&layer_.starts[column])),
                                layer_.shift);
    }
    if constexpr (!kInHalves) return hn::ShiftRightSame(sum, layer_.shift);
  }

  /// Every index must be a constant, or the sums would not stay in registers.
  template <typename Finish>
  HWY_INLINE void tile(std::size_t first, std::size_t column, const Finish& finish) const {
    const auto column_of = [=](std::size_t i) { return column + i % kAcross * Sums::kCount; };
    decltype(start(0)) sums[kDown * kAcross];
#pragma GCC unroll 32
    for (std::size_t i = 0; i < kDown * kAcross; ++i) sums[i] = start(column_of(i));
#pragma GCC unroll 16
    for (std::size_t term = 0; term < kWidth; term += 4) {
#pragma GCC unroll 32
      for (std::size_t i = 0; i < kDown * kAcross; ++i)
        sums[i] = add_terms(sums[i], first + i / kAcross, term, column_of(i));
    }
    const auto hand_over = [&]<typename Part>(Part part, std::size_t i, Part::Vector sum) HWY_ATTR {
      finish(part, first + i / kAcross, column_of(i),
             Part::times(sum, Part::load(&layer_.factors[column_of(i)])));
    };
#pragma GCC unroll 9
    for (std::size_t row = 0; row < kDown; ++row) {
#pragma GCC unroll 2
      for (std::size_t pair = 0; pair < kAcross / 2; ++pair) {
        const std::size_t i = row * kAcross + 2 * pair;
        hand_over(Halves(), i,
                  hn::OrderedDemote2To(Halves::Tag(), total(sums[i], column_of(i)),
                                       total(sums[i + 1], column_of(i + 1))));
      }
      if constexpr (kAcross % 2 == 1) {
        using One = Lanes<std::int16_t, Sums::kCount>;
        const std::size_t i = (row + 1) * kAcross - 1;
        hand_over(One(), i, hn::DemoteTo(One::Tag(), total(sums[i], column_of(i))));
      }
    }
  }

  alignas(64) std::array<std::uint8_t, std::size_t{kSquareCount} * kMaxWidth> bytes_;
  const ByteLayer& layer_;
};

}  // namespace tablut::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(*-c-arrays)

#endif
