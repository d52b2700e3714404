#include "tools/cli/output.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/notation.h"
#include "models/families.h"

namespace tablut {

void print_json(const Json& value) { fmt::print("{}\n", json_line(value)); }

std::string with_commas(std::int64_t number) { return fmt::to_string(fmt::group_digits(number)); }

std::string describe(Outcome outcome) {
  constexpr std::array kVerdicts{"White wins", "Draw", "Black wins"};
  return fmt::format("{} ({})", kVerdicts[static_cast<std::size_t>(outcome.result)],
                     name_of(outcome.reason));
}

std::string describe(const Game& game) {
  const std::optional<Outcome> outcome = game.outcome();
  return fmt::format(
      "{}\n{}\n{}", diagram(game.position()), to_string(game.position()),
      outcome ? describe(*outcome) : fmt::format("{} to move", name_of(game.mover())));
}

std::string describe(const Weights& weights) {
  return fmt::format("{}, {} parameters", describe(weights.architecture),
                     with_commas(static_cast<std::int64_t>(weights.parameter_count())));
}

std::string describe(const Tally& tally) {
  const auto percent = [&](std::int64_t count) {
    return 100 * static_cast<double>(count) /
           static_cast<double>(std::max<std::int64_t>(1, tally.games));
  };
  return fmt::format("White {:.0f}%, draw {:.0f}%, Black {:.0f}%, ply limit {:.0f}%",
                     percent(tally.white), percent(tally.draw), percent(tally.black),
                     percent(tally.ply_limit));
}

}  // namespace tablut
