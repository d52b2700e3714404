#include "tools/engine/protocols/json_protocol.h"

#include <ranges>
#include <utility>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/limits.h"
#include "tools/analysis/analysis_json.h"
#include "tools/engine/provenance.h"

namespace tablut {

void JsonProtocol::receive(std::string_view line) {
  if (trimmed(line).empty()) return;
  const Request query(line, "line");
  const std::optional<Json> id = query.id("id");
  if (!id) throw InputError("the query {} has no id", excerpt(line));
  // Such an error carries no id, or it would read as the open query's answer.
  if (wanted_.contains(*id)) {
    throw InputError("the id {} belongs to a query that is still open", json_line(*id));
  }
  try {
    const std::string action = query.find("action") != nullptr ? query.text("action") : "analyze";
    if (action == "analyze") {
      start_analysis(*id, query);
    } else if (action == "review") {
      start_review(*id, query);
    } else if (action == "cancel") {
      cancel(*id, query);
    } else {
      throw InputError("the action {} is not one of analyze, review, cancel", excerpt(action));
    }
  } catch (const InputError& error) {
    answer(*id, true, {{"error", error.what()}});
  }
}

void JsonProtocol::refuse(std::string_view reason) { answer(nullptr, true, {{"error", reason}}); }

void JsonProtocol::cancel_all() {
  for (bool& wanted : wanted_ | std::views::values) wanted = false;
}

void JsonProtocol::start_analysis(const Json& id, const Request& query) {
  query.allow_only({"id", "action", "position", "moves", "visits", "movetime", "lines",
                    "only_moves", "avoid_moves", "report_every"});
  const Game game = query.game(engine_.variant(), "position");
  const Effort effort = query.effort(Effort().visits);
  const Scope scope = query.scope();
  // A scope that is refused must not leave its id open.
  root_groups(game, scope);
  SearchWatcher watcher;
  if (const int lines = query.number("lines", kMaxLines, 0)) watcher.most_moves = lines;
  if (const int period = query.number("report_every", kMaxMovetime, 0)) {
    watcher.period = std::chrono::milliseconds(period);
    watcher.report = [this, id, game](const Analysis& analysis) {
      answer(id, false, with_provenance(provenance_of(engine_), analysis_json(game, analysis)));
    };
  }
  watcher.keep_going = open(id);
  const auto done = [this, id, game](const std::optional<Analysis>& analysis) {
    close(id, analysis ? with_provenance(provenance_of(engine_), analysis_json(game, *analysis))
                       : Json{{"stopped", "cancelled"}});
  };
  engine_.add({.game = game, .effort = effort, .watcher = watcher, .done = done, .scope = scope});
}

void JsonProtocol::start_review(const Json& id, const Request& query) {
  query.allow_only({"id", "action", "position", "moves", "visits", "movetime", "report_every"});
  const Game game = query.game(engine_.variant(), "position");
  const Effort effort = query.effort(kReviewVisits);
  ReviewWatcher watcher;
  if (const int period = query.number("report_every", kMaxMovetime, 0)) {
    watcher.report = [this, id, game, period, clock = Stopwatch()](const Review& review) mutable {
      if (review.complete || !clock.lap(period / 1000.0)) return;
      answer(id, false, with_provenance(provenance_of(engine_), review_json(game, review)));
    };
  }
  watcher.keep_going = open(id);
  engine_.add_review(game, effort, watcher, [this, id, game](const Review& review) {
    close(id, with_provenance(provenance_of(engine_), review_json(game, review)));
  });
}

void JsonProtocol::cancel(const Json& id, const Request& query) {
  query.allow_only({"id", "action", "target"});
  const std::optional<Json> target = query.id("target");
  Json cancelled = Json::array();
  for (auto& [open_id, wanted] : wanted_) {
    if ((!target || open_id == *target) && std::exchange(wanted, false))
      cancelled.push_back(open_id);
  }
  answer(id, true, {{"cancelled", cancelled}});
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
