#include "tools/web/searches.h"

#include <algorithm>
#include <future>

#include "core/error.h"
#include "core/notation.h"
#include "core/text.h"
#include "tools/analysis/analysis_json.h"
#include "tools/analysis/levels.h"
#include "tools/analysis/review.h"

namespace tablut {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kMostLines = 5;
constexpr std::chrono::milliseconds kReportPeriod{200};

const ModelChoice& model_in(const Request& request, const std::vector<ModelChoice>& models) {
  const std::string name = request.value("model", models.front().name);
  const auto model = std::ranges::find(models, name, &ModelChoice::name);
  if (model == models.end()) {
    throw InputError("the model {} is not one that this server was started with", excerpt(name));
  }
  return *model;
}

}  // namespace

Searches::Engine::Engine(const Rules& rules, const ModelChoice& choice,
                         const AnalyzerOptions& options)
    : choice(&choice),
      variant(rules),
      model(choice.open(variant)),
      analyzer(model.evaluator, options) {
  if (model.trained_for == rules) return;
  warning = fmt::format("This network was trained for {}, not for {}.", describe(model.trained_for),
                        describe(rules));
}

Searches::Searches(SearchOptions options) : options_(std::move(options)), random_(options_.seed) {}

void Searches::analyze(const Request& request, const Listener& listener) {
  const Effort effort = effort_of(count_in(request, "visits", options_.max_visits), 0);
  run(request, listener, [&](const Game& game, const KeepGoing& keep_going) {
    const auto report = [&](const Analysis& analysis) {
      listener.send(with_warning(analysis_json(game, analysis)));
    };
    report(
        engine_->analyzer.analyze(game, effort, {keep_going, report, kReportPeriod, kMostLines}));
  });
}

void Searches::review(const Request& request, const Listener& listener) {
  const int visits = count_in(request, "visits", options_.max_visits);
  run(request, listener, [&](const Game& game, const KeepGoing& keep_going) {
    const int share = std::max(1, options_.max_visits / (game.plies() + 1));
    const auto send = [&](const Review& review) {
      listener.send(with_warning(review_json(game, review)));
    };
    Clock::time_point next_report;
    const auto report = [&](const Review& review) {
      if (Clock::now() < next_report) return;
      send(review);
      next_report = Clock::now() + kReportPeriod;
    };
    send(review_game(engine_->analyzer, game, effort_of(std::min(visits, share), 0),
                     {keep_going, report}));
  });
}

void Searches::move(const Request& request, const Listener& listener) {
  Level level = kLevels[count_in(request, "level", kLevels.size()) - 1];
  level.visits = std::min<std::uint32_t>(level.visits, options_.max_visits);
  run(request, listener, [&](const Game& game, const KeepGoing& keep_going) {
    if (game.over()) throw InputError("the game is over");
    const Move move = choose_move(engine_->analyzer, game, level, random_, keep_going);
    if (keep_going()) listener.send(with_warning({{"move", to_string(move)}}));
  });
}

void Searches::run(const Request& request, const Listener& listener,
                   const std::function<void(const Game&, const KeepGoing&)>& search) {
  const ModelChoice& choice = model_in(request, options_.models);
  const Variant asked(rules_in(request));
  const Game checked = game_in(request, asked);
  // A request that was given up must not cancel the one that took its place.
  if (!listener.present()) return;

  const std::uint64_t ticket = ++latest_;
  const KeepGoing keep_going = [&] { return ticket == latest_ && listener.present(); };
  const std::scoped_lock lock(mutex_);
  if (!keep_going()) return;
  // The allocator keeps freed memory for each living thread, so searches on the server's many
  // threads would together pass the cap. A thread that ends hands its memory on to the next.
  std::async(std::launch::async, [&] {
    if (!engine_ || engine_->choice != &choice || engine_->variant.rules() != asked.rules()) {
      engine_.reset();
      engine_ = std::make_unique<Engine>(asked.rules(), choice, options_.analyzer);
    }
    Game game(engine_->variant, checked.position_at(0));
    for (const Move move : checked.moves()) game.play(move);
    search(game, keep_going);
  }).get();
}

Json Searches::with_warning(Json report) const {
  report["warning"] = engine_->warning;
  return report;
}

}  // namespace tablut
