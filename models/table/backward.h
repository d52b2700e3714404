// The table network's backward pass. A test holds it to autograd's.
#if defined(TABLUT_TABLE_BACKWARD_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TABLUT_TABLE_BACKWARD_H
#undef TABLUT_TABLE_BACKWARD_H
#else
#define TABLUT_TABLE_BACKWARD_H
#endif

#include "models/table/forward.h"

HWY_BEFORE_NAMESPACE();
namespace tablut::table::HWY_NAMESPACE {

/// A "slope" is the loss's derivative in an activation. Those in the weights are the gradient.
template <std::size_t kWidth>
class Backward {
  using Pass = Forward<float, kWidth>;
  using Row = Pass::Row;
  using Vector = Row::Vector;
  using Board = Pass::Board;

 public:
  Backward(const Pass& forward, const float* turned, float* gradient)
      : forward_(forward), half_(forward.half), turned_(turned), gradient_(gradient) {}

  void run(std::span<const Move> moves, const Outputs& slopes, Traits traits) {
    policy(moves, slopes.logits.data());
    value(slopes.values);
    for (std::size_t layer = forward_.layers; layer-- > 0;) {
      transform(layer);
      mix(layer);
    }
    look_up();
    vectors(traits);
  }

 private:
  /// For out = in × matrix: adds to the matrix's gradient, and writes the slopes in `in`.
  template <std::size_t kInputs, std::size_t kOutputs>
  void product(const float* in, std::size_t rows, std::size_t matrix, const float* out_slopes,
               float* in_slopes) const {
    using Out = Lanes<float, kOutputs>;
    using In = Lanes<float, kInputs>;
    float* const sums = gradient_ + matrix;
    Product<float, kOutputs>::run({in, 1, kInputs}, kInputs, rows, out_slopes, 0,
                                  [sums](std::size_t row, std::size_t i, Out::Vector sum)
                                      HWY_ATTR { Out::add_to(sums + row * kOutputs + i, sum); });
    Product<float, kInputs>::run({out_slopes, kOutputs, 1}, rows, kOutputs, turned_ + matrix, 0,
                                 [in_slopes](std::size_t row, std::size_t i, In::Vector sum)
                                     HWY_ATTR { In::store(in_slopes + row * kInputs + i, sum); });
  }

  void policy(std::span<const Move> moves, const float* logit_slopes) {
    const std::size_t count = forward_.origins.count();
    Board& query_slopes = sum_slopes_;
    Board& mover_slopes = mixed_slopes_;
    std::fill_n(query_slopes.begin(), count * kWidth, 0.0F);
    std::array<float, kSquareCount> leaving{};
    for (const Move move : moves) {
      const float slope = *logit_slopes++;
      const std::size_t slot = forward_.slots[move.from()];
      Row::add_scaled(&slopes_[move.to() * kWidth], &forward_.queries[slot * kWidth], slope);
      Row::add_scaled(&query_slopes[slot * kWidth], forward_.top(move.to()), slope);
      leaving[slot] += slope;
    }
    product<kWidth, kWidth>(forward_.movers.data(), count, half_.query, query_slopes.data(),
                            mover_slopes.data());
    for (const Square square : forward_.origins) {
      const std::size_t slot = forward_.slots[square];
      Row::add_scaled(&in_vectors_[half_.query_bias], &query_slopes[slot * kWidth], 1);
      Row::add_scaled(&in_vectors_[half_.origin], forward_.top(square), leaving[slot]);
      Row::add_scaled(&slopes_[square * kWidth], &mover_slopes[slot * kWidth], 1);
      Row::add_scaled(&slopes_[square * kWidth], forward_.vectors + half_.origin, leaving[slot]);
    }
  }

  void value(const Values& value_slopes) {
    using Hidden = Lanes<float, kValueHidden>;
    alignas(64) std::array<float, kValueHidden> slopes{};
    for (std::size_t k = 0; k < value_slopes.size(); ++k) {
      const std::size_t out = half_.out + k * kValueHidden;
      Hidden::add_scaled(gradient_ + out, forward_.hidden.data(), value_slopes[k]);
      Hidden::add_scaled(slopes.data(), forward_.weights + out, value_slopes[k]);
    }
    for (std::size_t i = 0; i < kValueHidden; i += Hidden::kCount) {
      const auto active = hn::Gt(Hidden::load(&forward_.hidden[i]), Hidden::zero());
      Hidden::store(&slopes[i], hn::IfThenElseZero(active, Hidden::load(&slopes[i])));
    }
    context<kValueHidden>(forward_.layers, half_.hidden, half_.hidden_bias, slopes.data());
  }

  /// Back through a dense layer over a board's context. What every square is owed for its part in
  /// the pool waits in `context_slopes_`, for the next loop over the board.
  template <std::size_t kOutputs>
  void context(std::size_t layer, std::size_t matrix, std::size_t bias, const float* out_slopes) {
    Lanes<float, kOutputs>::add_scaled(&in_vectors_[bias], out_slopes, 1);
    product<2 * kWidth, kOutputs>(forward_.contexts[layer].data(), 1, matrix, out_slopes,
                                  context_slopes_.data());
    Row::add_scaled(&slopes_[forward_.features.king * kWidth], &context_slopes_[kWidth], 1);
  }

  /// Completes the slopes in a layer's output, and passes on those where it exceeds `floor`, into
  /// `sum_slopes_`. Returns their sum over the board.
  template <typename Floor>
  void through_relu(const Board& output, const Floor& floor, float* totals) {
    for (std::size_t i = 0; i < kWidth; i += Row::kCount) {
      const Vector pooled = Row::times(Row::load(&context_slopes_[i]), Row::factor(kPoolScale));
      Vector total = Row::zero();
      for (std::size_t at = i; at < output.size(); at += kWidth) {
        const Vector slope = Row::add(Row::load(&slopes_[at]), pooled);
        const Vector passed = hn::IfThenElseZero(hn::Gt(Row::load(&output[at]), floor(at)), slope);
        Row::store(&slopes_[at], slope);
        Row::store(&sum_slopes_[at], passed);
        total = Row::add(total, passed);
      }
      Row::store(totals + i, total);
    }
  }

  void transform(std::size_t layer) {
    const Layout::Layer& place = half_.layers[layer];
    const float* const input = forward_.boards[layer].data();
    alignas(64) std::array<float, kWidth> totals;
    through_relu(
        forward_.boards[layer + 1],
        [input](std::size_t at) HWY_ATTR { return Row::load(input + at); }, totals.data());
    product<kWidth, kWidth>(forward_.mixed[layer].data(), kSquareCount, place.weight,
                            sum_slopes_.data(), mixed_slopes_.data());
    context<kWidth>(layer, place.context, place.bias, totals.data());
  }

  /// One square sees another just when it is seen by it, so the slopes are mixed as the
  /// activations were.
  void mix(std::size_t layer) {
    const Layout::Layer& place = half_.layers[layer];
    const std::int32_t* open = forward_.features.open.data();
    for (std::size_t i = 0; i < kWidth; i += Row::kCount) {
      const float* const input = &forward_.boards[layer][i];
      float* const slopes = &slopes_[i];
      const Vector own = Row::load(forward_.vectors + place.own + i);
      const Vector beside = Row::load(forward_.vectors + place.beside + i);
      const Vector along = Row::load(forward_.vectors + place.along + i);
      Vector in_own = Row::zero();
      Vector in_beside = Row::zero();
      Vector in_along = Row::zero();
      const auto in_file = [&](std::size_t square, Vector, Vector near, Vector seen) HWY_ATTR {
        const Vector activation = Row::load(input + square * kWidth);
        in_beside = Row::times_plus(near, activation, in_beside);
        in_along = Row::times_plus(seen, activation, in_along);
        const Vector sum = Row::times_plus(near, beside, Row::load(slopes + square * kWidth));
        Row::store(slopes + square * kWidth, Row::times_plus(seen, along, sum));
      };
      const auto in_rank = [&](std::size_t square, Vector self, Vector near, Vector seen) HWY_ATTR {
        in_own = Row::times_plus(self, Row::load(input + square * kWidth), in_own);
        Row::add_to(slopes + square * kWidth, Row::times(self, own));
        in_file(square, self, near, seen);
      };
      for (std::size_t rank = 0; rank < kBoardSize; ++rank)
        Row::template scan<1>(&mixed_slopes_[i], open, rank * kBoardSize, in_rank);
      for (std::size_t file = 0; file < kBoardSize; ++file)
        Row::template scan<kBoardSize>(&mixed_slopes_[i], open, file, in_file);
      Row::add_to(&in_vectors_[place.own + i], in_own);
      Row::add_to(&in_vectors_[place.beside + i], in_beside);
      Row::add_to(&in_vectors_[place.along + i], in_along);
    }
  }

  void look_up() {
    const Features& features = forward_.features;
    float* const tables = gradient_;
    alignas(64) std::array<float, kWidth> totals;
    through_relu(
        forward_.boards[0], [](std::size_t /*at*/) HWY_ATTR { return Row::zero(); }, totals.data());
    for (const std::size_t row : features.board_rows)
      Row::add_scaled(tables + row * kWidth, totals.data(), 1);
    for (const std::size_t row : features.limit_rows) {
      if (row != 0) Row::add_scaled(tables + row * kWidth, totals.data(), 1);
    }
    Row::add_scaled(&in_vectors_[half_.input_bias], totals.data(), 1);
    for (Square square = 0; square < kSquareCount; ++square) {
      Vector slopes[Row::kVectors];  // NOLINT(*-c-arrays): std::array would drop its attributes.
      for (std::size_t i = 0; i < Row::kVectors; ++i)
        slopes[i] = Row::load(&sum_slopes_[square * kWidth + i * Row::kCount]);
      for (const auto& rows : features.square_rows) {
        float* const row = tables + rows[square] * kWidth;
        for (std::size_t i = 0; i < Row::kVectors; ++i)
          Row::add_to(row + i * Row::kCount, slopes[i]);
      }
    }
  }

  void vectors(Traits traits) {
    constexpr std::size_t kPart = 16;
    for (const Layout::Vector& vector : half_.vectors) {
      for_each_term(vector, traits, [&](std::size_t term, float weight) HWY_ATTR {
        for (std::size_t i = 0; i < vector.length; i += kPart)
          Lanes<float, kPart>::add_scaled(gradient_ + term + i, &in_vectors_[vector.place + i],
                                          weight);
      });
    }
  }

  const Pass& forward_;
  const Layout::Half& half_;
  const float* turned_;
  float* gradient_;

  /// In the output of the layer at hand, in its sums before the ReLU, and in its mixed input.
  alignas(64) Board slopes_{};
  alignas(64) Board sum_slopes_;
  alignas(64) Board mixed_slopes_;
  alignas(64) std::array<float, 2 * kWidth> context_slopes_;
  VectorBlock<float> in_vectors_{};
};

}  // namespace tablut::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
