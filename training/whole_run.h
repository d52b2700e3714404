#pragma once

#include <functional>

#include "training/stages.h"

// For work that trains many runs, each from nothing and through its budget just once.
namespace tablut {

/// The share of `config`'s budget that the run has yet to train for: 1 if there is no run.
/// Throws InputError if the run was begun with another config.
double training_left(const RunDirectory& run, const RunConfig& config);

/// Makes the watcher for a pair of stages.
using WatcherMaker = std::function<Watcher(const SelfPlay&, const Trainer&)>;

/// Begins the run or goes on with it, until its budget is spent or the watcher stops it.
void train_network(const RunDirectory& run, const RunConfig& config, Device device, int threads,
                   const WatcherMaker& watcher_for);

}  // namespace tablut
