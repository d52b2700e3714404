"""Matches between networks, functions and other players."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from tablut import _core
from tablut._arguments import MAX_GAMES, MAX_SEED, RulesLike, games_in, whole
from tablut._core import Game, InputError
from tablut._network import Model, judge_of, rules_for

_KIND = re.compile(r"(random|alphabeta|mcts|engine)(:|$)", re.IGNORECASE)


class Player:
    """A model with a search of its own, for a match.

    The keys are those of the command line's `mcts:`, such as `visits`, `movetime`, `tc` and
    `exploration`.
    """

    def __init__(self, model: Model = None, **keys: float | str) -> None:
        self._text = "mcts:" + ",".join(f"{key}={value}" for key, value in keys.items())
        self._judge = judge_of(model)
        self._choose: Callable[[Game], str] | None = None

    @classmethod
    def choosing(cls, function: Callable[[Game], str]) -> Self:
        """A player with no search but the function's, which is given a copy of the game."""

        def choose(game: Game) -> str:
            move: object = function(game)
            if not isinstance(move, str):
                raise TypeError(f"a player must return a move such as 'e3-b3', not {move!r:.80}")
            return move

        player = cls()
        player._choose = choose
        return player


def _player_of(given: Player | Model) -> Player:
    if isinstance(given, Player):
        return given
    if not (isinstance(given, str) and _KIND.match(given)) or Path(given, "checkpoints").is_dir():
        return Player(given)
    player = Player()
    player._text = given
    return player


class Tally(NamedTuple):
    """A player's games with one colour."""

    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, repr=False)
class Match:
    """A match, from its first player's view. The intervals are 95% ones."""

    games: int
    distinct_games: int
    score: float
    """From 0 to 1."""
    score_interval: tuple[float, float]
    elo: float
    elo_interval: tuple[float, float]
    as_white: Tally
    as_black: Tally
    reasons: dict[str, int]
    """How many games ended in each way."""
    rules: str
    models: tuple[str, str]
    seed: int

    def __repr__(self) -> str:
        low, high = self.elo_interval
        elo = f"Elo {self.elo:+.0f} ({low:+.0f} to {high:+.0f})"
        return f"<Match: {self.score:.1%} of {self.games:,} games, {elo}>"


def match(
    a: Player | Model,
    b: Player | Model = None,
    *,
    games: int = 100,
    visits: int = 100,
    rules: RulesLike | None = None,
    openings: Iterable[Game] = (),
    max_plies: int = 400,
    threads: int = 1,
    seed: int = 1,
    device: str = "auto",
) -> Match:
    """Plays pairs of games with the colours swapped, as `tablut match` does.

    Args:
        a: A Player, a model, or a player of the command line such as 'alphabeta:nodes=2000'.
        b: The same. By default, the shipped network.
        games: An even number.
        visits: For each search that has no limit of its own.
        rules: By default the openings', or else the first Network's, or else brainking.
        openings: Games to play on from, in place of the built-in openings.
        max_plies: A game is drawn so many plies after its opening.
        threads: Functions are called on the match's own threads.
        seed: Decides every random choice.
        device: 'auto', 'cpu' or 'cuda[:N]', for a Network.
    """
    first, second = _player_of(a), _player_of(b)
    if whole("games", games, 2, MAX_GAMES) % 2 != 0:
        raise InputError(f"games is {games}, but they are played in pairs")
    book = games_in(openings)
    text = _core.match(
        ((first._text, first._judge, first._choose), (second._text, second._judge, second._choose)),
        rules_for(book[0].rules if book and rules is None else rules, first._judge, second._judge),
        book,
        games,
        whole("visits", visits, 1, _core.MAX_VISITS),
        whole("max_plies", max_plies, 1, 10_000),
        whole("threads", threads, 1, _core.MAX_THREADS),
        device,
        whole("seed", seed, 0, MAX_SEED),
    )
    found = json.loads(text)
    return Match(
        games=found["games"],
        distinct_games=found["distinct_games"],
        score=found["score"],
        score_interval=tuple(found["score_interval"]),
        elo=found["elo"],
        elo_interval=tuple(found["elo_interval"]),
        as_white=Tally(**found["as_white"]),
        as_black=Tally(**found["as_black"]),
        reasons=found["reasons"],
        rules=found["rules"],
        models=tuple(found["models"]),
        seed=seed,
    )
