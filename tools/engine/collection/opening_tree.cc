#include "tools/engine/collection/opening_tree.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/error.h"
#include "core/game_json.h"
#include "core/notation.h"
#include "core/position_key.h"
#include "core/symmetry.h"
#include "tools/analysis/analysis_json.h"

namespace tablut {
namespace {

constexpr std::size_t kMostTreeMoves = 10'000;

/// A node that is to be filled.
struct Question {
  Position position;
  OpeningNode* node;
  const BareGame* last_counted = nullptr;
};

Move carried_back(Symmetry symmetry, Move move) {
  for (const Symmetry inverse : Symmetry::all()) {
    // No symmetry but the identity leaves b1 in place.
    if (inverse(symmetry(Square{1})) == 1) return inverse(move);
  }
  return move;
}

void count(Question& question, Move move, const BareGame& game) {
  if (std::exchange(question.last_counted, &game) == &game) return;
  std::vector<OpeningMove>& moves = question.node->moves;
  auto entry = std::ranges::find_if(moves, [&](const OpeningMove& one) {
    return one.move == move || std::ranges::find(one.twins, move) != one.twins.end();
  });
  if (entry == moves.end()) {
    std::vector<Move> images;
    for (const Symmetry symmetry : symmetries_of(question.position))
      images.push_back(symmetry(move));
    std::ranges::sort(images, {}, [](Move image) { return to_string(image); });
    images.erase(std::ranges::unique(images).begin(), images.end());
    entry = moves.insert(entry, {images.front(), {images.begin() + 1, images.end()}, {}, {}, {}});
  }
  entry->counts.add(game);
  question.node->counts.add(game);
}

/// One pass over the games answers all the questions.
void answer(std::vector<Question>& questions, const Variant& variant,
            std::span<const std::vector<BareGame>* const> sets) {
  std::unordered_multimap<PositionKey, std::pair<Question*, Symmetry>, PositionKey::Hash> images;
  int fewest_pieces = kSquareCount;
  for (Question& question : questions) {
    fewest_pieces = std::min(fewest_pieces, question.position.occupied().count());
    for (const Symmetry symmetry : Symmetry::all())
      images.emplace(PositionKey::of(symmetry(question.position)), std::pair(&question, symmetry));
  }
  for (const std::vector<BareGame>* games : sets) {
    for (const BareGame& game : *games) {
      if (game.is_control) continue;
      Position position = game.start;
      for (int ply = 0;
           ply < std::ssize(game.moves) && position.occupied().count() >= fewest_pieces; ++ply) {
        auto [image, end] = images.equal_range(PositionKey::of(position));
        for (; image != end && ply >= game.random_plies; ++image)
          count(*image->second.first, carried_back(image->second.second, game.moves[ply]), game);
        apply_move(variant, position, game.moves[ply]);
      }
    }
  }
}

void keep_most_played(std::vector<OpeningMove>& moves, const TreeShape& shape) {
  std::erase_if(moves,
                [&](const OpeningMove& move) { return move.counts.games < shape.least_games; });
  std::ranges::sort(moves, {}, [](const OpeningMove& move) {
    return std::pair(-move.counts.games, to_string(move.move));
  });
  while (moves.size() > shape.width) moves.pop_back();
}

Json counts_json(const GameCounts& counts) {
  const std::optional<double> score = counts.white_score();
  return {{"games", counts.games},         {"white", counts.results[0]},
          {"draw", counts.results[1]},     {"black", counts.results[2]},
          {"ply_limit", counts.ply_limit}, {"white_score", score ? Json(*score) : Json()}};
}

}  // namespace

void GameCounts::add(const BareGame& game) {
  ++games;
  if (game.result) ++results[static_cast<std::size_t>(*game.result)];
  if (game.cut_off) ++ply_limit;
}

std::optional<double> GameCounts::white_score() const {
  const auto [white, draw, black] = results;
  if (white + draw + black == 0) return std::nullopt;
  return (white + draw / 2.0) / (white + draw + black);
}

OpeningNode opening_tree(const Game& game, std::span<const std::vector<BareGame>* const> games,
                         const TreeShape& shape) {
  OpeningNode root;
  std::vector<Question> questions{{game.position(), &root}};
  std::size_t size = 0;
  for (int depth = 0; depth < shape.depth && !questions.empty(); ++depth) {
    answer(questions, game.variant(), games);
    std::vector<Question> deeper;
    for (const Question& question : questions) {
      keep_most_played(question.node->moves, shape);
      for (OpeningMove& move : question.node->moves) {
        deeper.push_back({question.position, &move.next});
        apply_move(game.variant(), deeper.back().position, move.move);
      }
    }
    size += deeper.size();
    if (size > kMostTreeMoves)
      throw InputError("the tree is larger than the limit of {} moves", kMostTreeMoves);
    questions = std::move(deeper);
  }
  return root;
}

void ask_for_verdicts(Engine& engine, const Game& game, OpeningNode& tree, const Effort& effort,
                      const Engine::KeepGoing& keep_going) {
  // A repetition can end this line, or forbid a move, where it did not in the games that were
  // counted.
  if (game.over()) return;
  for (OpeningMove& move : tree.moves) {
    if (!game.allows(move.move)) continue;
    Game after = game;
    after.play(move.move);
    ask_for_verdicts(engine, after, move.next, effort, keep_going);
    engine.add({.game = std::move(after),
                .effort = effort,
                .watcher = {.keep_going = keep_going, .most_moves = 1},
                .done = [&move](const std::optional<Analysis>& analysis) {
                  if (analysis && analysis->stopped != Stop::kCancelled)
                    move.verdict = analysis->one_ply_earlier();
                }});
  }
}

Json opening_tree_json(const OpeningNode& tree) {
  Json json = counts_json(tree.counts);
  json["moves"] = Json::array();
  for (const OpeningMove& move : tree.moves) {
    Json entry = {{"move", to_string(move.move)}, {"twins", move_names(move.twins)}};
    entry.update(counts_json(move.counts));
    entry["verdict"] = move.verdict ? verdict_json(*move.verdict) : Json();
    entry["next"] = move.next.counts.games > 0 ? opening_tree_json(move.next) : Json();
    json["moves"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace tablut
