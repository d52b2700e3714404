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
#include "tools/cli/commands.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/model.h"
#include "tools/engine/progress_file.h"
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
  return fmt::format("{} wins in at most {}. The quickest win takes at least {}.", winner, plies,
                     solution.at_least);
}

void print_solution(const Game& game, const Provenance& source, const Solution& solution,
                    double seconds) {
  fmt::print("{}{}\n", describe(source), describe(game));
  if (game.over()) return;
  fmt::print("\n{}\n", verdict(solution));
  if (solution.proof) fmt::print("Main line: {}\n", to_string(solution.line));
  fmt::print("{} nodes ({} at full width) and {} evaluations in {:.1f} s",
             with_commas(solution.nodes), with_commas(solution.full_width_nodes),
             with_commas(solution.evaluations), seconds);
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
  const std::int64_t steps = std::ssize(proof.steps) - 1;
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
    declare_model_option(app, model_name);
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
    const RecordedGame record = game_flags.record(rules.choice(model.rules()));
    const Variant variant(record.rules.value());
    const Game game = replay(record, variant);
    // Each of the search's threads asks for its own evaluations.
    const auto evaluator = model.evaluator(variant, compute.device(), warn);
    catch_interrupts();
    const Stopwatch clock;
    std::optional<ProgressFile> progress;
    if (progress_path) progress.emplace(*progress_path, warn);
    const Solution solution =
        solve(game, *evaluator, options(clock, progress ? &*progress : nullptr));
    const Provenance source{describe(variant.rules()), model.under(variant.rules()).name()};
    if (json) {
      print_json(with_provenance(source, solution_json(game, solution, clock.seconds(),
                                                       interrupted() ? "interrupt" : "time")));
    } else {
      print_solution(game, source, solution, clock.seconds());
    }
    if (proof_path) write_proof(solution, *proof_path);
    if (progress && progress->last_save_failed())
      throw std::runtime_error("the answer stands, but the search could not be saved");
  }

  [[nodiscard]] SolveOptions options(const Stopwatch& clock, SolverProgress* progress) const {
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
            .progress = progress,
            .time_to_save = [since = Stopwatch()]() mutable {
              return since.lap(kSecondsBetweenSaves);
            }};
  }
};

}  // namespace

void declare_solve(CLI::App& app) { attach<Solve>(app); }

}  // namespace tablut
