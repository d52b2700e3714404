#include "models/table/kernels.h"

#include "models/interface/learner.h"

// Each further instruction set would only lengthen the build.
#define HWY_DISABLED_TARGETS \
  ~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_EMU128)
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/table/kernels.cc"
#include <hwy/foreach_target.h>

#include "models/table/backward.h"
#include "models/table/forward.h"

HWY_BEFORE_NAMESPACE();
namespace tablut::table::HWY_NAMESPACE {
namespace {

/// Calls `work` with the width as a constant.
template <typename Work>
auto with_width(const Layout& layout, const Work& work) {
  switch (layout.shape.width) {
    case 16: return work(std::integral_constant<std::size_t, 16>());
    case 32: return work(std::integral_constant<std::size_t, 32>());
    case 48: return work(std::integral_constant<std::size_t, 48>());
    default: return work(std::integral_constant<std::size_t, kMaxWidth>());
  }
}

Values evaluate(const Quantised& network, const Features& features, std::span<const Move> moves,
                float* logits) {
  return with_width(network.layout, [&](auto width) HWY_ATTR {
    Forward<std::int16_t, width()> forward(network.layout, network.values.data(),
                                           network.weight_bits, features);
    return forward.run(moves, logits, network.byte_layers_of(features.mover));
  });
}

bool multiplies_bytes() { return kHasByteProducts; }

void measure(const Quantised& network, const Features& features, std::span<InputRanges> layers) {
  with_width(network.layout, [&](auto width) HWY_ATTR {
    Forward<std::int16_t, width()> forward(network.layout, network.values.data(),
                                           network.weight_bits, features);
    forward.look_up();
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      forward.pool(layer);
      forward.mix(layer);
      forward.transform(layer);
      InputRanges& ranges = layers[layer];
      for (Square square = 0; square < kSquareCount; ++square, ++ranges.count) {
        for (std::size_t i = 0; i < width(); ++i) {
          const std::int16_t input = forward.mixed[0][square * forward.kPitch + i];
          ranges.least[i] = std::min(ranges.least[i], input);
          ranges.most[i] = std::max(ranges.most[i], input);
          ranges.sum[i] += input;
        }
      }
    }
  });
}

Values evaluate_exactly(const Layout& layout, const Aligned<float>& values,
                        const Features& features, std::span<const Move> moves, float* logits) {
  return with_width(layout, [&](auto width) HWY_ATTR {
    return Forward<float, width()>(layout, values.data(), 0, features).run(moves, logits);
  });
}

void learn(const Exact& network, const Features& features, std::span<const Move> moves,
           const Judge& judge,
           float* gradient) {  // NOLINT(*-non-const-parameter): the lambda writes.
  with_width(network.layout, [&](auto width) HWY_ATTR {
    Forward<float, width()> forward(network.layout, network.values.data(), 0, features);
    std::array<float, kMaxMoves> logits;
    Values values = forward.run(moves, logits.data());
    judge(std::span(logits).first(moves.size()), values);
    if (gradient == nullptr) return;
    Backward<width()>(forward, network.turned.data(), gradient).run(moves, logits.data(), values);
  });
}

using Row = Lanes<float, 16>;

HWY_INLINE bool is_zero(const float* row, std::size_t length) {
  Row::Vector bits = Row::zero();
  for (std::size_t i = 0; i < length; i += Row::kCount) bits = hn::Or(bits, Row::load(row + i));
  return hn::AllTrue(Row::Tag(), hn::Eq(bits, Row::zero()));
}

double gather_rows(std::span<float* const> gradients, RowRange rows,
                   std::vector<std::size_t>& touched) {
  Row::Vector squares = Row::zero();
  for (std::size_t row = 0, at = rows.begin; row < rows.count; ++row, at += rows.length) {
    float* const sum = gradients[0] + at;
    for (float* const other : gradients.subspan(1)) {
      if (is_zero(other + at, rows.length)) continue;
      for (std::size_t i = 0; i < rows.length; i += Row::kCount) {
        Row::add_to(sum + i, Row::load(other + at + i));
        Row::store(other + at + i, Row::zero());
      }
    }
    if (is_zero(sum, rows.length)) continue;
    touched.push_back(at);
    for (std::size_t i = 0; i < rows.length; i += Row::kCount)
      squares = Row::times_plus(Row::load(sum + i), Row::load(sum + i), squares);
  }
  return hn::ReduceSum(Row::Tag(), squares);
}

void descend(const AdamStep& shared, float decay, std::span<const std::size_t> touched,
             std::size_t length) {
  const AdamStep step = shared;
  const auto blended = [](const float* moment, Row::Vector fresh, float memory) HWY_ATTR {
    // A moment that fades for long would become subnormal, and slow.
    const Row::Vector old = Row::load(moment);
    const auto kept = hn::IfThenElseZero(hn::Gt(hn::Abs(old), Row::factor(1e-30F)), old);
    return Row::times_plus(kept, Row::factor(memory), Row::times(fresh, Row::factor(1 - memory)));
  };
  for (const std::size_t begin : touched) {
    for (std::size_t i = begin; i < begin + length; i += Row::kCount) {
      const auto slope = Row::times(Row::load(step.gradient + i), Row::factor(step.gradient_scale));
      const auto first = blended(step.first_moments + i, slope, kFirstMomentMemory);
      const auto second =
          blended(step.second_moments + i, hn::Mul(slope, slope), kSecondMomentMemory);
      const auto spread = hn::Sqrt(Row::times(second, Row::factor(step.second_correction)));
      const auto direction = hn::Div(first, Row::add(spread, Row::factor(step.epsilon)));
      const auto decayed =
          Row::times(Row::load(step.values + i), Row::factor(1 - step.learning_rate * decay));
      Row::store(step.values + i,
                 Row::times_plus(
                     direction, Row::factor(-step.learning_rate * step.first_correction), decayed));
      Row::store(step.first_moments + i, first);
      Row::store(step.second_moments + i, second);
      Row::store(step.gradient + i, Row::zero());
    }
  }
}

}  // namespace
}  // namespace tablut::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tablut::table {

HWY_EXPORT(evaluate);
HWY_EXPORT(multiplies_bytes);
HWY_EXPORT(measure);
HWY_EXPORT(evaluate_exactly);
HWY_EXPORT(learn);
HWY_EXPORT(gather_rows);
HWY_EXPORT(descend);

Values evaluate(const Quantised& network, const Features& features, std::span<const Move> moves,
                float* logits) {
  return HWY_DYNAMIC_DISPATCH(evaluate)(network, features, moves, logits);
}

bool multiplies_bytes() { return HWY_DYNAMIC_DISPATCH(multiplies_bytes)(); }

void measure(const Quantised& network, const Features& features, std::span<InputRanges> layers) {
  HWY_DYNAMIC_DISPATCH(measure)(network, features, layers);
}

Values evaluate_exactly(const Layout& layout, const Aligned<float>& values,
                        const Features& features, std::span<const Move> moves, float* logits) {
  return HWY_DYNAMIC_DISPATCH(evaluate_exactly)(layout, values, features, moves, logits);
}

void learn(const Exact& network, const Features& features, std::span<const Move> moves,
           const Judge& judge, float* gradient) {
  HWY_DYNAMIC_DISPATCH(learn)(network, features, moves, judge, gradient);
}

double gather_rows(std::span<float* const> gradients, RowRange rows,
                   std::vector<std::size_t>& touched) {
  return HWY_DYNAMIC_DISPATCH(gather_rows)(gradients, rows, touched);
}

void descend(const AdamStep& step, float decay, std::span<const std::size_t> touched,
             std::size_t length) {
  HWY_DYNAMIC_DISPATCH(descend)(step, decay, touched, length);
}

}  // namespace tablut::table
#endif
