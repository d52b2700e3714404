#pragma once

#include <filesystem>
#include <span>

#include "training/data/metrics.h"

// A run's metrics as TensorBoard's events. Their clock is the run's own seconds.
namespace tablut {

/// Replaces the file, so that it has neither a torn end nor steps that were taken back.
void write_events(const std::filesystem::path& path, std::span<const TrainingReport> reports);
void append_event(const std::filesystem::path& path, const TrainingReport& report);

}  // namespace tablut
