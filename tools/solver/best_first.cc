#include "tools/solver/best_first.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "core/tactics.h"
#include "tools/solver/threats.h"

namespace tablut {
namespace {

// A cost is the logarithm of a proof number: of the work that a proof is guessed to need. Costs
// add up along a line, since each open reply may need as much work as the one in hand.
constexpr float kHopeless = std::numeric_limits<float>::infinity();
constexpr float kMoveCost = 0.3F;
constexpr float kPriorWeight = 1.5F;
/// Less than 1, since most replies are answered by the plan of another.
constexpr float kReplyWeight = 0.7F;
constexpr float kDoubtWeight = 5;
/// For a move that threatens nothing, until its replies have been counted.
constexpr float kQuietCost = 1.5F;

/// The share of the prior that is spread evenly, so that no move is put off for ever.
constexpr float kEvenShare = 0.03F;
constexpr std::size_t kMostHints = 3;
/// How far threats are followed before the network is asked for a move.
constexpr int kThreatPlies = 9;

}  // namespace

struct BestFirst::Edge {
  std::unique_ptr<Node> node;  ///< Null until it is opened.
  float surprise;              ///< Minus the logarithm of the move's prior.
  Move move;
  bool threatens = false;
};

struct BestFirst::Node {
  /// The attacker's moves, or the replies that are still open, with the one in hand last.
  std::vector<Edge> edges;
  std::vector<Branch> answers;
  std::vector<StepId> hints;  ///< The latest first.
  float doubt = 0;            ///< What the network's value adds to the cost of an unopened edge.
  float cost = kHopeless;
  std::size_t bytes = 0;

  [[nodiscard]] float cost_of_attack(const Edge& edge) const {
    const float guess = doubt + (edge.threatens ? 0 : kQuietCost);
    return kMoveCost + kPriorWeight * edge.surprise + (edge.node ? edge.node->cost : guess);
  }
  Edge& best_attack() {
    return *std::ranges::min_element(edges, {}, [&](const Edge& e) { return cost_of_attack(e); });
  }
  [[nodiscard]] float cost_of_defence() const {
    return kReplyWeight * std::log(static_cast<float>(edges.size())) +
           (edges.back().node ? edges.back().node->cost : doubt);
  }
};

BestFirst::BestFirst(Game& game, int plies, DepthFirst& leaves, Plans& plans, Evaluator& evaluator,
                     Budget& budget)
    : game_(game),
      plies_(plies),
      first_ply_(game.plies()),
      leaves_(leaves),
      plans_(plans),
      evaluator_(evaluator),
      budget_(budget) {}

BestFirst::~BestFirst() { discard(root_); }

Found BestFirst::advance() { return visit(root_, plies_, {}); }

bool BestFirst::exhausted() const { return root_ && root_->cost == kHopeless; }

Found BestFirst::visit(std::unique_ptr<Node>& node, int plies, std::span<const StepId> hints) {
  const bool attacking = game_.mover() == leaves_.attacker();
  Found found = game_.over() ? leaves_.quick_win(plies) : plans_.find(game_.position(), plies);
  if (!found && node) {
    found = attacking ? press_attack(*node, plies) : press_defence(*node, plies);
  } else if (!found) {
    constexpr std::size_t kBytesPerNode = 2 * sizeof(Node);
    budget_.claim(kBytesPerNode);
    node = std::make_unique<Node>();
    node->bytes = kBytesPerNode;
    if (is_dead_end(plies)) return std::nullopt;
    found = attacking ? open_attack(*node, plies, hints) : open_defence(*node, plies);
  }
  if (found) discard(node);
  return found;
}

Found BestFirst::open_attack(Node& node, int plies, std::span<const StepId> hints) {
  const Found forcing = leaves_.win(std::min(plies, kThreatPlies), Breadth::kThreats);
  if (forcing) return forcing;
  for (const StepId hint : hints) {
    if (const Found found = leaves_.imitate(hint, plies)) return found;
  }
  const MoveList moves = moves_that_mind_the_king(game_);
  if (moves.empty()) return std::nullopt;
  add_edges(node, moves);
  for (const Move threat : threats(game_.variant(), game_.position())) {
    const auto edge = std::ranges::find(node.edges, threat, &Edge::move);
    if (edge != node.edges.end()) edge->threatens = true;
  }
  node.cost = node.cost_of_attack(node.best_attack());
  return std::nullopt;
}

Found BestFirst::open_defence(Node& node, int plies) {
  if (king_decides(game_.variant(), game_.position())) return std::nullopt;
  MoveList open;
  std::vector<Branch> answers;
  for (const Move reply : moves_that_mind_the_king(game_)) {
    const bool holds = leaves_.after(reply, [&] {
      if (const Found quick = leaves_.quick_win(plies - 1)) {
        answers.push_back({reply, *quick});
        return false;
      }
      open.push_back(reply);
      return is_dead_end(plies - 1);
    });
    if (holds) return std::nullopt;
  }
  if (open.empty()) return leaves_.conclude(std::move(answers));
  node.answers = std::move(answers);
  add_edges(node, open);
  std::ranges::stable_sort(node.edges, std::greater(), &Edge::surprise);
  node.cost = node.cost_of_defence();
  return std::nullopt;
}

Found BestFirst::press_attack(Node& node, int plies) {
  Edge& edge = node.best_attack();
  const Found rest = leaves_.after(edge.move, [&] { return visit(edge.node, plies - 1, {}); });
  if (rest) return plans_.settle(game_.position(), plans_.attack(edge.move, *rest));
  node.cost = node.cost_of_attack(node.best_attack());
  return std::nullopt;
}

Found BestFirst::press_defence(Node& node, int plies) {
  Edge& edge = node.edges.back();
  const Found answer =
      leaves_.after(edge.move, [&] { return visit(edge.node, plies - 1, node.hints); });
  if (answer) {
    node.answers.push_back({edge.move, *answer});
    node.edges.pop_back();
    if (node.edges.empty()) return leaves_.conclude(std::move(node.answers));
    std::erase(node.hints, *answer);
    node.hints.insert(node.hints.begin(), *answer);
    if (node.hints.size() > kMostHints) node.hints.pop_back();
  }
  node.cost = node.cost_of_defence();
  return std::nullopt;
}

void BestFirst::add_edges(Node& node, const MoveList& moves) {
  const std::size_t bytes = moves.size() * sizeof(Edge) + node.answers.capacity() * sizeof(Branch);
  budget_.claim(bytes);
  node.bytes += bytes;
  budget_.count_evaluation();
  Query query;
  query.ask(game_, moves);
  evaluator_.evaluate(std::array{&query});

  const float chance =
      leaves_.attacker() == Side::kWhite ? query.chances.white : query.chances.black;
  node.doubt = -kDoubtWeight * std::log(std::max(chance, 0.01F));

  const auto logits = std::span(query.logits).first(moves.size());
  const float top = std::ranges::max(logits);
  float total = 0;
  for (const float logit : logits) total += std::exp(logit - top);
  const float even = 1 / static_cast<float>(moves.size());
  node.edges.reserve(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const float prior = std::lerp(std::exp(logits[i] - top) / total, even, kEvenShare);
    node.edges.push_back({nullptr, -std::log(prior), moves[i]});
  }
}

bool BestFirst::is_dead_end(int plies) const {
  // What is won within a ply has been seen by now, or is left to the full-width search.
  if (game_.over() || plies < 2) return true;
  if (leaves_.repetition_wins() || !game_.repeated()) return false;
  // To come back to a position of this line is to have made no progress.
  for (int ply = game_.plies() - 4; ply >= first_ply_; ply -= 2) {
    if (game_.position_at(ply) == game_.position()) return true;
  }
  return false;
}

void BestFirst::discard(std::unique_ptr<Node>& node) {
  if (!node) return;
  for (Edge& edge : node->edges) discard(edge.node);
  budget_.release(node->bytes);
  node.reset();
}

}  // namespace tablut
