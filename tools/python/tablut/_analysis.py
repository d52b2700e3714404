"""Searches of positions and of whole games. Their answers have the names of the commands' JSON."""

import dataclasses
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from tablut import _core
from tablut._arguments import Floats, games_in, whole
from tablut._core import Game
from tablut._network import Model, judge_of


@dataclass(frozen=True)
class Proof:
    """The result with best play."""

    winner: str
    """'white', 'black' or 'draw'."""
    plies: int
    exact: bool
    """If not, `plies` is only a bound."""


@dataclass(frozen=True)
class Verdict:
    """How likely each result is, from 0 to 1. It is by colour, whoever moves."""

    white: float
    draw: float
    black: float
    proven: Proof | None
    plies_left: float | None = dataclasses.field(default=None, kw_only=True)
    """With no proof, about how long the network expects the game to go on."""

    @property
    def chances(self) -> Floats:
        """White, draw and Black, as an array."""
        return np.array([self.white, self.draw, self.black], dtype=np.float32)

    def _in_words(self) -> str:
        if self.proven is None or self.proven.winner == "draw":
            return f"White {self.white:.1%}, draw {self.draw:.1%}, Black {self.black:.1%}"
        bound = "" if self.proven.exact else "at most "
        plies = f"{self.proven.plies} {'ply' if self.proven.plies == 1 else 'plies'}"
        return f"{self.proven.winner.title()} wins in {bound}{plies}"

    @classmethod
    def _read(cls, entry: dict[str, Any], **parts: Any) -> Self:
        known = {field.name: entry[field.name] for field in dataclasses.fields(cls)}
        known["proven"] = entry["proven"] and Proof(**entry["proven"])
        return cls(**known | parts)


@dataclass(frozen=True, repr=False)
class MoveAnalysis(Verdict):
    """What a search makes of one move."""

    move: str
    visits: int
    prior: float
    pv: list[str]
    """Best play, beginning with the move."""
    twins: list[str]
    """Its mirror images, which `prior` includes."""

    def _plies(self) -> str:
        if self.plies_left is not None:
            return f"~{self.plies_left:.0f}"
        return str(self.proven.plies) if self.proven and self.proven.winner != "draw" else ""

    def __repr__(self) -> str:
        return f"<MoveAnalysis of {self.move}: {self._in_words()}; {self.visits:,} visits>"


@dataclass(frozen=True, repr=False)
class Analysis(Verdict):
    """What a search makes of a position. It prints as a table of the best moves."""

    rules: str
    model: str
    """The network's path, or the name of a shipped one."""
    position: str
    visits: int
    stopped: str | None
    """'visits', 'time' or 'proof'."""
    escapes: list[str]
    """The moves by which the king would escape if White were to move now."""
    moves: list[MoveAnalysis]
    """Best first. It is empty only if the game is over."""
    fort: str | None = None
    """Who has a fort that can never be broken: 'white', 'black' or 'both'."""

    @property
    def best(self) -> str | None:
        """The move to play."""
        return self.moves[0].move if self.moves else None

    def __repr__(self) -> str:
        return f"<Analysis: {self._in_words()}; best {self.best}; {self.visits:,} visits>"

    def __str__(self) -> str:
        rows = (
            f"{one.move} {one.visits:8} {one.prior:7.1%} {one.white:7.1%} {one.draw:7.1%} "
            f"{one.black:7.1%} {one._plies():>6}  {' '.join(one.pv[:10])}"
            for one in self.moves[:5]
        )
        heading = "move    visits   prior   White    draw   Black  plies  line"
        verdict = f"{self._in_words()} after {self.visits:,} visits"
        return "\n".join(
            [verdict, heading, *rows, f"Rules: {self.rules}", f"Network: {self.model}"]
        )


@dataclass(frozen=True, repr=False)
class MoveReview(Verdict):
    """A move of a game. Its chances are those after it."""

    ply: int
    """1 for the game's first move."""
    side: str
    move: str
    pv: list[str]
    best: str
    best_pv: list[str]
    before: Verdict
    """What the best move was worth."""
    loss: float
    """The score that the mover gave away, from 0 to 1."""
    fault: str | None
    """'inaccuracy', 'mistake' or 'blunder'."""

    def __repr__(self) -> str:
        fault = f"{self.fault}, best {self.best}; " if self.fault else ""
        return f"<MoveReview of ply {self.ply}, {self.move}: {fault}{self._in_words()}>"


@dataclass(frozen=True, repr=False)
class Review:
    """Every move of a game, judged with hindsight."""

    moves: list[MoveReview]
    turning_point: int | None
    """The ply at which the game was lost."""
    summary: dict[str, dict[str, Any]]
    """For 'white' and 'black': `average_loss`, `inaccuracies`, `mistakes`, `blunders`, `worst`."""
    rules: str
    model: str
    """The network's path, or the name of a shipped one."""

    @property
    def mistakes(self) -> list[MoveReview]:
        """The moves that have a fault."""
        return [move for move in self.moves if move.fault]

    @property
    def chances(self) -> Floats:
        """[plies, 3]: White, draw and Black after each move."""
        return np.array([move.chances for move in self.moves], dtype=np.float32).reshape(-1, 3)

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} plies: {len(self.mistakes)} with a fault>"


def _limit(name: str, value: int | None, most: int) -> int:
    return 0 if value is None else whole(name, value, 1, most)


def _effort(visits: int | None, movetime: int | None) -> tuple[int, int]:
    return (
        _limit("visits", visits, _core.MAX_VISITS),
        _limit("movetime", movetime, _core.MAX_MOVETIME),
    )


def resources_of(threads: int, device: str, memory: int) -> tuple[int, str, int]:
    return (
        whole("threads", threads, 1, _core.MAX_THREADS),
        device,
        whole("memory", memory, _core.LEAST_MEMORY, _core.MOST_MEMORY),
    )


def _analysis_in(text: str) -> Analysis:
    answer = json.loads(text)
    return Analysis._read(answer, moves=[MoveAnalysis._read(move) for move in answer["moves"]])


def analyze(
    game: Game,
    model: Model = None,
    *,
    visits: int | None = None,
    movetime: int | None = None,
    lines: int | None = None,
    only_moves: str | Sequence[str] = "",
    avoid_moves: str | Sequence[str] = "",
    threads: int = 1,
    device: str = "auto",
    memory: int = 2048,
) -> Analysis:
    """Searches the game's last position, as `tablut analyze` does.

    Args:
        game: It gives the rules too.
        model: A Network, its path or name, or an Evaluator. By default, the shipped network.
        visits: The most to make. With no `movetime` either, it is 800.
        movetime: The most milliseconds to take.
        lines: List so many moves, and share the visits evenly among them.
        only_moves: Search no moves but these.
        avoid_moves: Do not search these, or their mirror images.
        threads: Those that evaluate a Network. They also set a batch's size, from 16 to 64.
        device: 'auto', 'cpu' or 'cuda[:N]', for a Network.
        memory: The most MiB that the search takes.
    """
    (answer,) = _core.analyze(
        games_in([game]),
        judge_of(model),
        *_effort(visits, movetime),
        _limit("lines", lines, _core.MAX_LINES),
        only_moves,
        avoid_moves,
        resources_of(threads, device, memory),
    )
    return _analysis_in(answer)


def analyze_many(
    games: Iterable[Game],
    model: Model = None,
    *,
    visits: int | None = None,
    movetime: int | None = None,
    lines: int | None = None,
    threads: int = 1,
    device: str = "auto",
    memory: int = 2048,
) -> list[Analysis]:
    """The same as `analyze`, for games of one rule set. Eight searches share each batch."""
    listed = games_in(games)
    if not listed:
        return []
    answers = _core.analyze(
        listed,
        judge_of(model),
        *_effort(visits, movetime),
        _limit("lines", lines, _core.MAX_LINES),
        "",
        "",
        resources_of(threads, device, memory),
    )
    return [_analysis_in(answer) for answer in answers]


def review(
    game: Game,
    model: Model = None,
    *,
    visits: int | None = None,
    movetime: int | None = None,
    threads: int = 1,
    device: str = "auto",
    memory: int = 2048,
) -> Review:
    """Judges every move, as `tablut review` does.

    The arguments are those of `analyze`, but each position gets 1,600 visits by default.
    """
    (game,) = games_in([game])
    resources = resources_of(threads, device, memory)
    answer = json.loads(_core.review(game, judge_of(model), *_effort(visits, movetime), resources))
    moves = [MoveReview._read(one, before=Verdict._read(one["before"])) for one in answer["moves"]]
    return Review(
        moves, answer["turning_point"], answer["summary"], answer["rules"], answer["model"]
    )
