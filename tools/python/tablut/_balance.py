"""Black against White."""

import dataclasses
import json
import os
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from tablut import _core
from tablut._arguments import PathLike, RulesLike, whole
from tablut._network import Network, judge_of, rules_for


@dataclass(frozen=True)
class Cell:
    """Games of a network against itself, at one strength."""

    visits: int
    games: int
    distinct_games: int
    white: int
    draw: int
    black: int
    white_score: float
    """From 0 to 1."""
    interval: tuple[float, float]
    """The 95% interval of that score."""


@dataclass(frozen=True, repr=False)
class Balance:
    """How the sides fare under one rule set."""

    rules: str
    cells: list[Cell]
    """One for each number of visits, weakest first."""
    report: dict[str, Any]
    """All of the command's JSON, with the search odds and the games of `alphabeta`."""

    def __repr__(self) -> str:
        cell = self.cells[-1]
        low, high = cell.interval
        score = f"White scores {cell.white_score:.0%} ({low:.0%} to {high:.0%})"
        return f"<Balance of {self.rules}: {score} at {cell.visits:,} visits>"


def _cell_in(entry: dict[str, Any]) -> Cell:
    known = {field.name: entry[field.name] for field in dataclasses.fields(Cell)}
    known["interval"] = tuple(known["interval"])
    return Cell(**known)


def balance(
    rules: RulesLike | None = None,
    model: Network | PathLike | None = None,
    *,
    games: int = 200,
    visits: int | Sequence[int] = (16, 64, 256),
    out: PathLike | None = None,
    threads: int = 1,
    device: str = "auto",
    **settings: float | str,
) -> Balance:
    """Has a network play itself from the rules' start, as `tablut balance` does.

    Args:
        rules: By default the Network's, or else brainking.
        model: A Network, its path or name. By default, the shipped network.
        games: In each cell.
        visits: The strengths to play at.
        out: A folder to keep the games and the report in. The same call then resumes.
        threads: Cores to use.
        device: 'auto', 'cpu' or 'cuda[:N]'.
        settings: A study's other keys of `measure`, such as `seed` or `nodes="none"`.
    """
    judge = judge_of(model)
    if not isinstance(judge, _core.Network | None):
        raise TypeError("balance needs a Network, a path or a name, not a function")
    chosen = rules_for(rules, judge)
    levels = visits if isinstance(visits, Sequence) else [visits]
    settings |= {"games": games, "visits": ",".join(map(str, levels))}
    with tempfile.TemporaryDirectory() if out is None else nullcontext(os.fspath(out)) as folder:
        cores = whole("threads", threads, 1, _core.MAX_THREADS)
        report = json.loads(_core.balance(chosen, judge, settings, folder, cores, device))
    cells = [_cell_in(cell) for cell in report["cells"] if cell["purpose"] == "strength"]
    return Balance(chosen.name, cells, report)
