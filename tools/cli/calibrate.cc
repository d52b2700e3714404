#include <fmt/format.h>

#include <stdexcept>

#include "core/limits.h"
#include "tools/arena/calibration.h"
#include "tools/arena/openings.h"
#include "tools/cli/commands.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/provenance.h"
#include "tools/engine/reliability.h"

namespace tablut {
namespace {

struct Calibrate {
  std::string model_name;
  int games = 200;
  int visits = 400;
  std::optional<int> play_visits;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Test a network's chances against the results of games");
    app.footer("Example: tablut calibrate --rules saami --model runs/cpu --play-visits 3000");
    declare_model_option(app, model_name);
    app.add_option("--games", games, fmt::format("Games to play; {} by default", games))
        ->check(CLI::Range(1, 100'000));
    app.add_option("--visits", visits, fmt::format("For each forecast; {} by default", visits))
        ->check(CLI::Range(1, kMaxVisits));
    app.add_option("--play-visits", play_visits, "For each move of the games; as many by default")
        ->check(CLI::Range(1, kMaxVisits));
    rules.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] Calibration measure(const Variant& variant, const Model& model) const {
    const auto evaluator = model.evaluator(variant, compute.device(), warn);
    const MatchOptions options{.games = games,
                               .threads = compute.threads,
                               .seed = static_cast<std::uint64_t>(compute.seed.value_or(1)),
                               .swaps_colours = false,
                               .games_for_an_opening = 1};
    const std::vector<Game> book = default_openings(variant, games, options.seed);
    PlayerSpec spec;
    spec.kind = PlayerSpec::Kind::kMcts;
    spec.visits = play_visits.value_or(visits);
    const Contestant player = make_contestant(spec, evaluator);
    StatusLines status;
    const auto tell = [&](std::string_view verb, std::size_t done) {
      status.update([&] { return fmt::format("{} {} of {} games", verb, done, games); });
      if (interrupted()) throw std::runtime_error("stopped before it had an answer");
      return true;
    };
    const std::vector<MatchGame> played = play_match(
        player, player, book, options,
        [&](std::span<const MatchGame> so_far) { return tell("played", so_far.size()); });
    return calibration_of(variant, evaluator, kStrongPlayPower, played, book.front().plies(),
                          visits, compute.threads,
                          [&](std::size_t done) { return tell("judged", done); });
  }

  void run() const {
    const Model model(model_name, warn);
    const Variant variant = rules.variant({model.rules()});
    const Model chosen = model.under(variant.rules());
    const Provenance source{describe(variant.rules()), chosen.name()};
    catch_interrupts();
    const Json bands = calibration_json(measure(variant, chosen));
    if (json) {
      print_json(with_provenance(source, {{"games", games},
                                          {"visits", visits},
                                          {"play_visits", play_visits.value_or(visits)},
                                          {"bands", bands}}));
      return;
    }
    fmt::print("{}\n", describe(source));
    for (const Json& band : bands) fmt::print("{}.\n", describe_band(band));
    fmt::print("\nForecasts had {} visits, and the games' moves {}. The intervals are 95%.\n",
               visits, play_visits.value_or(visits));
  }
};

}  // namespace

void declare_calibrate(CLI::App& app) { attach<Calibrate>(app); }

}  // namespace tablut
