// The table network's forward pass. A test holds it to torch/table_module.cc.
#if defined(TABLUT_TABLE_FORWARD_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TABLUT_TABLE_FORWARD_H
#undef TABLUT_TABLE_FORWARD_H
#else
#define TABLUT_TABLE_FORWARD_H
#endif

#include <algorithm>
#include <array>
#include <span>

#include "models/table/byte_product.h"
#include "models/table/kernels.h"
#include "models/table/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace tablut::table::HWY_NAMESPACE {

/// In floats it keeps every layer's activations, for the backward pass. Integers have one set.
template <typename T, std::size_t kWidth>
struct Forward {
  using Row = Lanes<T, kWidth>;
  /// How far apart a board's squares lie: a whole number of the widest vectors.
  static constexpr std::size_t kPitch = hwy::RoundUpTo(kWidth, WidestLanes<T, kWidth>::kCount);
  using Board = std::array<T, kSquareCount * kPitch>;
  static constexpr std::size_t kKept = Row::kFloat ? kMaxLayers + 1 : 1;
  static constexpr std::size_t kept(std::size_t layer) { return Row::kFloat ? layer : 0; }

  Forward(const Layout& layout, const T* values, const VectorBlock<T>& block, int weight_bits,
          const Features& position)
      : layers(layout.shape.layers),
        half(layout.halves[static_cast<std::size_t>(position.mover)]),
        weights(values),
        vectors(block.data()),
        bits(weight_bits),
        features(position) {}

  /// With `byte_layers`, one for each of the mover's, their products are in bytes if that is
  /// quicker.
  Values run(std::span<const Move> moves, float* logits, const ByteLayer* byte_layers = nullptr) {
    look_up();
    for (std::size_t layer = 0; layer < layers; ++layer) {
      pool(layer);
      if constexpr (kByteSums != ByteSums::kNone && !Row::kFloat) {
        if (byte_layers != nullptr) {
          mix_and_transform(layer, byte_layers[layer]);
          continue;
        }
      }
      mix(layer);
      transform(layer);
    }
    pool(layers);
    policy(moves, logits);
    return value();
  }

  [[nodiscard]] const T* top(Square square) const { return &boards[kept(layers)][square * kPitch]; }

  void look_up() {
    alignas(64) std::array<T, kWidth> shared;
    std::copy_n(vectors + half.input_bias, kWidth, shared.begin());
    const auto add_row = [&](std::size_t row) HWY_ATTR {
      in_parts<T, kWidth>([&]<typename Part>(Part, std::size_t i) HWY_ATTR {
        Part::add_to(&shared[i], Part::load(weights + row * kWidth + i));
      });
    };
    for (const std::size_t row : features.board_rows) add_row(row);
    for (const std::size_t row : features.limit_rows) {
      if (row != 0) add_row(row);
    }
    const T* const tables = weights;
    for (Square square = 0; square < kSquareCount; ++square) {
      std::array<const T*, kSquareLookups> rows;
      for (std::size_t k = 0; k < kSquareLookups; ++k)
        rows[k] = tables + features.square_rows[k][square] * kWidth;
      in_parts<T, kWidth>([&]<typename Part>(Part, std::size_t i) HWY_ATTR {
        auto sum = Part::load(&shared[i]);
        for (const T* row : rows) sum = Part::add(sum, Part::load(row + i));
        Part::store(&boards[0][square * kPitch + i], Part::relu(sum));
      });
    }
  }

  /// The scaled sum over the board, and the king's square.
  void pool(std::size_t layer) {
    const T* board = boards[kept(layer)].data();
    T* context = contexts[kept(layer)].data();
    in_parts<T, kWidth>([&]<typename Part>(Part, std::size_t i) HWY_ATTR {
      auto total = Part::zero();
      // Rank by rank, since an integer could not hold the whole sum.
      for (Square first = 0; first < kSquareCount; first += kBoardSize) {
        auto sum = Part::load(board + first * kPitch + i);
        for (Square square = first + 1; square < first + kBoardSize; ++square)
          sum = Part::add(sum, Part::load(board + square * kPitch + i));
        total = Part::times_plus(sum, Part::factor(kPoolScale), total);
      }
      Part::store(context + i, total);
      Part::store(context + kWidth + i, Part::load(board + features.king * kPitch + i));
    });
  }

  /// Calls `put` with the Lanes, the square, the first channel and the vector of each part.
  template <typename Put>
  HWY_INLINE void mix(std::size_t layer, const Put& put) {
    const Layout::Layer& place = half.layers[layer];
    const std::int32_t* open = features.open.data();
    in_parts<T, kWidth>([&]<typename Part>(Part part, std::size_t i) HWY_ATTR {
      using Vector = Part::Vector;
      const T* in = &boards[kept(layer)][i];
      T* out = &mixed[kept(layer)][i];
      const Vector own = Part::load(vectors + place.own + i);
      const Vector beside = Part::load(vectors + place.beside + i);
      const Vector along = Part::load(vectors + place.along + i);
      const auto start = [&](std::size_t square, Vector self, Vector near, Vector seen) HWY_ATTR {
        const Vector sum = Part::times_plus(near, beside, Part::times(self, own));
        Part::store(out + square * kPitch, Part::times_plus(seen, along, sum));
      };
      const auto finish = [&](std::size_t square, Vector, Vector near, Vector seen) HWY_ATTR {
        const Vector sum = Part::times_plus(near, beside, Part::load(out + square * kPitch));
        put(part, square, i, Part::times_plus(seen, along, sum));
      };
      for (std::size_t rank = 0; rank < kBoardSize; ++rank)
        Part::template scan<1, kPitch>(in, open, rank * kBoardSize, start);
      for (std::size_t file = 0; file < kBoardSize; ++file)
        Part::template scan<kBoardSize, kPitch>(in, open, file, finish);
    });
  }

  void mix(std::size_t layer) {
    T* const out = mixed[kept(layer)].data();
    mix(layer, [out]<typename Part>(Part, std::size_t square, std::size_t i, Part::Vector sum)
                   HWY_ATTR { Part::store(out + square * kPitch + i, sum); });
  }

  /// out = in × matrix + bias, where the last two are places in the layout.
  template <std::size_t kInputs, std::size_t kOutputs>
  void dense(const T* in, std::size_t rows, std::size_t matrix, std::size_t biases, T* out) const {
    using Out = Product<T, kOutputs>::Out;
    const T* const offsets = vectors + biases;
    Product<T, kOutputs>::run({in, kInputs, 1}, rows, kInputs, weights + matrix, bits,
                              [=](std::size_t row, std::size_t i, Out::Vector sum) HWY_ATTR {
                                Out::store(out + row * kOutputs + i,
                                           Out::add(sum, Out::load(offsets + i)));
                              });
  }

  /// What takes each part of a layer's product: it adds the context's bias, and then the board.
  HWY_INLINE auto residual(std::size_t layer) {
    const Layout::Layer& place = half.layers[layer];
    dense<2 * kWidth, kWidth>(contexts[kept(layer)].data(), 1, place.context, place.bias,
                              bias.data());
    return [offsets = bias.data(), in = boards[kept(layer)].data(),
            out = boards[kept(layer + 1)].data()]<typename Part>(
               Part, std::size_t square, std::size_t i, Part::Vector sum) HWY_ATTR {
      const std::size_t at = square * kPitch + i;
      const auto active = Part::relu(Part::add(sum, Part::load(offsets + i)));
      Part::store(out + at, Part::add(Part::load(in + at), active));
    };
  }

  void transform(std::size_t layer) {
    using Out = Product<T, kWidth>::Out;
    const auto finish = residual(layer);
    Product<T, kWidth>::run({mixed[kept(layer)].data(), kPitch, 1}, kSquareCount, kWidth,
                            weights + half.layers[layer].weight, bits,
                            [&](std::size_t square, std::size_t i, Out::Vector sum)
                                HWY_ATTR { finish(Out(), square, i, sum); });
  }

  void mix_and_transform(std::size_t layer, const ByteLayer& bytes) {
    ByteProduct<kWidth> product(bytes);
    const auto finish = residual(layer);
    mix(layer, [&]<typename Part>(Part, std::size_t square, std::size_t i, Part::Vector sum)
                   HWY_ATTR { product.template put<Part>(square, i, sum); });
    product.run(finish);
  }

  /// What a sum of products of activations is worth, and one of activations with weights.
  static constexpr float kUnit = Row::kFloat ? 1 : 1.0F / (1 << 2 * kActivationBits);
  [[nodiscard]] float weighted_unit() const {
    return Row::kFloat ? 1 : 1 / static_cast<float>(1 << (kActivationBits + bits));
  }

  void policy(std::span<const Move> moves, float* logits) {
    Bitboard from;
    Square last = -1;
    for (const Move move : moves) {
      if (std::exchange(last, move.from()) != move.from()) from |= Bitboard::of(last);
    }
    origins = from;
    std::array<float, kSquareCount> leaving;
    std::size_t count = 0;
    for (const Square square : from) {
      leaving[count] = weighted_unit() * Row::dot(top(square), vectors + half.origin);
      std::copy_n(top(square), kWidth, &movers[count * kWidth]);
      slots[square] = count++;
    }
    dense<kWidth, kWidth>(movers.data(), count, half.query, half.query_bias, queries.data());
    for (const Move move : moves) {
      const std::size_t slot = slots[move.from()];
      *logits++ = leaving[slot] + kUnit * Row::dot(&queries[slot * kWidth], top(move.to()));
    }
  }

  Values value() {
    using Hidden = Lanes<T, kValueHidden>;
    dense<2 * kWidth, kValueHidden>(contexts[kept(layers)].data(), 1, half.hidden, half.hidden_bias,
                                    hidden.data());
    for (std::size_t i = 0; i < kValueHidden; i += Hidden::kCount)
      Hidden::store(&hidden[i], Hidden::relu(Hidden::load(&hidden[i])));
    Values values;
    for (std::size_t k = 0; k < values.size(); ++k)
      values[k] =
          weighted_unit() * Hidden::dot(hidden.data(), weights + half.out + k * kValueHidden);
    return values;
  }

  std::size_t layers;
  const Layout::Half& half;
  const T* weights;
  const T* vectors;
  int bits;
  const Features& features;

  /// The squares that moves start from, and the row that each has in `movers` and `queries`.
  Bitboard origins;
  std::array<std::uint8_t, kSquareCount> slots;
  alignas(64) std::array<Board, kKept> boards;
  alignas(64) std::array<Board, kKept> mixed;
  alignas(64) std::array<std::array<T, 2 * kWidth>, kKept> contexts;
  alignas(64) std::array<T, kWidth> bias;
  alignas(64) Board movers;
  alignas(64) Board queries;
  alignas(64) std::array<T, kValueHidden> hidden;
};

}  // namespace tablut::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
