"""Forced wins."""

import json
from dataclasses import dataclass

from tablut import _core
from tablut._analysis import resources_of
from tablut._arguments import whole
from tablut._core import Game
from tablut._network import Model, judge_of


@dataclass(frozen=True, repr=False)
class Solution:
    """What the solver has proved of a position. Its names are those of the command's JSON."""

    rules: str
    model: str
    position: str
    winner: str | None
    """'white' or 'black', if a win is proved."""
    plies: int | None
    """The win takes at most so many."""
    move: str | None
    pv: list[str]
    quickest: bool
    """Whether no win is quicker."""
    min_plies: int
    """Neither side can force a win in fewer."""
    stopped: str | None
    """'time', 'nodes' or 'memory', if a limit cut the search short."""
    nodes: int
    full_width_nodes: int
    evaluations: int
    seconds: float
    book: bool
    """Always false, since Python reads no book."""
    proof: str | None
    """The text of a file for `tablut solve --check`."""

    def __repr__(self) -> str:
        if self.winner is None:
            return f"<Solution: no win proved; none takes under {self.min_plies} plies>"
        bound = "" if self.quickest else "at most "
        plies = f"{self.plies} {'ply' if self.plies == 1 else 'plies'}"
        return f"<Solution: {self.winner.title()} wins in {bound}{plies}; {self.move}>"


def solve(
    game: Game,
    model: Model = None,
    *,
    max_plies: int | None = None,
    movetime: int | None = None,
    nodes: int | None = None,
    threads: int = 1,
    device: str = "auto",
    memory: int = 2048,
) -> Solution:
    """Looks for a forced win by either side in the game's last position, as `tablut solve` does.

    Args:
        game: It gives the rules and the history too.
        model: It only orders the search, so a poor one costs time and never truth.
        max_plies: Be exact: find the quickest win, or that there is none within so many plies.
        movetime: The most milliseconds to take. With no other limit, it is 10,000.
        nodes: The most positions to search.
        threads: An Evaluator has only one.
        device: 'auto', 'cpu' or 'cuda[:N]', for a Network.
        memory: MiB for the search's tables.
    """
    text = _core.solve(
        game,
        judge_of(model),
        0 if max_plies is None else whole("max_plies", max_plies, 1, _core.MAX_PROOF_PLIES),
        0 if movetime is None else whole("movetime", movetime, 1, _core.MAX_MOVETIME),
        0 if nodes is None else whole("nodes", nodes, 1, 2**62),
        resources_of(threads, device, memory),
    )
    return Solution(**json.loads(text))
