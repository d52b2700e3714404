#include <fmt/format.h>

#include <stdexcept>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/publish.h"
#include "core/base/stopwatch.h"
#include "core/limits.h"
#include "core/notation.h"
#include "core/wording.h"
#include "mcts/solver/checker.h"
#include "mcts/solver/solver.h"
#include "tools/cli/book_flags.h"
#include "tools/cli/commands.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/guide_model.h"
#include "tools/engine/model.h"
#include "tools/engine/progress_file.h"
#include "tools/engine/proof_time.h"
#include "tools/engine/provenance.h"
#include "tools/engine/solution_json.h"

namespace tablut {
namespace {

constexpr double kSecondsBetweenSaves = 600;

std::string_view describe(Limit limit) {
  if (limit == Limit::kNodes) return "at the limit of --nodes";
  if (limit == Limit::kMemory) return "at the limit of --memory";
  return interrupted() ? "by an interrupt" : "at the limit of --movetime";
}

std::string verdict(const Solution& solution) {
  if (!solution.proof) {
    if (solution.at_least <= 1) return "Not proved.";
    return fmt::format("{}either side can force a win within {}.",
                       solution.stopped_by ? "Not proved. N" : "N",
                       plies_text(solution.at_least - 1));
  }
  const std::string_view winner = name_of(solution.proof->winner);
  const std::string plies = plies_text(solution.proof->plies);
  if (solution.quickest) return fmt::format("{} wins in {}, and no win is quicker.", winner, plies);
  if (solution.at_least <= 1) return fmt::format("{} wins in at most {}.", winner, plies);
  return fmt::format("{} wins in at most {}. The quickest win takes at least {}.", winner, plies,
                     solution.at_least);
}

std::string time_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.2g} seconds", seconds);
  return seconds < 6000
             ? fmt::format("{:.0f} minutes", seconds / 60)
             : fmt::format("{} hours", with_commas(std::llround(std::min(seconds / 3600, 1e18))));
}

std::string describe(const Solution& solution, const ProofTime& time) {
  if (solution.proof)
    return fmt::format("A proof that {} wins took {} on one core.", name_of(solution.proof->winner),
                       time_text(*time.seconds));
  if (!time.seconds)
    return fmt::format("No estimate: {} of {} samples reached a proof that White wins.",
                       time.samples - time.failures, time.samples);
  return fmt::format(
      "A proof that White wins would take about {} on one core.\nThat is the mean of {} samples, "
      "whose median is {}. {} more reached no proof.",
      time_text(*time.seconds), time.samples - time.failures, time_text(*time.median_seconds),
      time.failures);
}

/// With no `seconds`, it is a book's.
void print_solution(const Game& game, const Provenance& source, const Solution& solution,
                    std::optional<double> seconds) {
  fmt::print("{}{}\n", describe(source), describe(game));
  if (game.over()) return;
  fmt::print("\n{}\n", verdict(solution));
  if (solution.proof) fmt::print("Main line: {}\n", to_string(solution.line));
  if (!seconds) {
    fmt::print("That is from a book. 'tablut book check' verifies it, and --book none searches.\n");
    return;
  }
  fmt::print("{} nodes ({} at full width) and {} evaluations in {:.1f} s",
             with_commas(solution.nodes), with_commas(solution.full_width_nodes),
             with_commas(solution.evaluations), *seconds);
  if (solution.stopped_by) fmt::print(", stopped {}", describe(*solution.stopped_by));
  fmt::print("\n");
}

void write_proof(const Solution& solution, const std::string& path) {
  if (!solution.proof) {
    fmt::print(stderr, "note: no win is proved, so {} is not written\n", path);
    return;
  }
  publish_text(path, to_text(*solution.proof));
  fmt::print(stderr, "wrote the proof to {}\n", path);
}

void check_file(const std::string& path, bool json) {
  const Certificate proof = read_certificate(path);
  const CheckResult result = naming_source(path, [&] { return check(proof); });
  const Variant variant(proof.rules);
  Game game(variant, proof.start);
  for (const Move move : proof.history) game.play(move);
  const std::int64_t steps =
      proof.zones.empty() ? std::ssize(proof.steps) - 1 : std::ssize(proof.zones);
  if (json) {
    const bool valid = !result.fault;
    print_json({{"valid", valid},
                {"fault", valid ? Json() : Json(*result.fault)},
                {"rules", describe(proof.rules)},
                {"position", to_string(game.position())},
                {"winner", valid ? Json(name_of(win_for(proof.winner))) : Json()},
                {"plies", valid ? Json(proof.plies) : Json()},
                {"steps", steps},
                {"positions", result.positions}});
  } else if (!result.fault) {
    fmt::print("{}\n\nThe proof holds: under {}, {} wins within {}.\n", describe(game),
               describe(proof.rules), name_of(proof.winner), plies_text(proof.plies));
    fmt::print("Steps: {}. Positions checked: {}.\n", with_commas(steps),
               with_commas(result.positions));
  }
  if (result.fault) {
    throw std::runtime_error(fmt::format("{}: the proof fails: {}", path, *result.fault));
  }
}

struct Solve {
  std::string model_name;
  std::string guide_name;
  BookFlag book;
  bool estimates = false;
  std::optional<int> max_plies;
  std::optional<int> movetime_ms;
  std::optional<std::int64_t> nodes;
  std::size_t memory_mib = SolveLimits().bytes >> 20;
  std::optional<std::string> proof_path;
  std::optional<std::string> progress_path;
  std::optional<std::string> check_path;
  RulesFlags rules;
  GameFlags game_flags;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Prove a forced win for either side, or check a proof");
    app.footer(
        "Example: tablut solve game.txt --proof win.proof && tablut solve --check win.proof");
    app.add_option("--max-plies", max_plies,
                   "Be exact: find the quickest win, or that there is none within so many plies")
        ->check(CLI::Range(1, kMaxProofPlies));
    app.add_option("--movetime", movetime_ms,
                   fmt::format("Milliseconds to search; {} unless --max-plies or --nodes is given",
                               kSolveMovetime))
        ->check(CLI::Range(1, kMaxMovetime));
    app.add_option("--nodes", nodes, "Positions to search")
        ->check(CLI::Range(std::int64_t{1}, SolveLimits::kNoLimit, "FROM 1"));
    app.add_option("--memory", memory_mib,
                   fmt::format("MiB for the search's tables; {} by default", memory_mib))
        ->check(CLI::Range(1, 1 << 20));
    app.add_option("--proof", proof_path, "Write the proof to a new file")->type_name("FILE");
    app.add_option("--resume", progress_path,
                   "Keep the search in this file, and go on from it if it exists")
        ->type_name("FILE");
    app.add_flag("--estimate", estimates,
                 "Say how long a proof would take, by sampling for --movetime")
        ->excludes("--max-plies", "--nodes", "--proof", "--resume");
    declare_model_option(app, model_name);
    declare_guide_option(app, guide_name);
    book.declare(app);
    rules.declare(app);
    game_flags.declare(app);
    const std::vector<CLI::Option*> of_the_search = app.get_options();
    CLI::Option* const checks =
        app.add_option("--check", check_path, "Verify a proof, in place of a search")
            ->type_name("FILE");
    for (CLI::Option* const option : of_the_search) {
      if (option != app.get_help_ptr()) checks->excludes(option);
    }
    compute.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    if (check_path) {
      check_file(*check_path, json);
    } else {
      search();
    }
  }

  void search() const {
    if (proof_path) require_new_file(*proof_path);
    const Model model(model_name, warn);
    const RecordedGame record = game_flags.record(rules.choice(book.rules_or(model.rules())));
    const Variant variant(record.rules.value());
    const Game game = replay(record, variant);
    // Each of the search's threads asks for its own evaluations.
    const auto evaluator = model.evaluator(variant, compute.device(), warn);
    const GuideModel guide(guide_name, variant, compute.device(), evaluator, warn);
    book.require(variant.rules());
    const Provenance source{describe(variant.rules()), model.under(variant.rules()).name()};
    catch_interrupts();
    if (estimates) {
      estimate(game, *evaluator, guide, source);
      return;
    }
    const Stopwatch clock;
    std::optional<ProgressFile> progress;
    if (progress_path) progress.emplace(*progress_path, warn);
    const std::optional<Solution> kept = solution_in_book(game);
    const Solution solution =
        kept ? *kept
             : solve(game, *evaluator, options(clock, guide, progress ? &*progress : nullptr));
    if (json) {
      Json answer =
          solution_json(game, solution, clock.seconds(), interrupted() ? "interrupt" : "time");
      answer["book"] = kept.has_value();
      print_json(with_provenance(source, answer));
    } else {
      print_solution(game, source, solution, kept ? std::nullopt : std::optional(clock.seconds()));
    }
    if (proof_path) write_proof(solution, *proof_path);
    if (progress && progress->last_save_failed())
      throw std::runtime_error("the answer stands, but the search could not be saved");
  }

  /// A book has the result, but neither the whole proof nor the quickest. So its `proof` has no
  /// steps.
  [[nodiscard]] std::optional<Solution> solution_in_book(const Game& game) const {
    const auto shelf = book.shelf();
    if (!shelf || game.over() || max_plies || proof_path || progress_path) return std::nullopt;
    const std::optional<Analysis> kept = shelf->look_up(game, FromShipped::kProofs);
    if (!kept || !has_best_move(*kept, game.mover())) return std::nullopt;
    Solution solution;
    solution.proof.emplace().plies = kept->proof->plies;
    solution.proof->winner = kept->proof->winner();
    solution.line = kept->moves.front().line;
    solution.at_least = 1;
    return solution;
  }

  /// What is proved in a tenth of the time needs no sampling.
  void estimate(const Game& game, Evaluator& evaluator, const GuideModel& guide,
                const Provenance& source) const {
    const Stopwatch clock;
    SolveOptions trial = options(clock, guide, nullptr);
    const std::function<bool()> keep_going = trial.limits.keep_going;
    trial.limits.keep_going = [&] {
      return keep_going() && 10'000 * clock.seconds() < movetime_ms.value_or(kSolveMovetime);
    };
    trial.threads = 1;
    trial.shortens = false;
    const Solution solution = solve(game, evaluator, trial);
    ProofTime time{clock.seconds(), clock.seconds()};
    if (!solution.proof)
      time = estimate_proof_time(game, guide.guide(), compute.threads, compute.seed.value_or(0),
                                 keep_going);
    if (json) {
      print_json(with_provenance(source, proof_time_json(game, solution, time)));
    } else {
      fmt::print("{}{}\n\n{}\n", describe(source), describe(game), describe(solution, time));
    }
  }

  [[nodiscard]] SolveOptions options(const Stopwatch& clock, const GuideModel& guide,
                                     SolverProgress* progress) const {
    const int time = movetime_ms.value_or(max_plies || nodes ? 0 : kSolveMovetime);
    const auto keep_going = [&clock, time] {
      return !interrupted() && (time == 0 || 1000 * clock.seconds() < time);
    };
    const auto on_win = [](Side winner, int plies, std::int64_t searched) {
      fmt::print(stderr, "proved: {} wins within {}, after {} nodes\n", name_of(winner),
                 plies_text(plies), with_commas(searched));
    };
    return {.max_plies = max_plies,
            .limits = {.nodes = nodes.value_or(SolveLimits::kNoLimit),
                       .bytes = memory_mib << 20,
                       .keep_going = keep_going},
            .on_win = on_win,
            .threads = compute.threads,
            .guide = guide.of_costs(),
            .progress = progress,
            .time_to_save = [since = Stopwatch()]() mutable {
              return since.lap(kSecondsBetweenSaves);
            }};
  }
};

}  // namespace

void declare_solve(CLI::App& app) { attach<Solve>(app); }

}  // namespace tablut
