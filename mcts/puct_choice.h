#pragma once

#include <cstddef>
#include <vector>

#include "mcts/node.h"
#include "mcts/puct_options.h"

// Which move PUCT visits next, and which it thinks best.
namespace tablut {

/// As Tree::Selector, for a node of the tree that has `root`.
std::size_t most_urgent(const Node& node, const Node& root, const PuctOptions& options);

/// A node's edges, best first: by proof, and then by visits. But among those that have been well
/// searched, the one whose worth is surest to be high comes first.
std::vector<Edge> ranked_edges(const Node& node, const Node& root, const PuctOptions& options);

/// Of a node's edges, those that are proven to win.
std::size_t winning_moves(const Node& node);

}  // namespace tablut
