#include "models/table/kernels.h"

// Each further instruction set would only lengthen the build.
#define HWY_DISABLED_TARGETS \
  ~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_EMU128)
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/table/kernels.cc"
#include <hwy/foreach_target.h>

#include "models/table/backward.h"
#include "models/table/forward.h"
#include "models/table/optimiser.h"

HWY_BEFORE_NAMESPACE();
namespace tablut::table::HWY_NAMESPACE {
namespace {

/// Calls `work` with the width as a constant.
template <typename Work>
auto with_width(std::size_t width, const Work& work) {
  switch (width) {
    case 16: return work(std::integral_constant<std::size_t, 16>());
    case 32: return work(std::integral_constant<std::size_t, 32>());
    case 48: return work(std::integral_constant<std::size_t, 48>());
    default: return work(std::integral_constant<std::size_t, kMaxWidth>());
  }
}

Values evaluate(const Quantised& network, const Features& features, std::span<const Move> moves,
                float* logits) {
  return with_width(network.layout.shape.width, [&](auto width) HWY_ATTR {
    Forward<std::int16_t, width()> forward(
        network.layout, network.values.data(),
        network.vectors[static_cast<std::size_t>(features.mover)], network.weight_bits, features);
    return forward.run(moves, logits, network.byte_layers_of(features.mover));
  });
}

void add_up_vectors(const Layout::Half& half, const float* values, Traits traits,
                    VectorBlock<float>& block) {
  for (const Layout::Vector& vector : half.vectors) {
    for (std::size_t i = 0; i < vector.length; i += Floats::kCount) {
      Floats::Vector sum = Floats::zero();
      for_each_term(vector, traits, [&](std::size_t term, float weight) HWY_ATTR {
        sum = Floats::times_plus(Floats::load(values + term + i), Floats::factor(weight), sum);
      });
      Floats::store(&block[vector.place + i], sum);
    }
  }
}

ByteSums byte_sums() { return kByteSums; }

void measure(const Quantised& network, const Features& features, std::span<InputRanges> layers) {
  with_width(network.layout.shape.width, [&](auto width) HWY_ATTR {
    Forward<std::int16_t, width()> forward(
        network.layout, network.values.data(),
        network.vectors[static_cast<std::size_t>(features.mover)], network.weight_bits, features);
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

Values evaluate_exactly(const Layout& layout, const Aligned<float>& values, Traits traits,
                        const Features& features, std::span<const Move> moves, float* logits) {
  VectorBlock<float> vectors;
  HWY_NAMESPACE::add_up_vectors(layout.halves[static_cast<std::size_t>(features.mover)],
                                values.data(), traits, vectors);
  return with_width(layout.shape.width, [&](auto width) HWY_ATTR {
    return Forward<float, width()>(layout, values.data(), vectors, 0, features).run(moves, logits);
  });
}

void learn(const Exact& network, Traits traits, const Features& features,
           std::span<const Move> moves, const Judge& judge,
           float* gradient) {  // NOLINT(*-non-const-parameter): the lambda writes.
  VectorBlock<float> vectors;
  HWY_NAMESPACE::add_up_vectors(network.layout.halves[static_cast<std::size_t>(features.mover)],
                                network.values.data(), traits, vectors);
  with_width(network.layout.shape.width, [&](auto width) HWY_ATTR {
    Forward<float, width()> forward(network.layout, network.values.data(), vectors, 0, features);
    std::array<float, kMaxMoves> logits;
    Outputs outputs;
    outputs.logits = std::span(logits).first(moves.size());
    outputs.values = forward.run(moves, logits.data());
    judge(outputs);
    if (gradient == nullptr) return;
    Backward<width()>(forward, network.turned.data(), gradient).run(moves, outputs, traits);
  });
}

void descend_any_matrix(const Descent& step, float decay, const Layout::Matrix& matrix) {
  with_width(matrix.outputs,
             [&](auto columns) HWY_ATTR { descend_matrix<columns()>(step, decay, matrix); });
}

}  // namespace
}  // namespace tablut::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tablut::table {

HWY_EXPORT(add_up_vectors);
HWY_EXPORT(evaluate);
HWY_EXPORT(byte_sums);
HWY_EXPORT(measure);
HWY_EXPORT(evaluate_exactly);
HWY_EXPORT(learn);
HWY_EXPORT(gather_rows);
HWY_EXPORT(descend_rows);
HWY_EXPORT(descend_any_matrix);

Values evaluate(const Quantised& network, const Features& features, std::span<const Move> moves,
                float* logits) {
  return HWY_DYNAMIC_DISPATCH(evaluate)(network, features, moves, logits);
}

ByteSums byte_sums() { return HWY_DYNAMIC_DISPATCH(byte_sums)(); }

void measure(const Quantised& network, const Features& features, std::span<InputRanges> layers) {
  HWY_DYNAMIC_DISPATCH(measure)(network, features, layers);
}

Values evaluate_exactly(const Layout& layout, const Aligned<float>& values, Traits traits,
                        const Features& features, std::span<const Move> moves, float* logits) {
  return HWY_DYNAMIC_DISPATCH(evaluate_exactly)(layout, values, traits, features, moves, logits);
}

void learn(const Exact& network, Traits traits, const Features& features,
           std::span<const Move> moves, const Judge& judge, float* gradient) {
  HWY_DYNAMIC_DISPATCH(learn)(network, traits, features, moves, judge, gradient);
}

double gather_rows(std::span<float* const> gradients, RowRange rows,
                   std::vector<std::size_t>& touched) {
  return HWY_DYNAMIC_DISPATCH(gather_rows)(gradients, rows, touched);
}

void descend_rows(const Descent& step, float decay, std::span<const std::size_t> touched,
                  std::size_t length) {
  HWY_DYNAMIC_DISPATCH(descend_rows)(step, decay, touched, length);
}

void descend_matrix(const Descent& step, float decay, const Layout::Matrix& matrix) {
  HWY_DYNAMIC_DISPATCH(descend_any_matrix)(step, decay, matrix);
}

void add_up_vectors(const Layout::Half& half, const float* values, Traits traits,
                    VectorBlock<float>& block) {
  HWY_DYNAMIC_DISPATCH(add_up_vectors)(half, values, traits, block);
}

}  // namespace tablut::table
#endif
