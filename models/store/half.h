#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace tablut {

/// IEEE half precision.
#ifdef __wasm__
using Half = __fp16;
#else
using Half = _Float16;
#endif

/// Rounds each to the nearest. Throws InputError, with that name, if one is not finite then.
std::vector<Half> halved(std::span<const float> values, std::string_view name);
std::vector<float> widened(std::span<const Half> halves);

}  // namespace tablut
