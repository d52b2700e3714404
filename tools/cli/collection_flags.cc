#include "tools/cli/collection_flags.h"

#include <atomic>
#include <future>
#include <mutex>
#include <set>

#include "core/wording.h"
#include "tools/cli/status_lines.h"

namespace tablut {

void read_sources(const std::vector<std::string>& sources, const RulesChoice& choice,
                  const std::function<void(FoundGame)>& take) {
  StatusLines status;
  std::int64_t count = 0;
  read_games(std::vector<std::filesystem::path>(sources.begin(), sources.end()), choice, warn,
             [&](FoundGame game) {
               take(std::move(game));
               ++count;
               status.update([&] { return fmt::format("read {} games", with_commas(count)); });
               return uninterrupted();
             });
}

GameSet read_game_set(const std::vector<std::string>& sources, const RulesChoice& choice) {
  GameSet games;
  read_sources(sources, choice,
               [&](FoundGame game) { games.add(game.record, std::move(game.place)); });
  return games;
}

RulesChoice keeping_own_rules(const RulesFlags& rules, const std::optional<Rules>& usual) {
  RulesChoice choice{.usual = rules.variant({usual}).rules()};
  if (rules.rules || !rules.assignments.empty()) choice.unnamed = choice.usual;
  return choice;
}

void share_out(std::size_t jobs, int threads, std::string_view noun,
               const std::function<JobWorker(const Warn&)>& make_worker,
               const std::function<bool()>& enough) {
  std::mutex mutex;
  std::set<std::string> told;
  std::vector<std::string> to_tell;
  const Warn warn_later = [&](const std::string& line) {
    const std::scoped_lock lock(mutex);
    if (told.insert(line).second) to_tell.push_back(line);
  };
  std::atomic<std::size_t> next = 0;
  std::atomic<std::int64_t> done = 0;
  const auto work = [&] {
    try {
      const JobWorker worker = make_worker(warn_later);
      for (std::size_t job = 0; uninterrupted() && !enough() && (job = next++) < jobs; ++done)
        worker(job);
    } catch (...) {
      next = jobs;
      throw;
    }
  };

  std::vector<std::future<void>> workers(std::min<std::size_t>(threads, jobs));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  StatusLines status;
  for (std::future<void>& worker : workers) {
    for (bool ended = false; !ended;) {
      ended = worker.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
      status.update([&] {
        return fmt::format("{} of {} {}", with_commas(done),
                           with_commas(static_cast<std::int64_t>(jobs)), noun);
      });
      const std::scoped_lock lock(mutex);
      for (const std::string& line : std::exchange(to_tell, {})) warn(line);
    }
    worker.get();
  }
}

}  // namespace tablut
