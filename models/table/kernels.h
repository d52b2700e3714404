#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "core/move.h"
#include "models/interface/outputs.h"
#include "models/table/features.h"
#include "models/table/parameters.h"

// The table network's arithmetic on a CPU. It is compiled for AVX-512 with VNNI and without, for
// AVX2 and for the platform's baseline, and Highway picks at run time. The definition is in
// torch/table_module.cc.
namespace tablut::table {

using Values = std::array<float, kValueOutputs>;

/// All that training holds to a target.
struct Outputs {
  std::span<float> logits;
  Values values;
};

void add_up_vectors(const Layout::Half& half, const float* values, Traits traits,
                    VectorBlock<float>& block);

/// In 16-bit integers. Writes a logit for each move.
Values evaluate(const Quantised& network, const Features& features, std::span<const Move> moves,
                float* logits);

/// What this processor needs of a network's byte layers.
ByteSums byte_sums();
/// Takes in what each of the mover's layers is given in a position.
void measure(const Quantised& network, const Features& features, std::span<InputRanges> layers);

/// As evaluate(), in single precision, from flattened tensors.
Values evaluate_exactly(const Layout& layout, const Aligned<float>& values, Traits traits,
                        const Features& features, std::span<const Move> moves, float* logits);

/// The network in single precision, while it is trained.
struct Exact {
  explicit Exact(const Weights& weights)
      : layout(weights.architecture),
        values(flatten(layout, weights.tensors)),
        turned(layout.size) {
    for (const Layout::Matrix& matrix : layout.matrices) transpose(matrix, values, turned);
  }

  Layout layout;
  Aligned<float> values;
  Aligned<float> turned;  ///< Its matrices, transposed.
};

/// Is given the outputs, and replaces each with the slope of the loss in it.
using Judge = std::function<void(Outputs&)>;

/// The forward pass, then `judge`, and then, unless `gradient` is null, the backward pass, which
/// adds to it.
void learn(const Exact& network, Traits traits, const Features& features,
           std::span<const Move> moves, const Judge& judge, float* gradient);

/// `count` rows of `length` numbers, a multiple of 16.
struct RowRange {
  std::size_t begin, count, length;
};

/// Moves the sum of all the gradients into the first, and returns its squared norm. Appends where
/// the rows that are not all zero begin.
double gather_rows(std::span<float* const> gradients, RowRange rows,
                   std::vector<std::size_t>& touched);

struct Descent {
  float* values;
  float* gradient;  ///< Is left as zeros.
  float* first_moments;
  float* second_moments;
  float gradient_scale;
  float first_correction;  ///< What each moment is multiplied by, since it started at zero.
  float second_correction;
  float learning_rate;
};

/// AdamW, on the rows that begin at `touched`.
void descend_rows(const Descent& step, float decay, std::span<const std::size_t> touched,
                  std::size_t length);

/// Muon.
void descend_matrix(const Descent& step, float decay, const Layout::Matrix& matrix);

}  // namespace tablut::table
