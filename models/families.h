#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/settings.h"
#include "models/interface/family.h"

// The table of families, and what can be done with a network of any of them.
namespace tablut {

/// That of a checkpoint or config from before there were others.
inline constexpr std::string_view kFirstFamily = "conv";

std::span<const Family> families();
/// Throws InputError if there is none.
const Family& family_named(std::string_view name);

/// The one that learns most there.
std::string_view default_family(Device device);
Architecture default_architecture(std::string_view family);

/// Declares `family`, and the sizes of every family. Setting a size chooses its family; the keys
/// set through one `settings` must agree on it. Only the present family's are written out.
void declare_network(Settings& settings, Architecture& architecture);

/// "3 blocks of 32 channels".
std::string describe(const Architecture& architecture);
/// "3 blocks of 32 channels, 71,000 parameters".
std::string describe(const Weights& weights);

Weights random_weights(const Architecture& architecture, std::uint64_t seed);

/// The same network in an architecture that is no smaller. Nothing if it cannot grow into that.
std::optional<Weights> grown(const Weights& weights, const Architecture& architecture,
                             std::uint64_t seed);

/// Whether its evaluator would use the device's GPU.
bool searches_on_gpu(const Architecture& architecture, Device device);

/// The fast path for the device, unless its backend is LibTorch. On a GPU it is checked first, and
/// may give way to plain LibTorch: see checked_gpu.h.
std::unique_ptr<NetworkEvaluator> make_evaluator(const Variant& variant, const Weights& weights,
                                                 Device device);

}  // namespace tablut
