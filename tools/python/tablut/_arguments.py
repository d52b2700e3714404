"""What the package's functions take, and how they say that it is wrong."""

import inspect
import operator
import os
import warnings
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tablut._core import Game, InputError, Rules

PathLike: TypeAlias = str | os.PathLike[str]
RulesLike: TypeAlias = Rules | PathLike
Floats: TypeAlias = NDArray[np.float32]

MAX_GAMES = 1_000_000
MAX_SEED = 2**63 - 1


def whole(name: str, value: int, least: int, most: int) -> int:
    """Returns `value` as an int, or refuses it."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise InputError(f"{name} is {number:,}, not from {least:,} to {most:,}")
    return number


def games_in(games: Iterable[Game]) -> list[Game]:
    """Returns a list of them, or refuses whatever else is among them."""
    if isinstance(games, Game | str):
        raise TypeError(f"expected a list of games, not {games!r:.80}")
    listed = list(games)
    for game in listed:
        if not isinstance(game, Game):
            raise TypeError(f"expected a tablut.Game, not {game!r:.80}")
    return listed


def floats(array: Any) -> Floats:
    """Takes whatever NumPy does, and a PyTorch tensor of any type on any device."""
    if hasattr(array, "detach"):
        array = array.detach().float().cpu().numpy()
    return np.ascontiguousarray(array, dtype=np.float32)


def warn(line: str) -> None:
    """Gives the C++'s warnings, at the first line that is outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(line, stacklevel=level)
