"""The toolkit's networks, and functions that stand in for them."""

import os
import tomllib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tablut import _core
from tablut._arguments import MAX_SEED, Floats, PathLike, RulesLike, floats, games_in, whole
from tablut._core import Game, Positions, Rules

Evaluator: TypeAlias = Callable[[Positions], Any]
"""Gives two arrays of logits: [N, POLICY_SIZE] for the moves, and [N, 3] for White, draw, Black."""


class Evaluation(NamedTuple):
    """A network's opinion, with no search. Each row sums to 1."""

    policy: Floats
    """[N, POLICY_SIZE]: each move's prior, at its `move_index`."""
    chances: Floats
    """[N, 3]: White, draw and Black."""


class Network:
    """A table or conv network, which never changes.

    `model` is a checkpoint, a .safetensors file, a run directory (for its latest checkpoint), or
    the name of a preset that ships with a network.
    """

    def __init__(self, model: PathLike = "brainking") -> None:
        self._core = _core.Network.read(os.fspath(model))

    @classmethod
    def untrained(
        cls, rules: RulesLike = "brainking", family: str = "table", *, seed: int = 1, **sizes: int
    ) -> Self:
        """A new network. Sizes are `width`, `layers` and `detail`, or `blocks` and `channels`."""
        seed = whole("seed", seed, 0, MAX_SEED)
        network = cls.__new__(cls)
        network._core = _core.Network.untrained(Rules(rules), family, sizes, seed)
        return network

    @property
    def rules(self) -> Rules:
        """Those that it was trained for."""
        return self._core.rules

    @property
    def family(self) -> str:
        """'table' or 'conv'."""
        return self._core.metadata["family"]

    @property
    def sizes(self) -> dict[str, int]:
        """Such as its width and layers."""
        return tomllib.loads(self._core.metadata["architecture"])

    @property
    def steps(self) -> int:
        """The training steps behind it."""
        return int(self._core.metadata["steps"])

    @property
    def parameters(self) -> int:
        """How many of its numbers are trained."""
        return self._core.parameters

    def tensors(self) -> dict[str, Floats]:
        """A copy of every tensor, by its name."""
        return self._core.tensors()

    def with_tensors(self, tensors: Mapping[str, ArrayLike]) -> Self:
        """A network like this one, with some or all of its tensors replaced."""
        network = self.__new__(type(self))
        changes = {name: floats(tensor) for name, tensor in tensors.items()}
        network.__setstate__((self._core.metadata, self.tensors() | changes))
        return network

    def export(self, path: PathLike) -> None:
        """Writes a new .h5, .onnx or .safetensors file, as `tablut export` does."""
        self._core.export(os.fspath(path))

    def evaluate(self, games: Iterable[Game]) -> Evaluation:
        """Its priors and chances in each game's last position. No game may be over."""
        policy, value = self(Positions(games_in(games)))
        policy = np.exp(policy - policy.max(axis=1, keepdims=True))
        return Evaluation(policy / policy.sum(axis=1, keepdims=True), np.exp(value))

    def __call__(self, positions: Positions) -> tuple[Floats, Floats]:
        """Its logits, as an `Evaluator` gives them. Those of illegal moves are minus infinity."""
        if not isinstance(positions, Positions):
            raise TypeError("a network is called with Positions; for games, use its evaluate()")
        return self._core.logits(positions)

    def __getstate__(self) -> tuple[dict[str, str], dict[str, Floats]]:
        return self._core.metadata, self.tensors()

    def __setstate__(self, state: tuple[dict[str, str], dict[str, Floats]]) -> None:
        self._core = _core.Network.from_parts(*state)

    def __repr__(self) -> str:
        return f"<Network for {self.rules.name}: {self._core.description}, step {self.steps:,}>"


Model: TypeAlias = Network | Evaluator | PathLike | None
"""None stands for the network that ships for the rules, or else for the nearest preset's."""

Judge: TypeAlias = _core.Network | Callable[[Positions], tuple[Floats, Floats]] | None


def judge_of(model: Model) -> Judge:
    """The model as the C++ takes it."""
    if model is None:
        return None
    if isinstance(model, str | os.PathLike):
        return Network(model)._core
    if isinstance(model, Network):
        return model._core
    if not callable(model):
        raise TypeError(f"a model is a Network, a path, a name or a function, not {model!r:.80}")

    def ask(positions: Positions) -> tuple[Floats, Floats]:
        answer = model(positions)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise TypeError(f"an evaluator must return (policy, value), not {answer!r:.80}")
        return floats(answer[0]), floats(answer[1])

    return ask


def rules_for(rules: RulesLike | None, *judges: Judge) -> Rules:
    """Those that are named, or else the first network's, or else brainking."""
    if rules is not None:
        return Rules(rules)
    return next((one.rules for one in judges if isinstance(one, _core.Network)), Rules())
