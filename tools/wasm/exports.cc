// What `page/worker.js` calls. Each function returns lines of JSON, which last until the next call.

#include <algorithm>
#include <random>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "tools/web/answers.h"
#include "tools/web/importing.h"

namespace tablut {
namespace {

/// Phones give a tab little more.
constexpr int kMemoryMib = 256;
/// The worker hears nothing while it searches.
constexpr double kStintSeconds = 0.02;

SearchOptions browser_options(Catalogue& catalogue) {
  SearchOptions options;
  options.library = std::bind_front(&Catalogue::games, &catalogue);
  options.models.emplace_back();
  options.analyzer.memory_mib = kMemoryMib;
  options.seed = std::random_device()();
  return options;
}

class Backend {
 public:
  /// An error becomes a line, as it does from the server.
  const char* reply(const std::function<void()>& work) {
    lines_.clear();
    try {
      work();
    } catch (const std::exception& error) {
      send({{"error", error.what()}});
    }
    return lines_.c_str();
  }

  void answer(std::string_view route, const Request& request) {
    const auto found = std::ranges::find(answer_routes(), route, &AnswerRoute::name);
    if (found != answer_routes().end()) {
      send(found->answer(request));
    } else if (route == "setup") {
      send(setup_json(Rules(), std::nullopt, options_));
    } else if (route == "network") {
      send(searches_.network(request));
    } else {
      answer_for_library(route, request);
    }
  }

  void begin(std::string_view route, const Request& request) {
    const ReadySearch search = searches_.prepare(route, request);
    wanted_ = true;
    step_ = search({[this](const Json& report) { send(report); }, [this] { return wanted_; }});
  }

  /// Sends null once the search has ended.
  void step() {
    for (const Stopwatch watch; step_ && watch.seconds() < kStintSeconds;) step_once();
    if (!step_) send(nullptr);
  }

  void cancel() {
    wanted_ = false;
    while (step_) step_once();
  }

 private:
  /// The games are in the browser's database, and `page/browser_library.js` tells of its changes.
  void answer_for_library(std::string_view route, const Request& request) {
    if (route == "catalogue/update") {
      for (const nlohmann::json& id : request.field("gone")) catalogue_.remove(id);
      for (const nlohmann::json& entry : request.field("entries")) note(entry);
      send(Json::object());
    } else if (route == "catalogue/list") {
      lines_ += catalogue_.listing() + "\n";
    } else if (route == "catalogue/import") {
      const auto [answer, arrivals] = read_import(request, catalogue_);
      Json entries = Json::array();
      for (const auto& [id, game] : arrivals) entries.push_back(arrival_json(id, game));
      send({{"answer", answer}, {"entries", std::move(entries)}});
    } else if (route == "upgrade") {
      send(upgraded(request.whole()));
    } else {
      throw InputError("there is no answer {}", excerpt(route));
    }
  }

  void note(const nlohmann::json& entry) {
    const auto id = entry.at("id").get<std::string>();
    const auto modified = entry.at("modified").get<std::int64_t>();
    try {
      catalogue_.put(id, kept_game_in(upgraded(entry)), modified, /*is_own=*/true);
    } catch (const std::exception& error) {
      catalogue_.put_fault(id, error.what(), modified);
    }
  }

  void send(const Json& value) { lines_ += json_line(value) + "\n"; }

  /// A search that throws has ended.
  void step_once() {
    if (SearchStep step = std::exchange(step_, nullptr); step()) step_ = std::move(step);
  }

  Catalogue catalogue_;
  SearchOptions options_ = browser_options(catalogue_);
  Searches searches_{options_};
  SearchStep step_;
  bool wanted_ = false;
  std::string lines_;
};

Backend& backend() {
  static Backend the_backend;
  return the_backend;
}

}  // namespace

extern "C" {

const char* answer(const char* route, const char* body) {
  return backend().reply([&] { backend().answer(route, Request(body)); });
}

/// No search may be running.
const char* begin_search(const char* route, const char* body) {
  return backend().reply([&] { backend().begin(route, Request(body)); });
}

const char* step_search() {
  return backend().reply([] { backend().step(); });
}

const char* cancel_search() {
  return backend().reply([] { backend().cancel(); });
}
}

}  // namespace tablut
