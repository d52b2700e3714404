#include "training/learner/replay_feed.h"

#include <algorithm>
#include <functional>
#include <future>
#include <optional>
#include <utility>
#include <vector>

namespace tablut {
namespace {

/// More would only wait for the one that reads the files.
constexpr int kMostThreads = 4;

/// Nothing if the shard has gone, or is damaged and so is set aside.
template <typename Read>
auto read_if_sound(const RunDirectory& run, const std::string& name, const Read& read)
    -> std::optional<decltype(read(run.shard(name)))> {
  const RunDirectory::Path path = run.shard(name);
  try {
    return read(path);
  } catch (const DamagedFile& error) {
    run.set_aside(path, error.what());
  } catch (const InputError&) {
    if (std::filesystem::exists(path)) throw;
  }
  return std::nullopt;
}

std::optional<ShardSize> size_of(const RunDirectory& run, const std::string& name) {
  const std::optional<ShardSize> stated = ShardName::of(name).value_or(ShardName()).size;
  return stated ? stated : read_if_sound(run, name, read_shard_size);
}

}  // namespace

ReplayFeed::ReplayFeed(RunDirectory directory, const std::optional<Rules>& only,
                       const ReplayOptions& options, int threads)
    : directory_(std::move(directory)),
      only_(only),
      options_(options),
      training_(options.outcome_weight),
      held_(options.outcome_weight),
      collector_(directory_),
      crew_(std::min(threads, kMostThreads)) {}

void ReplayFeed::refresh(Tally& tally, std::int64_t inherited) {
  std::vector<std::pair<std::string, ShardSize>> fresh;
  std::int64_t unread = 0;
  for (std::string& name : collector_.collect()) {
    const std::optional<ShardSize> size = size_of(directory_, name);
    if (!size) continue;
    fresh.emplace_back(std::move(name), *size);
    unread += size->positions;
  }

  const std::int64_t window = options_.window_size(inherited + total_.positions + unread);
  const std::int64_t max_bytes = std::int64_t{options_.memory_mb} << 20;
  const std::int64_t most_that_fit = max_bytes / ReplayWindow::min_position_bytes();
  const auto load = [&](const RunDirectory::Path& path) { return load_shard(path, only_); };
  // Given a second thread, it takes in each shard while this one loads the next.
  const std::launch launch = crew_.size() > 1 ? std::launch::async : std::launch::deferred;
  std::future<ShardSize> taking;
  std::string taking_name;
  const auto finish = [&] {
    if (!taking.valid()) return;
    const auto wait = [&](const RunDirectory::Path& /*path*/) { return taking.get(); };
    count(read_if_sound(directory_, taking_name, wait).value_or(ShardSize()));
  };
  for (const auto& [name, size] : fresh) {
    unread -= size.positions;
    if (unread >= std::min(window, most_that_fit)) {
      count(size);
      continue;
    }
    std::optional<std::function<Shard()>> replay = read_if_sound(directory_, name, load);
    finish();
    if (!replay) continue;
    taking_name = name;
    taking = std::async(launch, [this, &tally, window, max_bytes, games = std::move(*replay)] {
      return take_in(games(), window, max_bytes, tally);
    });
  }
  finish();
}

void ReplayFeed::count(const ShardSize& size) {
  total_.games += size.games;
  total_.positions += size.positions;
}

ShardSize ReplayFeed::take_in(const Shard& shard, std::int64_t window, std::int64_t max_bytes,
                              Tally& tally) {
  ShardSize size{.games = std::ssize(shard.games), .positions = 0};
  for (const ShardGame& game : shard.games) {
    // The second game is the first held one, so that any two give both windows something.
    (game.number % options_.held_every == 1 ? held_ : training_).add(game);
    tally.add(game);
    size.positions += std::ssize(game.decisions);
  }
  held_.shrink_to(std::max(window / options_.held_every, std::min<std::int64_t>(window, 1000)),
                  max_bytes / options_.held_every);
  training_.shrink_to(window, max_bytes - held_.bytes());
  return size;
}

}  // namespace tablut
