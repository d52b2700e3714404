import dataclasses
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import DATA, OLD_RUN, program_json, random_games, refuses, table, uniform

import tablut
from tablut import Game, Network

TRAINED = DATA / "brainking-v1.h5"


def test_an_analysis_is_the_commands():
    analysis = tablut.analyze(Game("ashton", "e3-f3"), visits=200, lines=3, avoid_moves=["d1-d3"])
    expected = program_json(
        *("analyze", "--rules", "ashton", "--moves", "e3-f3", "--visits", 200, "--lines", 3),
        *("--avoid-moves", "d1-d3", "--threads", 1),
    )
    for move in expected["moves"][:3]:
        found = tablut.reasons(Game("ashton", "e3-f3"), move["pv"])
        assert [dataclasses.asdict(one) for one in found] == move.pop("reasons")
    del expected["routes"], expected["reliability"]
    assert dataclasses.asdict(analysis) == expected
    assert analysis.best == expected["moves"][0]["move"]


def test_a_review_is_the_commands():
    moves = "e4-f4 d1-d3 e5-e4 a4-b4 e4-c4"
    review = tablut.review(Game(moves=moves), TRAINED, visits=30)
    expected = program_json(
        "review", "--model", TRAINED, "--moves", moves, "--visits", 30, "--threads", 1
    )
    for move in expected["moves"]:
        del move["reasons"]
        move.pop("best_reasons", None)
    assert dataclasses.asdict(review) == {key: expected[key] for key in vars(review)}
    assert [move.ply for move in review.mistakes] == [move["ply"] for move in expected["mistakes"]]
    assert review.chances.sum(axis=1) == pytest.approx([1] * 5)


def test_a_match_is_the_commands():
    match = tablut.match(TRAINED, OLD_RUN, games=4, visits=4, seed=3)
    players = (f"mcts:model={model},visits=4" for model in (TRAINED, OLD_RUN))
    expected = program_json("match", *players, "--games", 4, "--seed", 3, "--threads", 1)
    assert (match.score, match.reasons) == (expected["score"], expected["reasons"])
    assert match.as_black._asdict() == expected["as_black"]
    assert (match.rules, match.models[1], match.seed) == ("brainking", expected["models"][1], 3)


def test_a_function_that_knows_nothing_still_finds_the_quickest_wins():
    cases = [case for case in table("tactics.tsv") if int(case["plies"]) <= 3]
    found = tablut.analyze_many([Game(position=case["position"]) for case in cases], uniform)
    assert len(found) == 6
    for case, analysis in zip(cases, found, strict=True):
        assert analysis.best in case["winning_moves"].split()
        assert analysis.proven.plies == int(case["plies"])


def test_a_finished_game_has_no_move():
    analysis = tablut.analyze(Game(moves="e5-e9", position="/9/9/9/t8/4K4/9/9/9/9/ w"))
    assert (analysis.best, analysis.white, analysis.proven.winner) == (None, 1, "white")
    assert tablut.analyze_many([]) == []


def test_a_function_that_asks_a_network_searches_as_that_network_does():
    network, sizes = Network(TRAINED), []

    def ask(positions):
        sizes.append(len(positions))
        return network(positions)

    games = random_games(8)
    # Beyond a few visits they part, since a function has no forecasts and gets larger batches.
    direct = tablut.analyze_many(games, network, visits=3)
    for ours, theirs in zip(tablut.analyze_many(games, ask, visits=3), direct, strict=True):
        assert ours.best == theirs.best
        assert ours.chances == pytest.approx(theirs.chances, abs=1e-3)
    tablut.analyze_many(games, ask, visits=60)
    assert max(sizes) > 16


def test_values_are_by_colour_whoever_moves():
    def black_wins(positions):
        return uniform(positions)[0], np.tile([0, -np.inf, np.log(3)], (len(positions), 1))

    for game in (Game(), Game(moves="e4-f4")):
        assert tablut.analyze(game, black_wins, visits=1).chances == pytest.approx([0.25, 0, 0.75])


SEARCHES = {
    "analyze": lambda model: tablut.analyze(Game(), model, visits=10**8),
    "analyze on threads": lambda model: tablut.analyze(Game(), model, visits=10**8, threads=2),
    "analyze_many": lambda model: tablut.analyze_many([Game()] * 20, model, visits=10**8),
    "review": lambda model: tablut.review(Game(moves="e4-f4"), model, visits=10**8),
    "self_play": lambda model: tablut.self_play(model, games=10**5, simulations=1000),
    "solve": lambda model: tablut.solve(Game(), model, movetime=10**7, threads=2),
    "match": lambda model: tablut.match(model, model, games=10**6, visits=1000, threads=2),
}


@pytest.mark.parametrize("search", SEARCHES)
def test_an_evaluators_own_error_comes_out(search):
    calls = iter(range(5))

    def failing(positions):
        if next(calls, None) is None:
            raise KeyError("mine")
        return uniform(positions)

    with pytest.raises(KeyError, match="mine"):
        SEARCHES[search](failing)


@pytest.mark.parametrize("search", SEARCHES)
def test_other_threads_run_during_a_search_and_a_signal_ends_it(search):
    """Each search would go on for hours, and the other thread never takes the GIL by force."""
    network, began = Network(OLD_RUN), threading.Event()

    def stop(*_):
        raise TimeoutError

    def send():
        began.wait()
        signal.raise_signal(signal.SIGUSR1)

    handler, interval = signal.signal(signal.SIGUSR1, stop), sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=send).start()
        began.set()
        with pytest.raises(TimeoutError) as caught:
            SEARCHES[search](network)
        assert "_core." in str(caught.traceback[-2].statement)
    finally:
        sys.setswitchinterval(interval)
        signal.signal(signal.SIGUSR1, handler)


def test_threads_may_share_a_network():
    network, games = Network(OLD_RUN), random_games(6)

    def search(game):
        return tablut.analyze(game, network, visits=50), network.evaluate([game]).chances.tolist()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(search, games)) == list(map(search, games))


@pytest.mark.parametrize(
    ("policy", "value", "words"),
    [
        (np.zeros((1, 81)), np.zeros((1, 3)), "policy has the shape [1, 81], not [1, 1458]"),
        (np.zeros((1, 1458)), np.zeros(1), "value has the shape [1], not [1, 3]"),
        (np.full((1, 1458), np.nan), np.zeros((1, 3)), "nan, in /3ttt3/"),
        (np.zeros((1, 1458)), [[0, np.nan, 0]], "value is [0, nan, 0]"),
        (np.zeros((1, 1458)), np.full((1, 3), -np.inf), "value is [-inf, -inf, -inf]"),
    ],
)
def test_a_wrong_answer_is_refused(policy, value, words):
    with refuses(words):
        tablut.analyze(Game(), lambda _: (policy, value))


def test_wrong_arguments_are_refused_by_name():
    for arguments, words in [
        ({"visits": 0}, "visits is 0, not from 1 to 100,000,000"),
        ({"threads": -1}, "threads is -1"),
        ({"memory": 1}, "memory is 1"),
        ({"device": "tpu"}, "device 'tpu'"),
        ({"only_moves": "a1-a2"}, "a1-a2 is illegal"),
    ]:
        with refuses(words):
            tablut.analyze(Game(), **arguments)
    with refuses("played in pairs"):
        tablut.match(uniform, games=3)
    with pytest.raises(TypeError, match="a model is a Network"):
        tablut.analyze(Game(), 800)
    with pytest.raises(TypeError, match=r"must return \(policy, value\)"):
        tablut.analyze(Game(), lambda _: None)
