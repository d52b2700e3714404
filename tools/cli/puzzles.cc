#include "tools/engine/collection/puzzles.h"

#include <fmt/format.h>

#include <mutex>

#include "core/base/error.h"
#include "tools/cli/collection_flags.h"
#include "tools/cli/commands.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/provenance.h"

namespace tablut {
namespace {

/// Takes each game's puzzles when its thread is done, and lists them in the games' order.
class PuzzlesInOrder {
 public:
  explicit PuzzlesInOrder(std::size_t games) : waiting_(games) {}

  void add(std::size_t game, std::vector<Puzzle> puzzles) {
    const std::scoped_lock lock(mutex_);
    waiting_[game] = std::move(puzzles);
    for (; next_ < waiting_.size() && waiting_[next_]; ++next_) {
      for (Puzzle& puzzle : *waiting_[next_]) list_.add(std::move(puzzle));
    }
  }

  [[nodiscard]] std::size_t size() const {
    const std::scoped_lock lock(mutex_);
    return list_.puzzles().size();
  }
  /// Once the threads have ended.
  [[nodiscard]] const std::vector<Puzzle>& puzzles() const { return list_.puzzles(); }

 private:
  mutable std::mutex mutex_;
  std::vector<std::optional<std::vector<Puzzle>>> waiting_;
  std::size_t next_ = 0;
  PuzzleList list_;
};

struct PuzzlesCommand {
  std::vector<std::string> sources;
  PuzzleOptions options{.keep_going = uninterrupted};
  std::size_t most = std::numeric_limits<int>::max();
  std::string model_name;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Find positions in games where just one move wins soonest, by proof");
    app.footer("Example: tablut puzzles club/ --min-plies 5 --count 20");
    app.add_option("sources", sources, kSourcesHelp)->required();
    const CLI::Range plies(1, PuzzleOptions::kMostPlies);
    const CLI::Range positive(1, std::numeric_limits<int>::max(), "FROM 1");
    app.add_option("--min-plies", options.min_plies, "The shortest win; 3 by default")
        ->check(plies);
    app.add_option("--max-plies", options.max_plies, "The longest win; 7 by default")->check(plies);
    app.add_option("--nodes", options.nodes, "The solver's, for each position; 200,000 by default")
        ->check(positive);
    app.add_option("--count", most, "Stop at so many puzzles")->check(positive);
    declare_model_option(app, model_name);
    rules.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] std::vector<Puzzle> puzzles_under(const Variant& variant, const Model& model,
                                                  const std::vector<BareGame>& games,
                                                  std::size_t wanted) const {
    // The network only orders the search, so one for other rules is worth no warning.
    const auto evaluator = model.evaluator(variant, compute.device(), ignore_warning);
    PuzzlesInOrder found(games.size());
    const auto search = [&](std::size_t index) {
      std::vector<Puzzle> puzzles;
      for (PuzzleWalk walk(variant, games[index], *evaluator, options);
           !walk.done() && uninterrupted();) {
        if (auto puzzle = walk.step()) puzzles.push_back(std::move(*puzzle));
      }
      found.add(index, std::move(puzzles));
    };
    share_out(
        games.size(), compute.threads, "games searched", [&](const Warn&) { return search; },
        [&] { return found.size() >= wanted; });
    const auto first = found.puzzles().begin();
    return {first, first + static_cast<std::ptrdiff_t>(std::min(wanted, found.size()))};
  }

  void run() const {
    if (options.min_plies > options.max_plies)
      throw InputError("--min-plies is more than --max-plies, which is {}", options.max_plies);
    catch_interrupts();
    const Model model(model_name, warn);
    const GameSet set = read_game_set(sources, rules.choice(model.rules()));
    std::vector<Provenance> provenances;
    Json puzzles = Json::array();
    std::string rows;
    for (const Rules& one : set.rule_sets()) {
      const Model network = model.under(one);
      const Provenance& provenance = provenances.emplace_back(describe(one), network.name());
      const std::vector<Puzzle> found =
          puzzles_under(Variant(one), network, set.under(one), most - puzzles.size());
      for (const Json& puzzle : puzzles_json(found))
        puzzles.push_back(with_provenance(provenance, puzzle));
      for (const Puzzle& puzzle : found) {
        rows +=
            fmt::format("{}\t{}\t{}\t{}\t{:?}\t{:?}\n", to_string(puzzle.position), puzzle.plies,
                        to_string(puzzle.line), provenance.rules, puzzle.place, provenance.model);
      }
    }
    if (json) {
      print_json(
          with_provenance(provenances, {{"puzzles", puzzles}, {"complete", uninterrupted()}}));
    } else if (rows.empty()) {
      fmt::print(stderr, "note: no puzzle was found\n");
    } else {
      fmt::print("position\tplies\tsolution\trules\tsource\tmodel\n{}", rows);
    }
  }
};

}  // namespace

void declare_puzzles(CLI::App& app) { attach<PuzzlesCommand>(app); }

}  // namespace tablut
