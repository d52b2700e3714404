#include <fmt/format.h>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/game_json.h"
#include "core/notation.h"
#include "core/wording.h"
#include "mcts/splitting_evaluator.h"
#include "tools/arena/even_book.h"
#include "tools/cli/commands.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/model.h"

namespace tablut {
namespace {

struct Openings {
  std::string model_name;
  BookOptions options;
  RulesFlags rules;
  ComputeFlags compute;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Print a book of even openings, for 'tablut match --openings'");
    app.footer("Example: tablut openings --rules ashton --count 300 > ashton.txt");
    declare_model_option(app, model_name);
    app.add_option("--count", options.count, "Openings to find; 200 by default")
        ->check(CLI::Range(1, 50'000));
    app.add_option("--plies", options.plies, "Their length; 12 by default")
        ->check(CLI::Range(1, 40));
    app.add_option("--visits", options.visits, "Visits to judge each; 200 by default")
        ->check(CLI::Range(1, 1'000'000));
    app.add_option("--margin", options.margin,
                   "How far from 0.5 White's score may be; 0.1 by default")
        ->check(CLI::Range(0.001, 0.5));
    rules.declare(app);
    compute.declare(app);
    declare_json_flag(app, json);
  }

  [[nodiscard]] std::vector<Game> find(const Variant& variant,
                                       const std::shared_ptr<Evaluator>& evaluator) const {
    StatusLines status;
    return find_even_openings(variant, evaluator, options, [&](int found) {
      status.update([&] { return fmt::format("{} of {} openings", found, options.count); });
      return !interrupted();
    });
  }

  void run() {
    options.seed = compute.seed.value_or(options.seed);
    const Model model(model_name, warn);
    const Variant variant = rules.variant({model.rules()});
    catch_interrupts();
    const auto network_evaluator = model.evaluator(variant, compute.device(), warn);
    const std::vector<Game> book =
        find(variant, std::make_shared<SplittingEvaluator>(*network_evaluator, compute.threads));
    const char* cause =
        interrupted() ? "it was stopped" : "a wider --margin or more --plies finds more";
    if (book.empty()) throw std::runtime_error(fmt::format("found no even opening; {}", cause));
    if (std::ssize(book) < options.count)
      warn(fmt::format("found only {}; {}", book.size(), cause));

    const std::string network = model.under(variant.rules()).name();
    if (json) {
      Json lines = Json::array();
      for (const Game& game : book) lines.push_back(move_names(game.moves()));
      print_json({{"rules", describe(variant.rules())}, {"model", network}, {"openings", lines}});
      return;
    }
    fmt::print("# Openings for {}, model-labelled as about even by {}.\n",
               describe(variant.rules()), excerpt(network));
    for (const Game& game : book) fmt::print("{}\n", to_string(game.moves()));
  }
};

}  // namespace

void declare_openings(CLI::App& app) { attach<Openings>(app); }

}  // namespace tablut
