#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "tools/cli/engine_flags.h"
#include "tools/engine/collection/game_set.h"
#include "tools/engine/collection/sources.h"

// What the commands over many games share.
namespace tablut {

inline constexpr const char* kSourcesHelp = "Game files, folders of them, runs or studies";

/// Ctrl-C ends the reading.
void read_sources(const std::vector<std::string>& sources, const RulesChoice& choice,
                  const std::function<void(FoundGame)>& take);
GameSet read_game_set(const std::vector<std::string>& sources, const RulesChoice& choice);

/// For commands in which --rules and --set leave a game its own rules, and stand for those that it
/// does not name.
RulesChoice keeping_own_rules(const RulesFlags& rules, const std::optional<Rules>& usual);

/// Does each job once, in order, on so many threads, until Ctrl-C or `enough`. Each thread calls
/// `make_worker` once. Its `Warn` may be used there. Shows how many `noun` are done.
using JobWorker = std::function<void(std::size_t job)>;
void share_out(
    std::size_t jobs, int threads, std::string_view noun,
    const std::function<JobWorker(const Warn&)>& make_worker,
    const std::function<bool()>& enough = [] { return false; });

}  // namespace tablut
