#include <fmt/format.h>

#include <cmath>

#include "core/base/json.h"
#include "core/wording.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "tools/cli/training/run_flags.h"
#include "tools/cli/training/terminal_onlooker.h"
#include "tools/experiments/runs/rated_run.h"

namespace tablut {
namespace {

Json ratings_json(const RatingTable& table) {
  Json ratings = Json::array();
  for (const Rating& rating : table.ratings) {
    ratings.push_back({{"steps", rating.player},
                       {"elo", rating.elo},
                       {"elo_interval", rating.interval},
                       {"white_elo", rating.white_elo},
                       {"black_elo", rating.black_elo}});
  }
  return {{"white_advantage", table.white_advantage}, {"ratings", ratings}};
}

void print_ratings(const RunRatings& table) {
  fmt::print("{}\n", table.gain);
  if (table.ratings.empty()) return;
  fmt::print("\n      steps     Elo    95% interval  as White  as Black\n");
  for (const Rating& rating : table.ratings) {
    fmt::print("{:>11} {:7.0f} {:>15} {:9.0f} {:9.0f}\n", with_commas(rating.player), rating.elo,
               fmt::format("{:.0f} to {:.0f}", rating.interval[0], rating.interval[1]),
               rating.white_elo, rating.black_elo);
  }
  fmt::print(
      "\nOn these openings {} had an edge of {:.0f} Elo, which is no measure of the rules' "
      "balance.\n",
      table.white_advantage < 0 ? "Black" : "White", std::abs(table.white_advantage));
}

struct Rate {
  std::string path;
  int checkpoints = 8;
  std::optional<std::string> games;
  std::optional<std::string> visits;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Fit Elo over a run's checkpoints, and bring its report up to date");
    app.footer("Example: tablut rate --dir runs/quickstart --games 100");
    app.add_option("--dir,dir", path, "The run directory")->type_name("DIR")->required();
    app.add_option("--checkpoints", checkpoints, "How many to rate, evenly spaced; 8 by default")
        ->check(CLI::Range(1, 100));
    app.add_option("--games", games, "Games in a match, in place of rating.games")
        ->type_name("INT");
    app.add_option("--visits", visits, "Visits a move, in place of rating.visits")
        ->type_name("INT");
    compute.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    const RunDirectory directory(path, warn);
    directory.require_checkpoint();
    RunRequest request = run_request({}, compute);
    if (games) request.assignments.push_back("rating.games=" + *games);
    if (visits) request.assignments.push_back("rating.visits=" + *visits);
    const RunConfig config = open_run(directory, request);
    catch_interrupts();

    TerminalOnlooker onlooker;
    const RunRatings table =
        rate_run(directory, config, checkpoints, compute.device(), compute.threads, onlooker);
    onlooker.clear();
    if (json) {
      print_json(ratings_json(table));
    } else {
      print_ratings(table);
      fmt::print("Report: {}\n", directory.report().string());
    }
  }
};

}  // namespace

void declare_rate(CLI::App& app) { attach<Rate>(app); }

}  // namespace tablut
