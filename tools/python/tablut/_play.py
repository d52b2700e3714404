"""Many games at once, whose searches share their batches."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from tablut import _core
from tablut._arguments import MAX_SEED, RulesLike, whole
from tablut._core import InputError, Shard
from tablut._network import Model, judge_of, rules_for

_MAX_GAMES = 1_000_000


def self_play(
    model: Model = None,
    *,
    games: int = 100,
    rules: RulesLike | None = None,
    batch: int = 64,
    seed: int = 1,
    device: str = "auto",
    **settings: float,
) -> Shard:
    """Plays training games with Gumbel search, on the calling thread.

    Args:
        model: A Network, its path or name, or an Evaluator. By default, the shipped network.
        games: Each is played out.
        rules: By default the Network's, or else brainking.
        batch: The most positions that searches ask about at once. Twice as many games are in play.
            Choosing a game's start asks about up to 32.
        seed: Decides every random choice.
        device: 'auto', 'cpu' or 'cuda[:N]', for a Network.
        settings: `max_plies`, and a training config's keys of `search` and `starts`, such as
            `simulations`. The defaults are a run's for the network's family, and for an Evaluator
            those of `conv`.
    """
    judge = judge_of(model)
    return _core.self_play(
        judge,
        rules_for(rules, judge),
        whole("games", games, 1, _MAX_GAMES),
        whole("batch", batch, 1, 8192),
        device,
        whole("seed", seed, 0, MAX_SEED),
        settings,
    )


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
    a: Model,
    b: Model = None,
    *,
    games: int = 100,
    visits: int = 100,
    rules: RulesLike | None = None,
    threads: int = 1,
    seed: int = 1,
    device: str = "auto",
) -> Match:
    """Plays pairs of games with the colours swapped, as `tablut match` does.

    Both sides search with `visits` a move. The rules are by default the first Network's, or else
    brainking. Evaluators are called on the match's own threads.
    """
    first, second = judge_of(a), judge_of(b)
    if whole("games", games, 2, _MAX_GAMES) % 2 != 0:
        raise InputError(f"games is {games}, but they are played in pairs")
    text = _core.match(
        first,
        second,
        rules_for(rules, first, second),
        games,
        whole("visits", visits, 1, _core.MAX_VISITS),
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
