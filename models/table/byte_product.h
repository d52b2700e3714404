// A layer's matrix product in bytes, for the instruction sets that have VNNI.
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

inline constexpr bool kHasByteProducts = HWY_TARGET == HWY_AVX3_DL;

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
    using Sums = Lanes<std::int32_t, 16>;
    constexpr std::size_t kAcross = kWidth / Sums::kCount;
    // As many as leave registers for a row of the matrix.
    constexpr std::size_t kDown = kAcross <= 3 ? 9 : 3;
    const Sums::Tag wide;
    for (std::size_t first = 0; first < kSquareCount; first += kDown) {
      Sums::Vector sums[kDown * kAcross];
#pragma GCC unroll 32
      for (std::size_t i = 0; i < kDown * kAcross; ++i)
        sums[i] = Sums::load(&layer_.starts[i % kAcross * Sums::kCount]);
#pragma GCC unroll 16
      for (std::size_t term = 0; term < kWidth; term += 4) {
#pragma GCC unroll 32
        for (std::size_t i = 0; i < kDown * kAcross; ++i) {
          std::int32_t four = 0;
          hwy::CopyBytes<sizeof(four)>(&bytes_[(first + i / kAcross) * kMaxWidth + term], &four);
          sums[i] = hn::SumOfMulQuadAccumulate(
              wide,
              hn::BitCast(hn::Repartition<std::uint8_t, decltype(wide)>(), hn::Set(wide, four)),
              hn::Load(hn::Repartition<std::int8_t, decltype(wide)>(),
                       &layer_.matrix[term * kWidth + i % kAcross * 4 * Sums::kCount]),
              sums[i]);
        }
      }
      const auto shifted = [&](Sums::Vector sum)
                               HWY_ATTR { return hn::ShiftRightSame(sum, layer_.shift); };
      const auto hand_over = [&]<typename Part>(Part part, std::size_t row, std::size_t i,
                                                Part::Vector sum) HWY_ATTR {
        finish(part, first + row, i, Part::times(sum, Part::load(&layer_.factors[i])));
      };
      // Every index must be a constant, or the sums would not stay in registers.
#pragma GCC unroll 9
      for (std::size_t row = 0; row < kDown; ++row) {
        using Two = Lanes<std::int16_t, 2 * Sums::kCount>;
        using One = Lanes<std::int16_t, Sums::kCount>;
#pragma GCC unroll 2
        for (std::size_t i = 0; i + 1 < kAcross; i += 2) {
          hand_over(Two(), row, i * Sums::kCount,
                    hn::OrderedDemote2To(Two::Tag(), shifted(sums[row * kAcross + i]),
                                         shifted(sums[row * kAcross + i + 1])));
        }
        if constexpr (kAcross % 2 == 1) {
          hand_over(One(), row, kWidth - Sums::kCount,
                    hn::DemoteTo(One::Tag(), shifted(sums[(row + 1) * kAcross - 1])));
        }
      }
    }
  }

 private:
  alignas(64) std::array<std::uint8_t, std::size_t{kSquareCount} * kMaxWidth> bytes_;
  const ByteLayer& layer_;
};

}  // namespace tablut::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(*-c-arrays)

#endif
