// The optimiser's arithmetic for a table network. A test holds it to torch/autograd_learner.cc.
#if defined(TABLUT_TABLE_OPTIMISER_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TABLUT_TABLE_OPTIMISER_H
#undef TABLUT_TABLE_OPTIMISER_H
#else
#define TABLUT_TABLE_OPTIMISER_H
#endif

#include <cmath>

#include "models/interface/learner.h"
#include "models/table/kernels.h"
#include "models/table/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace tablut::table::HWY_NAMESPACE {

/// Every tensor's rows are a whole number of these.
using Floats = Lanes<float, 16>;

HWY_INLINE bool is_zero(const float* row, std::size_t length) {
  Floats::Vector bits = Floats::zero();
  for (std::size_t i = 0; i < length; i += Floats::kCount)
    bits = hn::Or(bits, Floats::load(row + i));
  return hn::AllTrue(Floats::Tag(), hn::Eq(bits, Floats::zero()));
}

inline double gather_rows(std::span<float* const> gradients, RowRange rows,
                          std::vector<std::size_t>& touched) {
  Floats::Vector squares = Floats::zero();
  for (std::size_t row = 0, at = rows.begin; row < rows.count; ++row, at += rows.length) {
    float* const sum = gradients[0] + at;
    for (float* const other : gradients.subspan(1)) {
      if (is_zero(other + at, rows.length)) continue;
      for (std::size_t i = 0; i < rows.length; i += Floats::kCount) {
        Floats::add_to(sum + i, Floats::load(other + at + i));
        Floats::store(other + at + i, Floats::zero());
      }
    }
    if (is_zero(sum, rows.length)) continue;
    touched.push_back(at);
    for (std::size_t i = 0; i < rows.length; i += Floats::kCount)
      squares = Floats::times_plus(Floats::load(sum + i), Floats::load(sum + i), squares);
  }
  return hn::ReduceSum(Floats::Tag(), squares);
}

HWY_INLINE Floats::Vector blended(Floats::Vector old, Floats::Vector fresh, float memory) {
  // A moment that fades for long would become subnormal, and slow.
  const auto kept = hn::IfThenElseZero(hn::Gt(hn::Abs(old), Floats::factor(1e-30F)), old);
  return Floats::times_plus(kept, Floats::factor(memory),
                            Floats::times(fresh, Floats::factor(1 - memory)));
}

/// Takes the scaled gradient out of its place.
HWY_INLINE Floats::Vector take_slope(const Descent& step, std::size_t i) {
  const auto slope =
      Floats::times(Floats::load(step.gradient + i), Floats::factor(step.gradient_scale));
  Floats::store(step.gradient + i, Floats::zero());
  return slope;
}

HWY_INLINE void move_weights(const Descent& step, float decay, std::size_t i,
                             Floats::Vector direction, float rate) {
  const auto decayed =
      Floats::times(Floats::load(step.values + i), Floats::factor(1 - step.learning_rate * decay));
  Floats::store(step.values + i, Floats::times_plus(direction, Floats::factor(-rate), decayed));
}

inline void descend_rows(const Descent& shared, float decay, std::span<const std::size_t> touched,
                         std::size_t length) {
  const Descent step = shared;
  for (const std::size_t begin : touched) {
    for (std::size_t i = begin; i < begin + length; i += Floats::kCount) {
      const auto slope = take_slope(step, i);
      const auto first = blended(Floats::load(step.first_moments + i), slope, kFirstMomentMemory);
      const auto second = blended(Floats::load(step.second_moments + i), hn::Mul(slope, slope),
                                  kSecondMomentMemory);
      const auto spread = hn::Sqrt(Floats::times(second, Floats::factor(step.second_correction)));
      move_weights(step, decay, i,
                   hn::Div(first, Floats::add(spread, Floats::factor(kAdamEpsilon))),
                   step.learning_rate * step.first_correction);
      Floats::store(step.first_moments + i, first);
      Floats::store(step.second_moments + i, second);
    }
  }
}

template <std::size_t kColumns>
void descend_matrix(const Descent& step, float decay, const Layout::Matrix& matrix) {
  using Times = Product<float, kColumns>;
  const std::size_t rows = matrix.inputs;
  alignas(64) std::array<std::array<float, kColumns * 2 * kMaxWidth>, 2> directions;
  alignas(64) std::array<float, kColumns * kColumns> gram;
  alignas(64) std::array<float, kColumns * kColumns> factor;
  float* now = directions[0].data();
  float* next = directions[1].data();

  Floats::Vector squares = Floats::zero();
  for (std::size_t i = 0; i < rows * kColumns; i += Floats::kCount) {
    float* const moment = step.first_moments + matrix.begin + i;
    const auto slope = take_slope(step, matrix.begin + i);
    Floats::store(moment, blended(Floats::load(moment), slope, kFirstMomentMemory));
    const auto ahead = blended(Floats::load(moment), slope, kFirstMomentMemory);
    Floats::store(now + i, ahead);
    squares = Floats::times_plus(ahead, ahead, squares);
  }
  const float shrink = 1 / (std::sqrt(hn::ReduceSum(Floats::Tag(), squares)) + kMuonEpsilon);
  for (std::size_t i = 0; i < rows * kColumns; ++i) now[i] *= shrink;

  // out = `scale` × the product + `share` × own.
  const auto into = [](float* out, float scale, const float* own, float share) {
    return [=](std::size_t row, std::size_t i, Times::Out::Vector sum) HWY_ATTR {
      using Out = Times::Out;
      const std::size_t at = row * kColumns + i;
      const auto kept =
          share == 0 ? Out::zero() : Out::times(Out::load(own + at), Out::factor(share));
      Out::store(out + at, Out::times_plus(sum, Out::factor(scale), kept));
    };
  };
  const auto [linear, cubic, quintic] = kMuonPolynomial;
  for (int round = 0; round < kMuonRounds; ++round) {
    Times::run({now, 1, kColumns}, kColumns, rows, now, 0, into(gram.data(), 1, nullptr, 0));
    Times::run({gram.data(), kColumns, 1}, kColumns, kColumns, gram.data(), 0,
               into(factor.data(), quintic, gram.data(), cubic));
    Times::run({now, kColumns, 1}, rows, kColumns, factor.data(), 0, into(next, 1, now, linear));
    std::swap(now, next);
  }

  const float rate = step.learning_rate * muon_scale(rows, kColumns);
  for (std::size_t i = 0; i < rows * kColumns; i += Floats::kCount)
    move_weights(step, decay, matrix.begin + i, Floats::load(now + i), rate);
}

}  // namespace tablut::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
