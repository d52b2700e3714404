#include "tests/support/games.h"

#include <algorithm>
#include <list>

#include "core/base/text.h"
#include "core/game_text.h"
#include "core/mixture.h"
#include "core/notation.h"

namespace tablut {

const Variant& variant(std::string_view preset, const std::vector<std::string>& changes) {
  static std::list<Variant> made;
  Rules rules = load_rules(std::string(preset));
  for (const std::string& change : changes) settings_of(rules).assign(change);
  const auto found = std::ranges::find(made, rules, &Variant::rules);
  return found != made.end() ? *found : made.emplace_back(rules);
}

Rules random_rules(Random& random) {
  Rules rules = random_options(random);
  // Limits so short that a test's games reach them.
  if (rules.max_plies > 0) rules.max_plies = 25;
  if (rules.max_quiet_plies > 0) rules.max_quiet_plies = 12;
  return rules;
}

Game random_game(const Variant& variant, Random& random) {
  const auto any_square = [&] { return static_cast<Square>(random_index(random, kSquareCount)); };
  while (with_probability(random, 0.8)) {
    Position position;
    position.king = with_probability(random, 0.3) ? kCentre : any_square();
    position.mover = with_probability(random, 0.5) ? Side::kWhite : Side::kBlack;
    const Bitboard near = neighbours(Bitboard::of(position.king));
    Bitboard ground = with_probability(random, 0.5) ? near | neighbours(near) : Bitboard::all();
    if (variant.rules().shieldwall || variant.rules().exit_fort) {
      position.king = square_at(1 + random_index(random, 4), random_index(random, 2));
      ground = squares_where([](int file, int rank) { return file < 6 && rank < 3; });
    }
    const auto scatter = [&](Bitboard& soldiers, std::size_t count, Bitboard where) {
      for (int tries = 0; count > 0 && tries < 100; ++tries) {
        const Bitboard square = Bitboard::of(any_square()) & where & variant.soldier_stops();
        if ((square - position.occupied()).none()) continue;
        soldiers |= square;
        --count;
      }
    };
    scatter(position.guards, random_index(random, 1 + random_index(random, 9)), ground);
    scatter(position.black, random_index(random, 9), ground);
    scatter(position.black, random_index(random, 9), Bitboard::all());
    if (Game game(variant, position); !game.over()) return game;
  }
  return Game(variant);
}

Move restless_move(const Game& game, Random& random) {
  if (game.plies() >= 2 && with_probability(random, 0.4)) {
    const Move last = game.move_at(game.plies() - 2);
    const Move back(last.to(), last.from());
    if (game.allows(back)) return back;
  }
  return random_element(random, game.legal_moves());
}

void for_random_positions(int games, const std::function<void(Game&)>& visit) {
  for (int seed = 0; seed < games; ++seed) {
    Random random(seed);
    const Variant variant(random_rules(random));
    Game game = random_game(variant, random);
    for (; !game.over() && game.plies() < 30; game.play(restless_move(game, random))) visit(game);
  }
}

Move move(std::string_view text) { return parse_move(text).value(); }

Game game_from(const Variant& variant, Side mover, std::string_view ranks) {
  Position position;
  position.mover = mover;
  for (const std::string_view line : split(ranks, "\n")) {
    const std::vector<std::string_view> cells = split(line);
    for (std::size_t i = 1; i < cells.size(); ++i) {
      const Square square = square_at(static_cast<int>(i) - 1, cells[0][0] - '1');
      if (cells[i] == "b") position.black |= Bitboard::of(square);
      if (cells[i] == "w") position.guards |= Bitboard::of(square);
      if (cells[i] == "K") position.king = square;
    }
  }
  return {variant, position};
}

Game game_from(const Variant& variant, std::string_view position, std::string_view moves) {
  Game game(variant, parse_position(position, variant.rules().first));
  play_move_list(game, moves);
  return game;
}

std::vector<std::string> square_names(Bitboard squares) {
  std::vector<std::string> names;
  for (const Square square : squares) names.push_back(square_name(square));
  return names;
}

std::filesystem::path data_file(std::string_view name) {
  return std::filesystem::path(TABLUT_TEST_DATA) / name;
}

std::vector<std::vector<std::string>> read_table(std::string_view name) {
  const std::string text = read_text_file(data_file(name), 1 << 20);
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view line : lines_of(text)) {
    std::vector<std::string>& fields = rows.emplace_back(1);
    for (const char letter : line) letter == '\t' ? fields.emplace_back() : fields.back() += letter;
  }
  rows.erase(rows.begin());
  return rows;
}

std::ostream& operator<<(std::ostream& out, Move move) { return out << to_string(move); }

std::ostream& operator<<(std::ostream& out, const Position& position) {
  return out << to_string(position);
}

std::ostream& operator<<(std::ostream& out, Outcome outcome) {
  return out << name_of(outcome.result) << " by " << name_of(outcome.reason);
}

}  // namespace tablut
