#pragma once

#include <memory>

#include "tests/support/fake_evaluators.h"
#include "tools/engine/model.h"

namespace tablut {

/// A model for brainking that counts pieces.
inline Model fake_model() {
  return {"fake", Rules(),
          [](const Variant&, Device) { return std::make_shared<FakeEvaluator>(count_material); }};
}

}  // namespace tablut
