#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "models/store/checkpoint_file.h"

// Reads checkpoints of any family.
namespace tablut {

/// Checks every tensor's shape and values. Throws InputError.
Checkpoint read_checkpoint(const std::filesystem::path& path,
                           CheckpointPart part = CheckpointPart::kNetwork);

/// The shipped network that has learnt all rules.
inline constexpr const char* kGeneralNetwork = "general";

/// The shipped network that a name stands for. A preset with none of its own has the general one.
std::optional<std::string> shipped_as(std::string_view name);

/// The name of the network that ships for these rules: their preset's, whoever begins, or else the
/// general one.
std::string shipped_for(const Rules& rules);

/// "NETWORK was trained for OWN, not for WANTED".
std::string trained_for_others(std::string_view network, const Rules& own, const Rules& wanted);

/// A network from `models/pretrained/`, which is compiled in. By a preset's name, it has that
/// preset's rules, and by its own, the default ones.
std::optional<Checkpoint> shipped_network(std::string_view name);

/// The solver's guide from `models/guides/`, if one was trained for these rules.
std::optional<Checkpoint> shipped_guide(const Rules& rules);

}  // namespace tablut
