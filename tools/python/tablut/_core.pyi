from collections.abc import Iterator, Mapping, Sequence
import os
import pathlib
from typing import Any, overload

import numpy
import numpy.typing
from numpy.typing import NDArray


class InputError(ValueError):
    """A file, key, move or argument is wrong. The message names it."""

VERSION: str = '0.3.0'

MAX_VISITS: int = 100000000

MAX_MOVETIME: int = 86400000

MAX_LINES: int = 256

MAX_PROOF_PLIES: int = 200

MAX_THREADS: int = 1024

LEAST_MEMORY: int = 16

MOST_MEMORY: int = 131072

class Rules:
    """
    A rule set, which never changes.

    `rules` is a preset's name, a description as `name` gives it, or a TOML file.
    Each keyword changes one key: `Rules("ashton", king_armed="no", max_plies=200)`.
    """

    def __init__(self, rules: Rules | str | os.PathLike = 'brainking', **changes: str | int | bool) -> None: ...

    @property
    def name(self) -> str:
        """The nearest preset's name, and what differs from it."""

    def to_toml(self) -> str:
        """Every key, as a rules file has them."""

    def to_dict(self) -> dict[str, str | int | bool]:
        """Every key with its value."""

    def __eq__(self, other: object, /) -> bool: ...

    def __hash__(self) -> int: ...

    def __reduce__(self) -> tuple: ...

    def __repr__(self) -> str: ...

    def __str__(self) -> str: ...

def presets() -> dict[str, str]:
    """The rule sets that have names, each with a sentence on who plays it."""

class Game:
    """
    A position with its history, under some rules.

    It begins at `position`, or else at the rules' start, and `moves` are played from there:
    `Game("ashton", "e3-f3 d1-d3")`.
    """

    def __init__(self, rules: Rules | str | os.PathLike = 'brainking', moves: str | Sequence[str] = '', position: str | None = None) -> None: ...

    @staticmethod
    def from_board(board: numpy.typing.NDArray[Any], mover: str, rules: Rules | str | os.PathLike = 'brainking') -> Game:
        """
        A game that begins at an array like `board`, with 'white' or 'black' to move.
        """

    @property
    def rules(self) -> Rules: ...

    @property
    def start(self) -> str:
        """The position that it began at."""

    @property
    def position(self) -> str:
        """The board in OpenTafl's notation, a space, and `w` or `b`."""

    @property
    def board(self) -> NDArray[numpy.int8]:
        """
        A new [rank, file] array, with a1 at [0, 0]: 0 empty, 1 Black, 2 guard, 3 king.
        """

    @property
    def mover(self) -> str:
        """'white' or 'black'."""

    @property
    def plies(self) -> int:
        """How many moves have been played."""

    @property
    def moves(self) -> list[str]:
        """Those that have been played."""

    @property
    def legal_moves(self) -> list[str]:
        """Empty once the game is over."""

    @property
    def over(self) -> bool: ...

    @property
    def result(self) -> str | None:
        """'white', 'draw' or 'black', or None while the game goes on."""

    @property
    def reason(self) -> str | None:
        """Why it ended, as in 'escape', or None."""

    def play(self, move: str | int) -> list[str]:
        """
        Plays a move, by its name or its index in a policy. Returns the captured squares.
        """

    def undo(self) -> str:
        """Takes back the last move, and returns it."""

    def at(self, ply: int) -> Game:
        """
        A copy of the game as it stood after so many plies. -1 is before the last move.
        """

    def copy(self) -> Game: ...

    def __eq__(self, other: object, /) -> bool: ...

    def __reduce__(self) -> tuple: ...

    def __repr__(self) -> str: ...

    def __str__(self) -> str: ...

    __hash__: None = None

class Record:
    """
    A game as a file tells it, with its tags and comments.

    Its variations are kept for writing. `Record(game, {"defenders": "Ada"})` makes one.
    """

    def __init__(self, game: Game, tags: Mapping[str, str] = {}) -> None: ...

    @property
    def game(self) -> Game:
        """The main line, as a new Game."""

    @property
    def white(self) -> str:
        """The player's name, which may be empty."""

    @property
    def black(self) -> str:
        """The player's name, which may be empty."""

    @property
    def tags(self) -> dict[str, str]:
        """By OpenTafl's names, such as 'event' and 'attackers'."""

    @property
    def comments(self) -> list[str]:
        """One for each position of the main line, from the start."""

    @property
    def result(self) -> str | None:
        """
        'white', 'draw', 'black' or None. Unlike the game's, it counts a resignation.
        """

    @property
    def reason(self) -> str | None:
        """Why it ended, as in 'escape' or 'time', or None."""

    def to_text(self, format: str = 'pgn') -> str:
        """As a file of 'moves', 'otg' or 'pgn' would hold it."""

    def __repr__(self) -> str: ...

def read_games(path: str | os.PathLike, rules: Rules | str | os.PathLike | None = None) -> list[Record]:
    """
    Reads and checks every game of a game file of any kind, or of a shard.

    `rules` replaces those that the file states. Where neither gives any, a game is refused unless its
    moves, capture marks and result leave only presets that agree on it.
    """

def parse_games(text: bytes | str, rules: Rules | str | os.PathLike | None = None) -> list[Record]:
    """The same as `read_games`, for a file's bytes or text."""

def write_games(path: str | os.PathLike, games: Sequence[Record | Game]) -> None:
    """
    Writes a new file: `.pgn`, `.otg`, or under any other name, move lists.
    """

class Positions:
    """
    Positions under one rule set, as an evaluator is given them.

    `Positions(games)` has each game's last position. Each array is made anew when it is read,
    and has the positions on its first axis.
    """

    def __init__(self, games: Sequence[Game]) -> None: ...

    def __len__(self) -> int: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def legal(self) -> NDArray[numpy.bool_]:
        """
        [N, 1458]: the moves to judge. A search leaves out some that lose at once.
        """

    def __repr__(self) -> str: ...

    @property
    def boards(self) -> NDArray[numpy.int8]:
        """[N, 9, 9], as `Game.board`."""

    @property
    def movers(self) -> NDArray[numpy.int8]:
        """[N]: 0 if White moves, and 1 if Black does."""

    @property
    def repeated(self) -> NDArray[numpy.bool_]:
        """[N]: whether the position has stood before."""

    @property
    def quiet_plies(self) -> NDArray[numpy.int32]:
        """[N]: the plies since the last capture."""

    @property
    def plies(self) -> NDArray[numpy.int32]:
        """[N]: the plies since the start."""

    @property
    def limits(self) -> NDArray[numpy.int32]:
        """[N, 2]: a table network's second input, under rules with a limit."""

    @property
    def planes(self) -> NDArray[numpy.float32]:
        """[N, 16, 9, 9]: a conv network's input, of zeros and ones."""

    @property
    def features(self) -> NDArray[numpy.int32]:
        """[N, 14, 9, 9]: a table network's input."""

    @property
    def fine_features(self) -> NDArray[numpy.int32]:
        """[N, 14, 9, 9]: that of one with fine tables."""

POLICY_SIZE: int = 1458

def move_index(move: str) -> int:
    """A move's place in a policy."""

def move_name(index: int) -> str:
    """The move at a place in a policy."""

class Network:
    @staticmethod
    def read(model: str | os.PathLike) -> Network: ...

    @staticmethod
    def from_parts(metadata: Mapping[str, str], tensors: Mapping[str, numpy.typing.NDArray[numpy.float32]]) -> Network: ...

    @staticmethod
    def untrained(rules: Rules | str | os.PathLike, family: str, sizes: dict, seed: int) -> Network: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def metadata(self) -> dict[str, str]: ...

    @property
    def parameters(self) -> int: ...

    @property
    def description(self) -> str: ...

    def tensors(self) -> dict[str, NDArray[numpy.float32]]: ...

    def logits(self, positions: Positions) -> tuple[NDArray[numpy.float32], NDArray[numpy.float32]]: ...

    def export(self, path: str | os.PathLike) -> None: ...

def analyze(games: Sequence[Game], judge: object | None, visits: int, movetime: int, lines: int, only: str | Sequence[str], avoided: str | Sequence[str], resources: tuple[int, str, int]) -> list[str]: ...

def review(game: Game, judge: object | None, visits: int, movetime: int, resources: tuple[int, str, int]) -> str: ...

def reasons(game: Game, line: str) -> str: ...

def solve(game: Game, judge: object | None, max_plies: int, movetime: int, nodes: int, resources: tuple[int, str, int]) -> str: ...

def match(entries: tuple[tuple[str, object, object], tuple[str, object, object]], rules: Rules, openings: Sequence[Game], games: int, visits: int, max_plies: int, threads: int, device: str, seed: int) -> str: ...

def balance(rules: Rules, network: Network | None, settings: dict, out: str | os.PathLike, threads: int, device: str) -> str: ...

class Shard:
    """
    Self-play games, with what their searches found.

    `Shard(path)` reads and checks a file. It is a sequence of Games, and `Replay` trains on it.
    """

    def __init__(self, path: str | os.PathLike) -> None: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def positions(self) -> int:
        """How many were searched. Each is one to train on."""

    @property
    def results(self) -> list[str]:
        """
        Each game's: 'white', 'draw' or 'black'. One that was cut off is a draw.
        """

    @property
    def reasons(self) -> list[str]:
        """Why each ended. It is 'ply-limit' or 'fort' for one that was cut off."""

    def save(self, path: str | os.PathLike) -> None:
        """Writes a new file. In a run's `shards/`, it is trained on."""

    def __len__(self) -> int: ...

    @overload
    def __getitem__(self, arg: int, /) -> Game: ...

    @overload
    def __getitem__(self, arg: slice, /) -> Shard: ...

    def __iter__(self) -> Iterator[Game]: ...

    def __repr__(self) -> str: ...

def self_play(judge: object | None, rules: Rules, games: int, batch: int, device: str, seed: int, settings: dict) -> Shard: ...

class Window:
    def __init__(self, rules: Rules, outcome_weight: float, newest: int) -> None: ...

    @property
    def rules(self) -> Rules: ...

    def __len__(self) -> int: ...

    def add(self, shard: Shard) -> None: ...

    def draw(self, count: int, seed: int, index: int, augment: bool) -> tuple[Positions, NDArray[numpy.float32], NDArray[numpy.float32]]: ...

class RunDirectory:
    def __init__(self, path: str | os.PathLike) -> None: ...

    def config(self) -> str: ...

    def checkpoint_steps(self) -> list[int]: ...

    def checkpoint(self, steps: int) -> pathlib.Path: ...

    def shards(self) -> list[pathlib.Path]: ...

    def metrics(self) -> dict[str, list[float]]: ...

    def ratings(self) -> dict[str, list[float]]: ...
