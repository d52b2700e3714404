#include "tools/protocols/json_protocol.h"

#include <ranges>

#include "core/error.h"
#include "core/limits.h"
#include "core/stopwatch.h"
#include "core/text.h"
#include "tools/analysis/analysis_json.h"

namespace tablut {

void JsonProtocol::receive(std::string_view line) {
  if (trimmed(line).empty()) return;
  const JsonQuery query(line);
  // Such an error carries no id, or it would read as the open query's answer.
  if (wanted_.contains(query.id())) {
    throw InputError("the id {} belongs to a query that is still open", json_line(query.id()));
  }
  try {
    switch (query.action()) {
      case JsonQuery::Action::kAnalyze: start_analysis(query); break;
      case JsonQuery::Action::kReview: start_review(query); break;
      case JsonQuery::Action::kCancel: cancel(query); break;
    }
  } catch (const InputError& error) {
    answer(query.id(), true, {{"error", error.what()}});
  }
}

void JsonProtocol::refuse(std::string_view reason) { answer(nullptr, true, {{"error", reason}}); }

void JsonProtocol::cancel_all() {
  for (bool& wanted : wanted_ | std::views::values) wanted = false;
}

void JsonProtocol::start_analysis(const JsonQuery& query) {
  query.allow_only({"position", "moves", "visits", "movetime", "lines", "report_every"});
  const Game game = query.game(variant_);
  const Effort effort = query.effort(Effort().visits);
  SearchWatcher watcher;
  if (const int lines = query.number("lines", kMaxLines)) watcher.most_moves = lines;
  if (const auto period = query.report_period()) {
    watcher.period = *period;
    watcher.report = [this, id = query.id(), game](const Analysis& analysis) {
      answer(id, false, analysis_json(game, analysis));
    };
  }
  watcher.keep_going = open(query.id());
  const auto done = [this, id = query.id(), game](const std::optional<Analysis>& analysis) {
    close(id, analysis ? analysis_json(game, *analysis) : Json{{"stopped", "cancelled"}});
  };
  analyzer_.add({.game = game, .effort = effort, .watcher = watcher, .done = done});
}

void JsonProtocol::start_review(const JsonQuery& query) {
  query.allow_only({"position", "moves", "visits", "movetime", "report_every"});
  const Game game = query.game(variant_);
  const Effort effort = query.effort(kReviewVisits);
  ReviewWatcher watcher;
  if (const auto period = query.report_period()) {
    watcher.report = [this, id = query.id(), game, period,
                      clock = Stopwatch()](const Review& review) mutable {
      if (review.complete || !clock.lap(std::chrono::duration<double>(*period).count())) return;
      answer(id, false, review_json(game, review));
    };
  }
  watcher.keep_going = open(query.id());
  tablut::start_review(analyzer_, game, effort, watcher,
                       [this, id = query.id(), game](const Review& review) {
                         close(id, review_json(game, review));
                       });
}

void JsonProtocol::cancel(const JsonQuery& query) {
  query.allow_only({"target"});
  const std::optional<Json> target = query.target();
  Json cancelled = Json::array();
  for (auto& [id, wanted] : wanted_) {
    if ((!target || id == *target) && std::exchange(wanted, false)) cancelled.push_back(id);
  }
  answer(query.id(), true, {{"cancelled", cancelled}});
}

std::function<bool()> JsonProtocol::open(const Json& id) {
  return [&wanted = wanted_.emplace(id, true).first->second] { return wanted; };
}

void JsonProtocol::close(const Json& id, const Json& body) {
  wanted_.erase(id);
  answer(id, true, body);
}

void JsonProtocol::answer(const Json& id, bool final, const Json& body) const {
  Json line = {{"id", id}, {"final", final}};
  line.update(body);
  send_(json_line(line));
}

}  // namespace tablut
