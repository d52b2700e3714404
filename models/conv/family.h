#pragma once

#include "models/interface/family.h"

namespace tablut {

/// A residual convolutional network: the stronger for each evaluation, and the one for a GPU.
Family conv_family();

}  // namespace tablut
