#include "tools/arena/match.h"

#include <fmt/ranges.h>

#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "core/notation.h"
#include "core/version.h"
#include "core/wording.h"
#include "tools/arena/match_report.h"
#include "tools/arena/openings.h"
#include "tools/cli/commands.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/model.h"

namespace tablut {
namespace {

/// A player as named on the command line, with its network if it names one.
struct Entrant {
  explicit Entrant(std::string words)
      : text(std::move(words)), spec(parse_player(text)), model(spec.model, warn) {}

  [[nodiscard]] Json model_json(const Rules& rules) const {
    return spec.kind == PlayerSpec::Kind::kMcts ? Json(model.under(rules).name()) : Json();
  }

  [[nodiscard]] std::string described(const Rules& rules) const {
    if (spec.kind != PlayerSpec::Kind::kMcts || !spec.model.empty()) return text;
    return fmt::format("{}, with the {} network", text, model.under(rules).name());
  }

  [[nodiscard]] Contestant contestant(const Variant& variant, Device device) const {
    if (spec.kind != PlayerSpec::Kind::kMcts) return make_contestant(spec, nullptr);
    return make_contestant(spec, model.evaluator(variant, device, warn));
  }

  std::string text;
  PlayerSpec spec;
  Model model;
};

struct Match {
  std::string a_text;
  std::string b_text;
  std::optional<std::string> openings;
  std::optional<std::string> save;
  std::optional<int> games;
  std::optional<std::pair<double, double>> sprt_elos;
  MatchOptions options;
  RulesFlags rules;
  GameFlags game_flags;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Play two players against each other, in colour-swapped pairs");
    app.footer("Example: tablut match mcts:visits=64 alphabeta:nodes=20000 --games 100");
    app.add_option("A", a_text,
                   "random, alphabeta:nodes=N, mcts:model=M,visits=N or engine:cmd=COMMAND")
        ->required();
    app.add_option("B", b_text, "The opponent, named in the same way")->required();
    app.add_option("--games", games, "Games to play; 100 by default, or at most 20,000 with --sprt")
        ->check(CLI::Range(1, 1'000'000));
    app.add_option("--openings", openings, "A file with the moves of one opening on each line")
        ->type_name("FILE");
    app.add_option("--max-plies", options.max_plies, "Draw a game after this many; 400 by default")
        ->check(CLI::Range(1, 10'000));
    app.add_option("--sprt", sprt_elos,
                   "Stop once it is clear which of two Elo differences is nearer")
        ->type_name("LOWER,HIGHER")
        ->delimiter(',')
        ->check(CLI::Range(-1000.0, 1000.0));
    app.add_option("--save", save, "Write the games to a new file, a move list a line")
        ->type_name("FILE");
    rules.declare(app);
    game_flags.declare(app, /*takes_file=*/false);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] std::vector<Game> book(const Game& start) const {
    if (start.over()) throw InputError("the game is over before the match begins");
    if (openings) return read_openings(start, *openings);
    if (game_flags.position || start.plies() > 0) return {start};
    return default_openings(start.variant(), (options.games + 1) / 2, options.seed);
  }

  /// Ends early on Ctrl-C, or at the pair that decides the test.
  [[nodiscard]] std::vector<MatchGame> play(const Contestant& a, const Contestant& b,
                                            const Game& start, std::optional<Sprt>& sprt) const {
    StatusLines status;
    std::vector<MatchGame> played =
        play_match(a, b, book(start), options, [&](std::span<const MatchGame> so_far) {
          if (sprt) sprt->follow(so_far);
          status.update([&] { return "A has " + describe_score(summarise(so_far)); });
          return !interrupted() && !(sprt && sprt->finished());
        });
    if (sprt && sprt->accepted()) played.resize(sprt->games_taken());
    if (played.empty()) throw std::runtime_error("stopped before the first game had ended");
    return played;
  }

  void report(const Entrant& a, const Entrant& b, const MatchSummary& summary,
              const Rules& played_rules, const std::optional<Sprt>& sprt) const {
    if (json) {
      Json value = {
          {"rules", describe(played_rules)},
          {"players", Json::array({a.text, b.text})},
          {"models", Json::array({a.model_json(played_rules), b.model_json(played_rules)})},
          {"seed", options.seed},
          {"version", kVersion}};
      value.update(match_json(summary));
      if (sprt)
        value["sprt"] = {
            {"verdict", verdict_name(*sprt)}, {"llr", sprt->evidence()}, {"bound", Sprt::bound()}};
      print_json(value);
      return;
    }
    fmt::print("A: {}\nB: {}\nRules: {}\nSeed {}, tablut {}\n\n", a.described(played_rules),
               b.described(played_rules), describe(played_rules), options.seed, kVersion);
    fmt::print("{}", summary_text(summary));
    if (sprt) {
      fmt::print(
          "SPRT between {} and {} Elo: {} (log-likelihood ratio {:.2f}; {:.2f} either way "
          "decides)\n",
          sprt_elos->first, sprt_elos->second, verdict_name(*sprt), sprt->evidence(),
          Sprt::bound());
    }
  }

  void run() {
    constexpr int kLongestTest = 20'000;
    options.games = games.value_or(sprt_elos ? kLongestTest : options.games);
    options.threads = compute.threads;
    options.seed = compute.seed.value_or(options.seed);
    std::optional<Sprt> sprt;
    if (sprt_elos) sprt.emplace(sprt_elos->first, sprt_elos->second);
    if (save) require_new_file(*save);
    const Entrant a(a_text);
    const Entrant b(b_text);
    const Variant variant = rules.variant({a.model.rules(), b.model.rules()});
    const Device device = compute.device();
    const Game start = game_flags.resolve(variant);
    catch_interrupts();

    const std::vector<MatchGame> played =
        play(a.contestant(variant, device), b.contestant(variant, device), start, sprt);
    for (const MatchGame& game : played) {
      if (!game.remark.empty())
        warn(fmt::format("game {} was forfeited: {}", game.number + 1, game.remark));
    }
    report(a, b, summarise(played), variant.rules(), sprt);
    if (!save) return;
    const std::string heading =
        fmt::format("# {} against {}; rules {}; from {}\n", excerpt(a_text), excerpt(b_text),
                    describe(variant.rules()), to_string(start.position_at(0)));
    publish_text(*save, heading + games_text(played));
  }
};

}  // namespace

void declare_match(CLI::App& app) { attach<Match>(app); }

}  // namespace tablut
