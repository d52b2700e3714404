#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/random.h"
#include "tools/engine/engine.h"
#include "tools/engine/request.h"
#include "tools/web/catalogue.h"

namespace tablut {

/// The page chooses a model by this alone.
std::string name_on_page(const Model& model);

struct SearchOptions {
  std::vector<Model> models;  ///< At least one. The first is the default.
  Device device;
  AnalyzerOptions analyzer;
  int max_visits = 1'000'000;  ///< For one analysis or move, and for all of a review.
  std::uint64_t seed = 0;
  Warn warn = ignore_warning;
  /// For openings and puzzles. Either may be or give null.
  std::shared_ptr<const GameSet> games;
  std::function<std::shared_ptr<const GameSet>(Lines)> library = [](Lines) { return nullptr; };
};

/// Where a search's reports go.
struct Listener {
  std::function<void(const Json&)> send;
  /// Once it says no, the search ends within a few steps.
  std::function<bool()> present;
};

/// Does a short stretch of a search, and returns whether there is more.
using SearchStep = std::function<bool()>;
/// A search whose request has been checked. It may begin once the one before it has ended.
using ReadySearch = std::function<SearchStep(const Listener&)>;

/// The page's searches, on one engine. It starts no thread, so it runs in a browser too.
class Searches {
 public:
  explicit Searches(SearchOptions options);

  /// `analyze`, `review`, `move`, `solve`, `explore` and `puzzles`.
  static std::vector<std::string_view> routes();

  // Any thread may call these, even during a search. They throw InputError.

  [[nodiscard]] ReadySearch prepare(std::string_view route, const Request& request);
  /// The `rules` and `model` that the reports under these rules and this model will have, the
  /// network's `reliability`, and whether it is `borrowed` from other rules.
  [[nodiscard]] Json network(const Request& request) const;

  [[nodiscard]] EngineSetup setup_for(const Request& request) const;

 private:
  SearchOptions options_;
  std::optional<Engine> engine_;
  Random random_;
};

}  // namespace tablut
