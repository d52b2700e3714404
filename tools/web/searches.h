#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/random.h"
#include "tools/analysis/analyzer.h"
#include "tools/analysis/json.h"
#include "tools/web/request.h"

namespace tablut {

struct OpenedModel {
  std::shared_ptr<Evaluator> evaluator;
  Rules trained_for;
};

/// A model that the page may choose, by its name alone.
struct ModelChoice {
  std::string name;
  /// Calls never overlap. The variant outlives what is returned.
  std::function<OpenedModel(const Variant&)> open;
};

struct SearchOptions {
  std::vector<ModelChoice> models;  ///< At least one. The first is the default.
  AnalyzerOptions analyzer;
  int max_visits = 1'000'000;  ///< For one analysis or move, and for all of a review.
  std::uint64_t seed = 0;
};

/// Where a search's reports go.
struct Listener {
  std::function<void(const Json&)> send;
  std::function<bool()> present;
};

/// Runs the page's searches on the analyzer, one at a time: a new one cancels the one before it.
/// Threads may share it. Each call checks its request, and then returns when the search has ended.
class Searches {
 public:
  explicit Searches(SearchOptions options);

  /// Sends the analysis as it grows.
  void analyze(const Request& request, const Listener& listener);
  /// Sends the review as it grows.
  void review(const Request& request, const Listener& listener);
  /// Sends the engine's move at a level, or nothing if it is cancelled.
  void move(const Request& request, const Listener& listener);

 private:
  /// A model under one rule set.
  struct Engine {
    Engine(const Rules& rules, const ModelChoice& choice, const AnalyzerOptions& options);

    const ModelChoice* choice;
    Variant variant;
    OpenedModel model;
    Analyzer analyzer;
    Json warning;  ///< Null, unless the network was trained for other rules.
  };
  using KeepGoing = std::function<bool()>;

  void run(const Request& request, const Listener& listener,
           const std::function<void(const Game&, const KeepGoing&)>& search);
  [[nodiscard]] Json with_warning(Json report) const;

  SearchOptions options_;
  std::atomic<std::uint64_t> latest_ = 0;
  std::mutex mutex_;  ///< Guards what follows.
  std::unique_ptr<Engine> engine_;
  Random random_;
};

}  // namespace tablut
