#include "mcts/puct_options.h"

#include "core/base/number.h"
#include "core/limits.h"

namespace tablut {
namespace {

void declare_float(Settings& settings, std::string_view key, float& field, std::string_view help,
                   double least = 0.01, double most = 100) {
  settings.text(
      key, [&field] { return fmt::to_string(field); },
      [&field, least, most](std::string_view word) {
        field = static_cast<float>(parse_number(word, least, most));
      },
      help);
}

}  // namespace

void PuctOptions::declare(Settings& settings) {
  declare_float(settings, "exploration", exploration, "The weight of the prior against the score.");
  declare_float(settings, "first_play_reduction", first_play_reduction,
                "How far below its parent's score an untried move starts.");
  declare_float(settings, "policy_temperature", policy_temperature,
                "What the logits are divided by.");
  settings.number("patience", patience, {0, kMaxGamePlies},
                  "Plies without a capture after which the chances fade.");
  settings.flag("transpositions", transpositions, "Whether they share their work.");
  declare_float(settings, "draw_score", draw_score, "What a draw is worth, if a win is 1.", 0, 1);
  declare_float(settings, "haste", haste, "What a sure winner gives to win a ply sooner.", 0, 0.1);
  declare_float(settings, "solver_share", solver_share,
                "The solver's work beside the tree's, when a win seems near.", 0, 100);
}

}  // namespace tablut
