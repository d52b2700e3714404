// The few vector operations that the passes are written in, for floats and for 16-bit integers.
// Highway includes this once for each instruction set, which the odd guard allows.
#if defined(TABLUT_TABLE_LANES_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TABLUT_TABLE_LANES_H
#undef TABLUT_TABLE_LANES_H
#else
#define TABLUT_TABLE_LANES_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/bitboard.h"

// NOLINTBEGIN(*-c-arrays): std::array would drop a vector's attributes.
HWY_BEFORE_NAMESPACE();
namespace tablut::table::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Vectors of T that divide a row of kWidth. Integers saturate.
template <typename T, std::size_t kWidth>
struct Lanes {
  using Tag = hn::CappedTag<T, (kWidth & -kWidth)>;
  using Vector = hn::Vec<Tag>;
  static constexpr bool kFloat = std::is_same_v<T, float>;
  static constexpr std::size_t kCount = hn::MaxLanes(Tag());
  static constexpr std::size_t kVectors = kWidth / kCount;

  static HWY_INLINE Vector zero() { return hn::Zero(Tag()); }
  static HWY_INLINE Vector load(const T* from) { return hn::LoadU(Tag(), from); }
  static HWY_INLINE void store(T* to, Vector value) { hn::StoreU(value, Tag(), to); }
  static HWY_INLINE void add_to(T* to, Vector value) { store(to, add(load(to), value)); }
  /// In this order a NaN is kept, so that an overflow shows in the outputs.
  static HWY_INLINE Vector relu(Vector value) { return hn::Max(zero(), value); }

  /// A factor for times(), between -1 and 1 if it is to be an integer.
  static HWY_INLINE Vector factor(float value) {
    return hn::Set(Tag(), static_cast<T>(kFloat ? value : value * 32'768));
  }
  static HWY_INLINE Vector add(Vector a, Vector b) {
    if constexpr (kFloat) return hn::Add(a, b);
    if constexpr (!kFloat) return hn::SaturatedAdd(a, b);
  }
  static HWY_INLINE Vector times(Vector value, Vector factor) {
    if constexpr (kFloat) return hn::Mul(value, factor);
    if constexpr (!kFloat) return hn::MulFixedPoint15(value, factor);
  }
  static HWY_INLINE Vector times_plus(Vector value, Vector factor, Vector addend) {
    if constexpr (kFloat) return hn::MulAdd(value, factor, addend);
    if constexpr (!kFloat) return add(times(value, factor), addend);
  }
  /// `mask` is all ones or zero.
  static HWY_INLINE Vector masked(Vector value, std::int32_t mask) {
    return hn::And(value, hn::BitCast(Tag(), hn::Set(hn::Repartition<std::int32_t, Tag>(), mask)));
  }

  static HWY_INLINE float dot(const T* a, const T* b) {
    const hn::Repartition<std::conditional_t<kFloat, float, std::int32_t>, Tag> wide;
    auto sum = hn::Zero(wide);
    for (std::size_t i = 0; i < kWidth; i += kCount) {
      if constexpr (kFloat) sum = hn::MulAdd(load(a + i), load(b + i), sum);
      if constexpr (!kFloat)
        sum = hn::Add(sum, hn::WidenMulPairwiseAdd(wide, load(a + i), load(b + i)));
    }
    return static_cast<float>(hn::ReduceSum(wide, sum));
  }

  static HWY_INLINE void add_scaled(T* to, const T* row, float scale) {
    for (std::size_t i = 0; i < kWidth; i += kCount)
      store(to + i, times_plus(load(row + i), factor(scale), load(to + i)));
  }

  /// For each square of a rank or file, calls `visit` with the square, its vector on `board`, the
  /// sum of its neighbours' in the line, and the sum of all that a rook there would see.
  /// The board's squares lie `kPitch` numbers apart.
  template <std::size_t kStride, std::size_t kPitch = kWidth, typename Visit>
  static HWY_INLINE void scan(const T* board, const std::int32_t* open, std::size_t first,
                              const Visit& visit) {
    const auto own = [&](std::size_t i)
                         HWY_ATTR { return load(board + (first + i * kStride) * kPitch); };
    const auto passed = [&](std::size_t i, Vector seen) HWY_ATTR {
      return add(own(i), masked(seen, open[first + i * kStride]));
    };
    constexpr std::size_t kLast = kBoardSize - 1;
    Vector ahead[kLast];
    ahead[kLast - 1] = own(kLast);
#pragma GCC unroll 8
    for (std::size_t i = kLast - 1; i > 0; --i) ahead[i - 1] = passed(i, ahead[i]);
    Vector behind = own(0);
    visit(first, own(0), own(1), ahead[0]);
#pragma GCC unroll 8
    for (std::size_t i = 1; i < kLast; ++i) {
      visit(first + i * kStride, own(i), add(own(i - 1), own(i + 1)), add(behind, ahead[i]));
      behind = passed(i, behind);
    }
    visit(first + kLast * kStride, own(kLast), own(kLast - 1), behind);
  }
};

/// The widest vectors of T that fit in a row of kWidth.
template <typename T, std::size_t kWidth>
using WidestLanes = Lanes<T, Lanes<T, std::bit_floor(kWidth)>::kCount>;

/// Calls `work` with the Lanes and the first place of each part of a row: the widest vectors, and
/// then a narrower one for any rest.
template <typename T, std::size_t kWidth, typename Work>
HWY_INLINE void in_parts(const Work& work) {
  using Whole = WidestLanes<T, kWidth>;
  constexpr std::size_t kRest = kWidth % Whole::kCount;
  for (std::size_t i = 0; i < kWidth - kRest; i += Whole::kCount) work(Whole(), i);
  if constexpr (kRest > 0) work(Lanes<T, kRest>(), kWidth - kRest);
}

/// Keeps the compiler from rearranging the sum that this is a step of, since it would then run out
/// of AVX2's registers.
template <typename Vector>
HWY_INLINE Vector in_order(Vector sum) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  asm volatile("" : "+v"(sum.raw));
#endif
  return sum;
}

/// The left side of a matrix product, in which either index may be the one that runs on.
template <typename T>
struct Left {
  const T* data;
  std::size_t row_stride;
  std::size_t term_stride;
};

/// Products with a matrix of kTerms rows and kColumns columns, in tiles that fill AVX2's registers.
/// Integers are summed in 32 bits, two terms at a time, and then lose `bits`.
template <typename T, std::size_t kColumns>
class Product {
  static constexpr bool kFloat = std::is_same_v<T, float>;
  using Sum = std::conditional_t<kFloat, float, std::int32_t>;
  using Wide = Lanes<Sum, kColumns>::Tag;
  using Pairs = hn::Repartition<T, Wide>;
  static constexpr std::size_t kCount = hn::MaxLanes(Wide());
  static constexpr std::size_t kAllVectors = kColumns / kCount;
  static constexpr std::size_t kAcross =
      kAllVectors % 3 == 0 ? 3 : std::min<std::size_t>(kAllVectors, 4);
  static_assert(kAllVectors % kAcross == 0);
  static constexpr std::size_t kDown = std::min<std::size_t>((kFloat ? 12 : 9) / kAcross, 9);

 public:
  /// Of the results.
  using Out = Lanes<T, kCount>;

  /// Calls `finish` with the place in the result, and the vector, of each part of left × matrix.
  template <typename Finish>
  static HWY_INLINE void run(Left<T> left, std::size_t rows, std::size_t terms, const T* matrix,
                             int bits, const Finish& finish) {
    std::size_t row = 0;
    for (; row + kDown <= rows; row += kDown) tiles<kDown>(left, row, terms, matrix, bits, finish);
    for (; row + 2 <= rows; row += 2) tiles<2>(left, row, terms, matrix, bits, finish);
    if (row < rows) tiles<1>(left, row, terms, matrix, bits, finish);
  }

 private:
  static HWY_INLINE hn::Vec<Wide> add_term(hn::Vec<Wide> sum, const T* left, const T* right) {
    if constexpr (kFloat) {
      return hn::MulAdd(hn::Set(Wide(), *left), hn::Load(Wide(), right), sum);
    } else {
      std::int32_t pair = 0;
      hwy::CopyBytes<sizeof(pair)>(left, &pair);
      return hn::Add(sum,
                     hn::WidenMulPairwiseAdd(Wide(), hn::BitCast(Pairs(), hn::Set(Wide(), pair)),
                                             hn::Load(Pairs(), right)));
    }
  }

  static HWY_INLINE Out::Vector narrowed(hn::Vec<Wide> sum, [[maybe_unused]] int bits) {
    if constexpr (kFloat) return sum;
    if constexpr (!kFloat) return hn::DemoteTo(typename Out::Tag(), hn::ShiftRightSame(sum, bits));
  }

  template <std::size_t kRows, typename Finish>
  static HWY_INLINE void tiles(Left<T> left, std::size_t first_row, std::size_t terms,
                               const T* matrix, int bits, const Finish& finish) {
    constexpr std::size_t kAtOnce = kFloat ? 1 : 2;
    // The shorter side of a tile stays in registers, while the longer goes by.
    const auto row_of = [](std::size_t i) { return kRows <= kAcross ? i % kRows : i / kAcross; };
    const auto part_of = [](std::size_t i) { return kRows <= kAcross ? i / kRows : i % kAcross; };
    const int half_unit = (1 << bits) / 2;
    for (std::size_t column = 0; column < kColumns; column += kAcross * kCount) {
      hn::Vec<Wide> sums[kRows * kAcross];
#pragma GCC unroll 12
      for (auto& sum : sums) sum = hn::Set(Wide(), static_cast<Sum>(half_unit));
#pragma GCC unroll 1
      for (std::size_t term = 0; term < terms; term += kAtOnce) {
#pragma GCC unroll 12
        for (std::size_t i = 0; i < kRows * kAcross; ++i) {
          sums[i] = in_order(add_term(
              sums[i],
              left.data + (first_row + row_of(i)) * left.row_stride + term * left.term_stride,
              matrix + term * kColumns + (column + part_of(i) * kCount) * kAtOnce));
        }
      }
#pragma GCC unroll 12
      for (std::size_t i = 0; i < kRows * kAcross; ++i)
        finish(first_row + row_of(i), column + part_of(i) * kCount, narrowed(sums[i], bits));
    }
  }
};

}  // namespace tablut::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(*-c-arrays)

#endif
