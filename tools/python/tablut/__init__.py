"""Tablut's rules, games, networks, search and training data.

>>> game = Game("ashton", "e3-f3 d1-d3")
>>> game.mover, len(game.legal_moves) > 0
('white', True)
>>> analyze(game, visits=200).best in game.legal_moves
True
"""

from tablut._analysis import (
    Analysis,
    MoveAnalysis,
    MoveReview,
    Proof,
    Review,
    Verdict,
    analyze,
    analyze_many,
    review,
)
from tablut._balance import Balance, Cell, balance
from tablut._core import (
    POLICY_SIZE,
    VERSION,
    Game,
    InputError,
    Positions,
    Record,
    Rules,
    Shard,
    move_index,
    move_name,
    parse_games,
    presets,
    read_games,
    write_games,
)
from tablut._match import Match, Player, Tally, match
from tablut._network import Evaluation, Evaluator, Network
from tablut._play import self_play
from tablut._reasons import Reason, reasons
from tablut._replay import Batch, Batches, Replay
from tablut._run import Run
from tablut._solve import Solution, solve

__version__ = VERSION

__all__ = [
    "POLICY_SIZE",
    "Analysis",
    "Balance",
    "Batch",
    "Batches",
    "Cell",
    "Evaluation",
    "Evaluator",
    "Game",
    "InputError",
    "Match",
    "MoveAnalysis",
    "MoveReview",
    "Network",
    "Player",
    "Positions",
    "Proof",
    "Reason",
    "Record",
    "Replay",
    "Review",
    "Rules",
    "Run",
    "Shard",
    "Solution",
    "Tally",
    "Verdict",
    "analyze",
    "analyze_many",
    "balance",
    "match",
    "move_index",
    "move_name",
    "parse_games",
    "presets",
    "read_games",
    "reasons",
    "review",
    "self_play",
    "solve",
    "write_games",
]
