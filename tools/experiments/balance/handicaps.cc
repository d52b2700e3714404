#include "tools/experiments/balance/handicaps.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/base/counted.h"
#include "core/base/text.h"
#include "core/notation.h"

namespace tablut {
namespace {

constexpr int kMostTrials = 4;
constexpr int kShortestDeadline = 5;

double distance_from_even(const Cell& cell) { return std::abs(cell.white_score.mean() - 0.5); }

/// Nine in ten of White's wins take no longer.
int usual_longest_win(const Cell& cell) {
  std::vector<int> lengths;
  for (const MatchGame& game : cell.games()) {
    if (game.outcome.result == Result::kWhite)
      lengths.push_back(static_cast<int>(game.moves.size()));
  }
  std::ranges::sort(lengths);
  return lengths.empty() ? 0 : lengths[9 * lengths.size() / 10];
}

/// The next square on the way in from the nearest edge.
Square in_front_of(Square square) {
  const auto inward = [](int line) { return line < 4 ? line + 1 : line - 1; };
  const int file = file_of(square);
  const int rank = rank_of(square);
  return std::abs(rank - 4) >= std::abs(file - 4) ? square_at(file, inward(rank))
                                                  : square_at(inward(file), rank);
}

/// Each square in turn loses the side's piece, or gains one.
std::vector<NamedRules> changed_one_by_one(Rules rules, Side side, std::span<const Square> squares,
                                           std::string_view word) {
  const bool white = side == Side::kWhite;
  Bitboard& pieces = white ? rules.start.guards : rules.start.black;
  std::vector<NamedRules> ladder;
  std::vector<std::string> names;
  for (const Square square : squares) {
    pieces = pieces.has(square) ? pieces - Bitboard::of(square) : pieces | Bitboard::of(square);
    names.push_back(square_name(square));
    ladder.push_back({fmt::format("{} has {} {} ({})", name_of(side),
                                  counted(names.size(), white ? "guard" : "soldier"), word,
                                  fmt::join(names, " ")),
                      rules});
  }
  return ladder;
}

}  // namespace

std::vector<NamedRules> deadlines(const Rules& rules, int longest) {
  std::vector<NamedRules> ladder;
  if (rules.max_plies > 0) return ladder;
  // The last ply is White's.
  const int parity = rules.first == Side::kWhite ? 1 : 0;
  for (int plies = longest - (longest + parity) % 2; plies >= kShortestDeadline; plies -= 2) {
    NamedRules& rung = ladder.emplace_back(
        NamedRules{fmt::format("White must win within {} ({})", counted((plies + 1) / 2, "move"),
                               plies_text(plies)),
                   rules});
    rung.rules.max_plies = plies;
    rung.rules.ply_limit = Rules::PlyLimit::kWhiteLoses;
  }
  return ladder;
}

std::vector<NamedRules> fewer_pieces(const Rules& rules, Side side) {
  const Bitboard pieces = rules.start.soldiers(side);
  std::vector<Square> squares;
  for (const Square square : pieces)
    squares.push_back(square);  // NOLINT(*-inefficient-vector-operation)
  std::ranges::stable_sort(squares, {}, [&](Square square) {
    const int files = file_of(square) - 4;
    const int ranks = rank_of(square) - 4;
    return std::tuple(!pieces.has(in_front_of(square)), -files * files - ranks * ranks,
                      std::min(+square, kSquareCount - 1 - square));
  });
  return changed_one_by_one(rules, side, std::span(squares).first(3 * squares.size() / 4), "fewer");
}

std::vector<NamedRules> more_pieces(const Rules& rules, Side side) {
  std::vector<Square> squares;
  for (const std::string_view name :
       split(side == Side::kWhite ? "d4 f6 d6 f4" : "b2 h8 b8 h2 c3 g7 c7 g3")) {
    const Square square = square_at(name[0] - 'a', name[1] - '1');
    if (!rules.start.occupied().has(square)) squares.push_back(square);
  }
  return changed_one_by_one(rules, side, squares, "more");
}

std::vector<std::pair<NamedRules, Cell>> seek_even(
    std::span<const NamedRules> ladder, Side favourite,
    const std::function<Cell(const NamedRules&)>& play) {
  std::vector<std::pair<NamedRules, Cell>> trials;
  while (!ladder.empty() && std::ssize(trials) < kMostTrials) {
    const std::size_t middle = (ladder.size() - 1) / 2;
    const Cell& cell = trials.emplace_back(ladder[middle], play(ladder[middle])).second;
    ladder = cell.leader() == favourite ? ladder.subspan(middle + 1) : ladder.first(middle);
  }
  std::ranges::stable_sort(trials, {}, [](const auto& trial) {
    return std::pair(trial.second.mostly_drawn(), distance_from_even(trial.second));
  });
  return trials;
}

Json handicaps_json(const Measurer& measurer, const Cell& headline) {
  Json handicaps = Json::array();
  const std::optional<Side> favourite = headline.favourite();
  if (!favourite) return handicaps;
  const Checkpoint& own = measurer.networks.front().stages.at(1);
  Measurer trial{
      measurer.store,
      measurer.variant,
      {{0, {{1, own.mixture.has_any_rules() ? own : shipped_network(kGeneralNetwork).value()}}}},
      measurer.options,
      measurer.resources};
  trial.options.games = std::max(1, measurer.options.games / 2);
  const int visits = std::max(kFewestVisits, measurer.options.middle_visits() / 2);
  const auto play = [&](const NamedRules& rung) {
    trial.variant = rung;
    return trial.cell({Purpose::kStrength, visits, visits});
  };
  const auto add = [&](std::string_view kind, const std::vector<NamedRules>& ladder) {
    Json trials = Json::array();
    for (const auto& [rung, cell] : seek_even(ladder, *favourite, play)) {
      trials.push_back({{"name", rung.name},
                        {"rules", describe(rung.rules)},
                        {"even", !cell.favourite() && !cell.mostly_drawn() && !cell.too_unsure()},
                        {"least_is_too_much", rung.name == ladder.front().name &&
                                                  cell.favourite() == opponent(*favourite)}});
      trials.back().update(cell.results_json());
    }
    if (!trials.empty())
      handicaps.push_back({{"kind", kind}, {"visits", visits}, {"trials", trials}});
  };
  const Rules& rules = measurer.variant.rules;
  if (favourite == Side::kWhite) add("deadline", deadlines(rules, usual_longest_win(headline)));
  add("loss of pieces", fewer_pieces(rules, *favourite));
  add("gain of pieces", more_pieces(rules, opponent(*favourite)));
  return handicaps;
}

}  // namespace tablut
