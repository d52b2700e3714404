#pragma once

#include <functional>

#include "training/stages.h"

namespace tablut {

/// The part of `config`'s time that the run has yet to train for: all of it, if there is no run.
/// Throws InputError if the run was begun with another config.
double training_seconds_left(const RunDirectory& run, const RunConfig& config);

/// Makes the watcher for a pair of stages.
using WatcherMaker = std::function<Watcher(const SelfPlay&, const Trainer&)>;

/// Begins the run or goes on with it, until its time is up or the watcher stops it.
void train_network(const RunDirectory& run, const RunConfig& config, Device device, int threads,
                   const WatcherMaker& watcher_for);

}  // namespace tablut
