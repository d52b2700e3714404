"""Games, networks and the program, for the package's tests."""

import csv
import json
import os
import random
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import tablut

ROOT = Path(__file__).parents[3]
DATA = ROOT / "tests/data"
OLD_RUN = DATA / "run-v1"


def refuses(words):
    return pytest.raises(tablut.InputError, match=re.escape(words))


def table(name):
    with (DATA / name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def program(*words, suffix=""):
    command = [os.environ["TABLUT_PROGRAM"] + suffix, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def program_json(*words, suffix=""):
    if words[0] in ("analyze", "review", "solve"):
        # Python reads no book, not even one that ships.
        words = (*words, "--book", "none")
    done = program(*words, "--json", suffix=suffix)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def random_games(count, rules="brainking"):
    """None is over, and some end in a position that has stood before."""
    chance = random.Random(1)
    games = []
    for _ in range(count):
        game = tablut.Game(rules)
        for _ in range(chance.randrange(70)):
            back = "-".join(reversed(game.moves[-2].split("-"))) if game.plies > 1 else None
            moves = game.legal_moves
            game.play(back if back in moves and chance.random() < 0.5 else chance.choice(moves))
            if game.over:
                game.undo()
        games.append(game)
    return games


def restless_network(family, rules="brainking", **sizes):
    """Every tensor counts in it, unlike in a new one, which has zeros."""
    network = tablut.Network.untrained(rules, family, **sizes)
    noise = np.random.default_rng(1)
    tensors = {
        key: one + noise.normal(0, 0.05, one.shape) for key, one in network.tensors().items()
    }
    tensors["policy.weight"] *= 2
    return network.with_tensors(tensors)


def uniform(positions):
    return np.zeros((len(positions), tablut.POLICY_SIZE)), np.zeros((len(positions), 3))


def softmax(logits):
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def same_tensors(one, other):
    ours, theirs = one.tensors(), other.tensors()
    return ours.keys() == theirs.keys() and all(np.array_equal(ours[k], theirs[k]) for k in ours)
