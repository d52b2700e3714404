#include "tools/book/keeper.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <thread>

#include "core/base/crew.h"
#include "core/base/stopwatch.h"

namespace tablut {
namespace {

constexpr std::chrono::milliseconds kNap(10);
/// After so long, a job's worker is taken to have died, and another may have the job.
constexpr double kLostSeconds = 1800;

class Keeper {
 public:
  Keeper(Book& book, Planner& planner, const Game& game, JobQueue& queue, std::size_t threads)
      : book_(book), planner_(planner), game_(game), queue_(queue), threads_(threads) {}

  void keep_results() {
    queue_.collect([&](const std::vector<FinishedJob>& finished) {
      if (finished.empty()) return;
      book_.at_once([&] {
        for (const auto& [job, news] : finished) planner_.record(job.game, news);
      });
      for (const FinishedJob& each : finished) given_.erase(each.job.name());
      news_.jobs += std::ssize(finished);
      lately_finished_ += finished.size();
      is_dry_ = false;
      look_for_proof();
    });
  }

  void hand_out() {
    if (std::erase_if(given_, [](const auto& job) { return job.second.seconds() > kLostSeconds; }) >
        0)
      is_dry_ = false;
    const std::size_t waiting = queue_.waiting();
    // Each plan is the better for knowing the last results, so few jobs wait: one for each worker,
    // or more while they are quick.
    const std::size_t workers =
        std::max({threads_, std::size_t{1}, given_.size() - std::min(given_.size(), waiting)});
    if (is_dry_ || waiting >= workers) return;
    const std::size_t count = workers - waiting + 2 * std::exchange(lately_finished_, 0);
    Planner::Busy busy;
    for (const auto& [name, since] : given_) busy.insert(name);
    std::vector<BookJob> jobs;
    book_.at_once([&] { jobs = planner_.plan(game_, std::min(count, 16 * workers), busy); });
    for (const BookJob& job : jobs) {
      given_.emplace(job.name(), Stopwatch());
      queue_.put(job);
    }
    is_dry_ = jobs.empty();
    if (!is_dry_) return;
    look_for_proof();
    news_.is_stuck = given_.empty() && !news_.is_proved;
  }

  [[nodiscard]] const KeeperNews& news() const { return news_; }

 private:
  void look_for_proof() { news_.is_proved = book_.find(game_).value_or(Entry()).proof.has_value(); }

  Book& book_;
  Planner& planner_;
  const Game& game_;
  JobQueue& queue_;
  std::size_t threads_;
  std::map<std::string, Stopwatch> given_;
  std::size_t lately_finished_ = 0;
  bool is_dry_ = false;  ///< No job will come of planning until some result does.
  KeeperNews news_;
};

}  // namespace

void serve_jobs(JobQueue& queue, const BookTools& tools,
                const std::function<void(const std::function<bool()>& all_is_well)>& meanwhile) {
  std::atomic<bool> over = false;
  BookTools own = tools;
  own.keep_going = [&] { return !over && tools.keep_going(); };
  Crew(tools.threads + 1).run([&](int member) {
    struct End {
      std::atomic<bool>& over;
      ~End() { over = true; }
    } const end{over};
    if (member == 0) {
      meanwhile(own.keep_going);
      return;
    }
    for (BookWorker worker(own); own.keep_going();) {
      const std::optional<BookJob> job = queue.take();
      if (!job) {
        std::this_thread::sleep_for(kNap);
      } else if (std::optional<Entry> news = worker.work(*job)) {
        queue.finish({*job, std::move(*news)});
      } else {
        queue.put(*job);
      }
    }
  });
}

KeeperNews keep_book(Book& book, Planner& planner, const Game& game, JobQueue& queue,
                     const BookTools& tools, const std::function<bool(const KeeperNews&)>& watch) {
  Keeper keeper(book, planner, game, queue, tools.threads);
  serve_jobs(queue, tools, [&](const std::function<bool()>& all_is_well) {
    const KeeperNews& news = keeper.news();
    while (all_is_well() && !news.is_proved && !news.is_stuck && watch(news)) {
      keeper.keep_results();
      keeper.hand_out();
      std::this_thread::sleep_for(kNap);
    }
  });
  keeper.keep_results();
  return keeper.news();
}

}  // namespace tablut
