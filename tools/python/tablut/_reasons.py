"""What a move does, in words."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from tablut import _core
from tablut._arguments import games_in
from tablut._core import Game


@dataclass(frozen=True)
class Reason:
    """One thing that a move does."""

    kind: str
    """'does', 'threatens', 'stops' or 'allows'."""
    text: str
    line: list[str]
    """The moves that show it."""
    follows: bool
    """Whether they can be played after the move, as they stand."""


def reasons(game: Game, line: str | Sequence[str]) -> list[Reason]:
    """Says what a move does, as `tablut analyze` does. It needs no network.

    Args:
        game: Where the move is to be played.
        line: The move, which may go on with best play, as a `pv` does.
    """
    (game,) = games_in([game])
    moves = line if isinstance(line, str) else " ".join(line)
    return [Reason(**one) for one in json.loads(_core.reasons(game, moves))]
