#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/wording.h"
#include "models/checkpoint.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "tools/experiments/guide/guide_training.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

struct GuideCommand {
  std::string out;
  std::string from;
  std::int64_t positions = 3'000'000;
  RulesFlags rules;
  GameFlags game_flags;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Train a network to lead the solver; the same command resumes");
    app.footer(
        "Example: tablut guide --rules saami --out saami.guide && tablut solve --guide saami.guide "
        "...");
    app.add_option("--out", out, "The file for it")->type_name("FILE")->required();
    app.add_option("--from", from, "The network to begin with, in place of the one that ships")
        ->type_name("MODEL");
    app.add_option(
           "--positions", positions,
           fmt::format("Positions to learn from in all; {} by default", with_commas(positions)))
        ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 50, "FROM 1"));
    rules.declare(app);
    game_flags.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] static Checkpoint usual_start(const Rules& wanted) {
    std::optional<Checkpoint> guide = shipped_guide(wanted);
    return guide ? std::move(*guide) : shipped_network(shipped_for(wanted)).value();
  }

  void run() const {
    const std::optional<Checkpoint> named =
        from.empty() ? std::nullopt : std::optional(read_model(from, warn));
    const RecordedGame record =
        game_flags.record(rules.choice(named ? std::optional(named->rules) : std::nullopt));
    const Variant variant(record.rules.value());
    const Game game = replay(record, variant);
    if (game.over()) throw InputError("the game is over, so there is nothing to prove");
    catch_interrupts();
    StatusLines status;
    const auto tell = [](const GuideProgress& progress) {
      return fmt::format("{} positions; the start costs {:.1f}", with_commas(progress.positions),
                         progress.start_cost);
    };
    const GuideProgress end =
        train_guide(variant, {.first = named ? *named : usual_start(variant.rules()),
                              .out = out,
                              .start = game.position(),
                              .positions = positions,
                              .device = compute.device(),
                              .threads = compute.threads,
                              .seed = static_cast<std::uint64_t>(compute.seed.value_or(0)),
                              .watch = [&](const GuideProgress& progress) {
                                status.update([&] { return tell(progress); });
                                return !interrupted();
                              }});
    if (json) {
      print_json(
          {{"positions", end.positions}, {"cost", end.start_cost}, {"interrupted", interrupted()}});
    } else {
      fmt::print("Wrote {}: {}.\n", out, tell(end));
    }
  }
};

}  // namespace

void declare_guide(CLI::App& app) { attach<GuideCommand>(app); }

}  // namespace tablut
