#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/store/checkpoint_file.h"

// A network as other tools hold one: named tensors, and a few named texts.
namespace tablut {

using Metadata = std::map<std::string, std::string>;

/// All but the tensors, the optimiser and the settings, under the names of `docs/formats.md`.
Metadata metadata_of(const Checkpoint& network);

/// The reverse, with no tensors yet. Throws InputError.
Checkpoint described_by(const Metadata& metadata);

std::vector<TensorSpec> specs_of(const Architecture& architecture);

/// Throws InputError unless the architecture has a tensor of that name and shape.
void check_tensor(const std::vector<TensorSpec>& specs, const std::string& name,
                  const Shape& shape);

/// Adds the tensors that earlier versions lack. Throws InputError unless they are then just those
/// of the architecture, and finite.
void complete_weights(Weights& weights);

}  // namespace tablut
