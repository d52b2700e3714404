#include "tools/arena/match.h"

#include <fmt/ranges.h>

#include "core/error.h"
#include "tools/arena/openings.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/match_report.h"
#include "tools/cli/model.h"

namespace tablut {
namespace {

/// A player as named on the command line, with its network if it has one.
struct Entrant {
  explicit Entrant(const std::string& text) : spec(parse_player(text)) {
    if (spec.kind == PlayerSpec::Kind::kMcts) model.emplace(spec.model);
  }

  [[nodiscard]] Contestant contestant(const Variant& variant, Device device) const {
    return make_contestant(spec, model ? model->evaluator(variant, device) : nullptr);
  }

  PlayerSpec spec;
  std::optional<Model> model;
};

void print_summary(const MatchSummary& summary) {
  const auto [low, high] = summary.score_interval;
  fmt::print("A scored {}\nElo {:+.0f} ({:+.0f} to {:+.0f})\n", describe_score(summary),
             elo_of(summary.score), elo_of(low), elo_of(high));
  for (const auto& [side, record] :
       {std::pair("White", summary.as_white), std::pair("Black", summary.as_black)}) {
    fmt::print("A as {}: {} won, {} drawn, {} lost\n", side, record.wins, record.draws,
               record.losses);
  }
  std::vector<std::string> endings;
  for (std::size_t i = 0; i < kReasonNames.size(); ++i) {
    if (summary.reasons[i] > 0)
      endings.push_back(fmt::format("{} {}", kReasonNames[i], summary.reasons[i]));
  }
  fmt::print("Endings: {}\n", fmt::join(endings, ", "));
  if (summary.distinct_games < summary.games) {
    fmt::print("Only {} of the games differ; the interval allows for that.\n",
               summary.distinct_games);
  }
}

struct Match {
  std::string a_text;
  std::string b_text;
  std::optional<std::string> openings;
  MatchOptions options;
  RulesFlags rules;
  GameFlags game_flags;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Play two players against each other, in colour-swapped pairs");
    app.footer("Example: tablut match mcts:model=runs/quickstart,visits=32 random --games 100");
    app.add_option("A", a_text, "random, mcts:model=M,visits=N or engine:cmd=COMMAND")->required();
    app.add_option("B", b_text, "The opponent, named in the same way")->required();
    app.add_option("--games", options.games, "Games to play; 100 by default")
        ->check(CLI::Range(1, 1'000'000));
    app.add_option("--openings", openings, "A file with the moves of one opening on each line")
        ->type_name("FILE");
    app.add_option("--max-plies", options.max_plies, "Draw a game after this many; 400 by default")
        ->check(CLI::Range(1, 10'000));
    rules.declare(app);
    game_flags.declare(app, /*takes_file=*/false);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] std::vector<Game> book(const Variant& variant) const {
    const Game start = game_flags.resolve(variant);
    if (start.over()) throw InputError("the game is over before the match begins");
    if (openings) return read_openings(start, *openings);
    if (game_flags.position || start.plies() > 0) return {start};
    return default_openings(variant, (options.games + 1) / 2, options.seed);
  }

  void run() {
    options.threads = compute.threads;
    options.seed = compute.seed.value_or(options.seed);
    const Entrant a(a_text);
    const Entrant b(b_text);
    const std::optional<Model>& model = a.model ? a.model : b.model;
    const Variant variant(rules.resolve(model ? model->rules() : Rules()));
    const Device device = compute.device();
    catch_interrupts();
    const MatchSummary summary = watch_match(a.contestant(variant, device),
                                             b.contestant(variant, device), book(variant), options);
    if (summary.games == 0) throw std::runtime_error("stopped before any game had ended");
    if (summary.games < options.games) {
      fmt::print(stderr, "warning: stopped early, so short games are over-counted\n");
    }
    if (json) {
      print_json(match_json(summary));
    } else {
      fmt::print("A: {}\nB: {}\nRules: {}\n\n", a_text, b_text, describe(variant.rules()));
      print_summary(summary);
    }
  }
};

}  // namespace

void declare_match(CLI::App& app) { attach<Match>(app); }

}  // namespace tablut
