#include "models/store/half.h"

#include <cmath>

#include "core/base/error.h"
#include "core/base/vectorised.h"

namespace tablut {
namespace {

TABLUT_VECTORISED void widen(std::span<const Half> halves, float* floats) {
  for (std::size_t i = 0; i < halves.size(); ++i) floats[i] = halves[i];
}

}  // namespace

std::vector<Half> halved(std::span<const float> values, std::string_view name) {
  std::vector<Half> halves(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    halves[i] = static_cast<Half>(values[i]);
    if (!std::isfinite(static_cast<float>(halves[i])))
      throw InputError("'{}' holds values that are not finite in half precision", name);
  }
  return halves;
}

std::vector<float> widened(std::span<const Half> halves) {
  std::vector<float> floats(halves.size());
  widen(halves, floats.data());
  return floats;
}

}  // namespace tablut
