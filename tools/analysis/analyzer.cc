#include "tools/analysis/analyzer.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <utility>

namespace tablut {
namespace {

using Clock = std::chrono::steady_clock;

/// Of the memory that is left for trees. The rest is for pruning, and for the blocks that a young
/// tree outgrew.
constexpr double kTreeShare = 0.8;
/// A slot takes a little less.
constexpr std::size_t kBytesPerCacheSlot = 160;

std::size_t memory_bytes(const AnalyzerOptions& options) {
  return static_cast<std::size_t>(std::max(options.memory_mib, AnalyzerOptions::kLeastMemoryMib))
         << 20;
}

std::size_t cache_slots(const AnalyzerOptions& options) {
  constexpr std::size_t kMostSlots = 1 << 18;
  return std::min(std::bit_floor(memory_bytes(options) / 8 / kBytesPerCacheSlot), kMostSlots);
}

bool is_cancelled(const SearchTask& task) {
  return task.watcher.keep_going && !task.watcher.keep_going();
}

}  // namespace

Effort effort_of(int visits, int movetime_ms, std::uint32_t usual_visits) {
  Effort effort{.visits = usual_visits};
  if (movetime_ms > 0) {
    effort = {.visits = std::numeric_limits<int>::max(),
              .time = std::chrono::milliseconds(movetime_ms)};
  }
  if (visits > 0) effort.visits = visits;
  return effort;
}

/// A task that has begun.
class Analyzer::Search {
 public:
  Search(SearchTask task, std::unique_ptr<PuctDriver> driver, std::size_t room)
      : task_(std::move(task)), driver_(std::move(driver)), room_(room) {}

  [[nodiscard]] std::size_t room() const { return room_; }

  std::optional<Stop> advance(QueryQueue& queue, bool overlaps) {
    return driver_->advance(queue, overlaps, [this] {
      if (is_cancelled(task_)) return false;
      report_if_due();
      return true;
    });
  }

  /// Hands over the answer, and returns the tree if it is to be kept.
  std::unique_ptr<PuctDriver> end(Stop stop) {
    Analysis answer = analysis();
    answer.stopped = stop;
    task_.done(std::move(answer));
    return task_.keeps_tree ? std::move(driver_) : nullptr;
  }

 private:
  [[nodiscard]] Analysis analysis() const {
    return summarise(driver_->search(), task_.watcher.most_moves);
  }

  void report_if_due() {
    if (!task_.watcher.report || Clock::now() < next_report_) return;
    task_.watcher.report(analysis());
    next_report_ = Clock::now() + task_.watcher.period;
  }

  SearchTask task_;
  std::unique_ptr<PuctDriver> driver_;
  std::size_t room_;
  Clock::time_point next_report_ = Clock::now();
};

Analyzer::Analyzer(std::shared_ptr<Evaluator> evaluator, const AnalyzerOptions& options)
    : evaluator_(std::move(evaluator)),
      cache_(*evaluator_, cache_slots(options)),
      constants_(options.search),
      overlaps_(options.threads > 1),
      batch_(std::clamp(4 * options.threads, 16, 64)),
      room_(static_cast<std::size_t>(
          kTreeShare *
          static_cast<double>(memory_bytes(options) - cache_slots(options) * kBytesPerCacheSlot))),
      largest_share_(room_ / options.long_searches) {
  assert(largest_share_ > 4 * batch_ * kMostBytesPerVisit);
}

Analyzer::~Analyzer() = default;

Analysis Analyzer::analyze(const Game& game, const Effort& effort, const SearchWatcher& watcher,
                           const Scope& scope) {
  assert(open_tasks() == 0);
  std::optional<Analysis> answer;
  add({.game = game,
       .effort = effort,
       .watcher = watcher,
       .done = [&](const std::optional<Analysis>& analysis) { answer = analysis; },
       .keeps_tree = true,
       .scope = scope});
  finish();
  return *answer;
}

void Analyzer::add(SearchTask task) {
  assert(task.effort.visits > 0);
  root_groups(task.game, task.scope);
  waiting_.push_back(std::move(task));
}

std::size_t Analyzer::open_tasks() const { return waiting_.size() + running_.size(); }

bool Analyzer::step() {
  try {
    start_tasks();
    drop_cancelled_tasks();
    run_batch();
  } catch (...) {
    under_way_ = {};
    waiting_.clear();
    running_.clear();
    throw;
  }
  return open_tasks() > 0;
}

void Analyzer::finish() {
  while (step()) {
  }
}

std::size_t Analyzer::room_for(const SearchTask& task) const {
  if (task.keeps_tree) return room_;
  // A search by the clock should not share its time with more others than need be.
  if (task.effort.time) return largest_share_;
  // The root's own children take less than three visits.
  return std::min(largest_share_, (task.effort.visits + 2 * batch_ + 3) * kMostBytesPerVisit);
}

void Analyzer::start_tasks() {
  std::size_t free = room_;
  for (const Search& search : running_) free -= search.room();
  while (!waiting_.empty() && running_.size() < kTasksAtOnce &&
         room_for(waiting_.front()) <= free) {
    SearchTask task = std::move(waiting_.front());
    waiting_.pop_front();
    if (const auto outcome = task.game.outcome()) {
      task.done(summarise(*outcome));
      continue;
    }
    const std::size_t room = room_for(task);
    free -= room;
    PuctOptions options = constants_;
    options.visits = task.effort.visits;
    options.batch = batch_;
    options.max_tree_bytes = room - 2 * batch_ * kMostBytesPerVisit;
    options.only_wants_a_move = task.only_wants_a_move;
    options.left_out = task.left_out;
    std::unique_ptr<PuctDriver> driver = std::move(kept_);
    if (!driver || !task.keeps_tree) driver = std::make_unique<PuctDriver>(cache_);
    driver->start(task.game, options, task.scope, task.effort.time);
    running_.emplace_back(std::move(task), std::move(driver), room);
  }
}

void Analyzer::drop_cancelled_tasks() {
  for (auto task = waiting_.begin(); task != waiting_.end();) {
    if (is_cancelled(*task)) {
      task->done(std::nullopt);
      task = waiting_.erase(task);
    } else {
      ++task;
    }
  }
}

void Analyzer::run_batch() {
  QueryQueue queue;
  for (auto search = running_.begin(); search != running_.end();) {
    if (const std::optional<Stop> stop = search->advance(queue, overlaps_)) {
      kept_ = search->end(*stop);
      search = running_.erase(search);
    } else {
      ++search;
    }
  }
  queue.submit();
  if (overlaps_) std::swap(queue, under_way_);
  queue.wait();
}

}  // namespace tablut
