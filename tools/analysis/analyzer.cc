#include "tools/analysis/analyzer.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>
#include <limits>
#include <thread>
#include <utility>

#include "mcts/solver/root_solver.h"

namespace tablut {
namespace {

using Clock = std::chrono::steady_clock;

/// Of the memory that is left for trees. The rest is for the tables that a tree outgrew, and the
/// part of its last block that it has not used.
constexpr double kTreeShare = 0.75;
/// A slot takes a little less.
constexpr std::size_t kBytesPerCacheSlot = 160;

std::size_t memory_bytes(const AnalyzerOptions& options) {
  return static_cast<std::size_t>(std::max(options.memory_mib, AnalyzerOptions::kLeastMemoryMib))
         << 20;
}

/// Of all the threads together.
std::size_t cache_slots(const AnalyzerOptions& options) {
  constexpr std::size_t kMostSlots = 1 << 18;
  return std::min(std::bit_floor(memory_bytes(options) / 8 / kBytesPerCacheSlot), kMostSlots);
}

/// On a quick machine.
std::uint32_t likely_visits(const Effort& effort, int threads) {
  constexpr std::int64_t kVisitsInAMillisecond = 200;
  if (!effort.time) return effort.visits;
  return std::min<std::int64_t>(effort.visits,
                                effort.time->count() * kVisitsInAMillisecond * threads);
}

void shorten(std::vector<MoveAnalysis>& moves, std::size_t most) {
  while (moves.size() > most) moves.pop_back();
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
  Search(SearchTask task, std::unique_ptr<PuctDriver> driver, std::size_t room,
         std::optional<Analysis> kept, float power)
      : task_(std::move(task)),
        driver_(std::move(driver)),
        room_(room),
        kept_(std::move(kept)),
        power_(power) {}

  [[nodiscard]] std::size_t room() const { return room_; }

  [[nodiscard]] PuctDriver& driver() { return *driver_; }
  /// A thread that has no walker of its own here is alone, and uses the first.
  [[nodiscard]] std::size_t walker_for(std::size_t member) const {
    return member < driver_->search().options().walkers ? member : 0;
  }

  /// Asks the watcher whether to go on, and reports if that is due.
  void attend() {
    if (driver_->stopped() || driver_->search().tree().root().visits == 0) return;
    if (is_cancelled(task_)) {
      driver_->cancel();
    } else {
      report_if_due();
    }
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
    Analysis found = summarise(*driver_, task_.watcher.most_moves);
    if (!task_.scope.bare) found.sharpen(power_);
    if (kept_) add_proofs(*kept_, task_.game.mover(), task_.scope, found);
    shorten(found.moves, task_.watcher.most_moves);
    return found;
  }

  void report_if_due() {
    if (!task_.watcher.report || Clock::now() < next_report_) return;
    task_.watcher.report(analysis());
    next_report_ = Clock::now() + task_.watcher.period;
  }

  SearchTask task_;
  std::unique_ptr<PuctDriver> driver_;
  std::size_t room_;
  std::optional<Analysis> kept_;
  float power_;
  Clock::time_point next_report_ = Clock::now();
};

Analyzer::Analyzer(std::shared_ptr<Evaluator> evaluator, const AnalyzerOptions& options,
                   float power)
    : evaluator_(std::move(evaluator)),
      constants_(options.search),
      power_(power),
      book_(options.book),
      from_shipped_(options.from_shipped),
      room_(static_cast<std::size_t>(
          kTreeShare *
          static_cast<double>(memory_bytes(options) - cache_slots(options) * kBytesPerCacheSlot))),
      largest_share_(room_ / options.long_searches),
      crew_(options.threads) {
  const std::size_t slots = std::max<std::size_t>(1, cache_slots(options) / options.threads);
  for (int thread = 0; thread < options.threads; ++thread)
    seats_.emplace_back(*evaluator_, std::bit_floor(slots));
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

std::size_t Analyzer::tasks_at_once() const { return std::max(8, 2 * crew_.size()); }

void Analyzer::finish_within(MoveTime time) {
  for (SearchTask& task : waiting_) {
    task.effort.time = std::min(task.effort.time.value_or(time.maximum), time.maximum);
    if (!task.effort.optimum) task.effort.optimum = time.optimum;
  }
  for (Search& search : running_) search.driver().finish_within(time);
}

bool Analyzer::step() {
  try {
    start_tasks();
    drop_cancelled_tasks();
    end_or_report();
    if (crew_.size() > 1 && !share_of(1).empty()) {
      run_on_all_threads();
    } else {
      run_alone();
    }
  } catch (...) {
    for (Seat& seat : seats_) seat.queue = {};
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
  // So that the solver's eighth holds its first tables.
  constexpr std::size_t kLeastRoom = 4 << 20;
  return std::min(largest_share_, std::max(kLeastRoom, 2 * Tree::most_bytes(task.effort.visits)));
}

std::optional<Analysis> Analyzer::look_up(const SearchTask& task) const {
  if (!book_ || !task.effort.uses_book || task.scope.bare) return std::nullopt;
  std::optional<Analysis> kept = book_->look_up(task.game, from_shipped_);
  const auto is_too_long = [most = task.longest_book_proof](const Verdict& verdict) {
    return most && verdict.proof && std::cmp_greater(verdict.proof->plies, *most);
  };
  if (kept && (is_too_long(*kept) || std::ranges::any_of(kept->moves, is_too_long))) kept.reset();
  return kept;
}

void Analyzer::start_tasks() {
  std::size_t free = room_;
  for (const Search& search : running_) free -= search.room();
  while (!waiting_.empty() && running_.size() < tasks_at_once() &&
         room_for(waiting_.front()) <= free) {
    SearchTask task = std::move(waiting_.front());
    waiting_.pop_front();
    if (const auto outcome = task.game.outcome()) {
      task.done(summarise(*outcome));
      continue;
    }
    std::optional<Analysis> kept = look_up(task);
    if (kept && (spares_a_search(*kept, likely_visits(task.effort, crew_.size()), task.scope) ||
                 (task.only_wants_a_move && task.scope.avoided.empty() &&
                  has_best_move(*kept, task.game.mover())))) {
      shorten(kept->moves, task.watcher.most_moves);
      task.done(kept);
      continue;
    }
    const std::size_t room = room_for(task);
    free -= room;
    PuctOptions options = constants_;
    options.visits = task.effort.visits;
    options.max_tree_bytes = room;
    // Each walker has a page in hand, which a small tree must have room for.
    const std::size_t most_walkers = std::max<std::size_t>(1, room / (16 * Pages::kBytes));
    if (options.visits > kShortVisits)
      options.walkers = std::min<std::size_t>(crew_.size(), most_walkers);
    options.only_wants_a_move = task.only_wants_a_move;
    options.left_out = task.left_out;
    std::unique_ptr<PuctDriver> driver = std::move(kept_);
    if (!driver || !task.keeps_tree)
      driver = std::make_unique<PuctDriver>(make_root_solver(*evaluator_));
    driver->start(task.game, options, task.scope, task.effort.move_time());
    running_.emplace_back(std::move(task), std::move(driver), room, std::move(kept), power_);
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

void Analyzer::end_or_report() {
  for (auto search = running_.begin(); search != running_.end();) {
    search->attend();
    if (const std::optional<Stop> stop = search->driver().stopped()) {
      kept_ = search->end(*stop);
      search = running_.erase(search);
    } else {
      ++search;
    }
  }
}

std::vector<Analyzer::Search*> Analyzer::share_of(std::size_t member) {
  std::vector<Search*> own;
  std::vector<Search*> joinable;
  std::size_t index = 0;
  for (Search& search : running_) {
    if (index++ % crew_.size() == member) own.push_back(&search);
    if (member > 0 && search.walker_for(member) == member) joinable.push_back(&search);
  }
  if (own.empty() && !joinable.empty()) own.push_back(joinable[member % joinable.size()]);
  return own;
}

bool Analyzer::run_batches(const std::vector<Search*>& searches, std::size_t member) {
  QueryQueue& queue = seats_[member].queue;
  bool waits = false;
  for (Search* search : searches)
    waits |= search->driver().extend(queue, seats_[member].cache, search->walker_for(member));
  queue.submit();
  queue.wait();
  bool goes_on = false;
  for (Search* search : searches) {
    search->driver().collect(search->walker_for(member));
    goes_on |= !search->driver().stopped();
  }
  // A young tree has no leaf to spare, or another thread has it to itself.
  if (!waits && crew_.size() > 1) std::this_thread::yield();
  return goes_on;
}

void Analyzer::run_alone() {
  // A young search is watched closely. After that, asking the watchers each time would slow it.
  const auto is_young = [](Search* search) {
    return search->driver().search().tree().root().visits < 64;
  };
  const Clock::time_point end = Clock::now() + std::chrono::milliseconds(1);
  const std::vector<Search*> searches = share_of(0);
  while (run_batches(searches, 0) && std::ranges::none_of(searches, is_young) &&
         Clock::now() < end) {
  }
}

void Analyzer::run_on_all_threads() {
  // Long beside the time that threads take to wake, and short beside a person's.
  constexpr std::chrono::milliseconds kStep(10);
  const Clock::time_point end = Clock::now() + kStep;
  std::atomic<bool> due = false;
  std::atomic<int> ready = 0;
  crew_.run([&](std::size_t member) {
    const std::vector<Search*> searches = share_of(member);
    try {
      while (!searches.empty() && !due) {
        if (!run_batches(searches, member) || Clock::now() >= end) due = true;
      }
    } catch (...) {
      due = true;
      ++ready;
      throw;
    }
    // One may be in the middle of the solver's turn, and the rest need not idle meanwhile.
    for (++ready; ready < crew_.size() && run_batches(searches, member);) {
    }
  });
}

}  // namespace tablut
