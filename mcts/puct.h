#pragma once

// PUCT, the search for play and analysis, from the inside out.
#include "mcts/puct_driver.h"
#include "mcts/puct_player.h"
#include "mcts/puct_search.h"
