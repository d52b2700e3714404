#include "mcts/puct_choice.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <functional>
#include <limits>
#include <tuple>

namespace tablut {
namespace {

constexpr float kNone = -std::numeric_limits<float>::infinity();

/// The most urgent edge so far, and the urgency of the next.
struct Best {
  std::size_t index;
  float urgency;
  float second = kNone;

  void offer(std::size_t edge, float its_urgency) {
    second = std::max(second, std::min(urgency, its_urgency));
    index = its_urgency > urgency ? edge : index;
    urgency = std::max(urgency, its_urgency);
  }
};

/// What positions are worth to a node's mover: the score, less something for each ply that a side
/// which is ahead must wait, and more for each that a side which is behind gains.
class Worth {
 public:
  Worth(const Node& node, Side root_mover, const PuctOptions& options)
      : usual_plies_(node.plies_left - 1) {
    draw_ = node.mover == root_mover ? options.draw_score : 1 - options.draw_score;
    const bool white = node.mover == Side::kWhite;
    white_ = (white ? 1.0F : 0.0F) - draw_;
    black_ = (white ? 0.0F : 1.0F) - draw_;
    const float lead = white ? node.white - node.black : node.black - node.white;
    haste_ = options.haste * lead * lead * lead * lead * lead;
  }

  [[nodiscard]] float score(const VisitStats& of) const {
    return draw_ + white_ * of.white + black_ * of.black;
  }
  [[nodiscard]] float of(const Edge& edge) const {
    constexpr float kMostPlies = 16;
    return score(edge) -
           haste_ * std::min(kMostPlies, std::max(-kMostPlies, edge.plies_left - usual_plies_));
  }

 private:
  float usual_plies_;
  float draw_;
  float white_;
  float black_;
  float haste_;
};

/// For an edge that has been tried. Leaves in flight count as losses, which steers the rest of a
/// batch elsewhere.
inline float urgency_of(const Edge& edge, const Worth& worth, float bonus) {
  const auto visits = static_cast<float>(static_cast<int>(edge.visits));
  if (edge.in_flight == 0) return worth.of(edge) + bonus / (1 + visits);
  const float all = visits + static_cast<float>(edge.in_flight);
  return worth.of(edge) * visits / all + bonus / (1 + all);
}

/// `prior_of(i)` is what an edge's prior counts for, and `is_open(i)` whether it may be chosen.
template <typename Prior, typename Open>
std::size_t choose(const Node& node, const Worth& worth, const PuctOptions& options,
                   const Prior& prior_of, const Open& is_open) {
  const std::span<const Edge> edges = node.edges();
  const float reach = options.exploration * std::sqrt(static_cast<float>(node.visits));
  // The other edges change only slowly until they are visited, so one that still beats the best of
  // them stands, for up to a sixteenth more visits.
  if (Favourite& last = node.favourite; last.uses_left > 0) {
    --last.uses_left;
    const Edge& edge = edges[last.edge];
    if (!edge.decided() && urgency_of(edge, worth, reach * prior_of(last.edge)) > last.rival)
      return last.edge;
  }

  // The untried moves share one score, which is known only once the tried ones have been seen.
  Best untried{edges.size(), node.untried.empty() ? kNone : reach * node.untried.best_prior()};
  Best tried{edges.size(), kNone};
  float tried_prior = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Edge& edge = edges[i];
    if (edge.visits > 0) tried_prior += edge.prior;
    if (edge.decided() || !is_open(i)) continue;
    if (edge.has_value() || edge.in_flight > 0) {
      tried.offer(i, urgency_of(edge, worth, reach * prior_of(i)));
    } else {
      untried.offer(i, reach * prior_of(i));
    }
  }
  untried.urgency += worth.score(node) - options.first_play_reduction * std::sqrt(tried_prior);
  node.favourite = {};
  if (tried.urgency <= untried.urgency) return untried.index;
  node.favourite = {
      .rival = std::max(tried.second, untried.urgency),
      .edge = static_cast<std::uint8_t>(tried.index),
      .uses_left = static_cast<std::uint8_t>(std::min<std::uint32_t>(node.visits / 16, 64))};
  return tried.index;
}

/// The root's edges that may not be chosen now. Each line has a turn, in which the lines before it
/// are as if they were not there.
std::bitset<kMaxMoves> passed_over(const Node& root, const PuctOptions& options) {
  std::bitset<kMaxMoves> passed;
  std::array<std::uint64_t, kMaxMoves> by_visits;
  std::size_t open = 0;
  std::uint64_t all_visits = 0;
  for (std::size_t i = 0; i < root.opened; ++i) {
    const Edge& edge = root.edges()[i];
    const std::uint64_t visits = edge.visits + edge.in_flight;
    all_visits += visits;
    passed[i] = edge.move == options.left_out;
    if (!passed[i] && !edge.decided()) by_visits[open++] = visits << 8 | i;
  }
  if (options.lines == 1 || open == 0) return passed;
  const std::size_t wanted = options.lines - std::min(options.lines - 1, winning_moves(root));
  const std::size_t line = all_visits % std::min(wanted, open);
  std::partial_sort(by_visits.begin(), by_visits.begin() + line, by_visits.begin() + open,
                    std::greater());
  for (const std::uint64_t entry : std::span(by_visits).first(line)) passed[entry & 0xff] = true;
  return passed;
}

}  // namespace

std::size_t most_urgent(const Node& node, const Node& root, const PuctOptions& options) {
  const Worth worth(node, root.mover, options);
  const std::span<const Edge> edges = node.edges();
  if (&node != &root) {
    return choose(
        node, worth, options, [&](std::size_t i) { return edges[i].prior; },
        [](std::size_t) { return true; });
  }
  // The longer the search, the less the network's first guess should keep a move from a fair test.
  constexpr float kVisitsToHalfEven = 50'000;
  const auto visits = static_cast<float>(root.visits);
  const float evenness = visits / (visits + kVisitsToHalfEven);
  const float even_part = evenness / static_cast<float>(edges.size());
  std::bitset<kMaxMoves> passed;
  if (options.left_out || options.lines > 1) {
    passed = passed_over(root, options);
    root.favourite = {};
  }
  return choose(
      node, worth, options,
      [&](std::size_t i) { return (1 - evenness) * edges[i].prior + even_part; },
      [&](std::size_t i) { return !passed[i]; });
}

std::vector<Edge> ranked_edges(const Node& node, const Node& root, const PuctOptions& options) {
  const Worth worth(node, root.mover, options);
  std::vector<Edge> edges(node.edges().begin(), node.edges().end());
  std::ranges::stable_sort(edges, std::greater(), [&](const Edge& edge) {
    return std::tuple(preference(edge.proof(), node.mover), std::uint32_t{edge.visits},
                      edge.visits > 0 ? worth.score(edge) : 0, edge.prior);
  });
  if (edges.empty() || edges.front().decided() || (&node == &root && options.lines > 1))
    return edges;
  // A move that has come good late has not had the time to gather its visits.
  constexpr std::uint32_t kFewestOfMost = 8;
  constexpr float kDoubt = 0.5F;
  const auto rivals_end = std::ranges::find_if(edges, [&](const Edge& edge) {
    return edge.decided() || edge.visits <= edges.front().visits / kFewestOfMost;
  });
  const auto best = std::ranges::max_element(edges.begin(), rivals_end, {}, [&](const Edge& edge) {
    return worth.of(edge) - kDoubt / std::sqrt(static_cast<float>(edge.visits));
  });
  if (best != rivals_end) std::rotate(edges.begin(), best, best + 1);
  return edges;
}

std::size_t winning_moves(const Node& node) {
  return std::ranges::count_if(node.edges(), [&](const Edge& edge) {
    return edge.decided() && edge.proof()->result == win_for(node.mover);
  });
}

}  // namespace tablut
