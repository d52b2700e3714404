#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "models/checkpoint.h"
#include "training/data/run_directory.h"

// Reads a run's checkpoints, getting past those that are damaged.
namespace tablut {

/// Nothing if it has been thinned away, or, with a warning, if it is damaged.
std::optional<Checkpoint> try_checkpoint(const RunDirectory& run, std::int64_t steps);

/// The oldest or newest whose network is sound. Throws InputError if there is none.
Checkpoint read_first_checkpoint(const RunDirectory& run);
Checkpoint read_latest_checkpoint(const RunDirectory& run);

/// For the trainer alone: the newest that is sound in every part. Any after it are set aside.
Checkpoint recover_checkpoint(const RunDirectory& run);

/// Whether a model's name is a folder's. One that is no run, such as a report's, does not hide the
/// shipped network of the same name.
bool names_a_run(const std::string& name);

/// The network of a checkpoint, of a run directory's latest one, or else the one that ships under
/// that name. Throws InputError.
Checkpoint read_model(const std::string& name, const Warn& warn = ignore_warning);

}  // namespace tablut
