#pragma once

#include <memory>

#include "models/interface/device.h"
#include "models/store/weights.h"

// So that a module can be named without reading LibTorch's headers.
namespace tablut {

class Module;

using ModuleMaker = std::unique_ptr<Module> (*)(const Weights&, Device);

}  // namespace tablut
