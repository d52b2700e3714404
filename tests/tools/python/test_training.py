import json
import shutil

import h5py
import numpy as np
import pytest
from support import DATA, OLD_RUN, program_json, refuses, uniform

import tablut
from tablut import Game, Positions, Replay, Run, Shard


@pytest.fixture(scope="module")
def shard():
    return tablut.self_play(uniform, games=12, simulations=8, seed=5)


def test_self_play_repeats_by_its_seed_and_keeps_to_its_batch():
    sizes = []

    def counted(positions):
        sizes.append(len(positions))
        return uniform(positions)

    def play(seed):
        settings = {"simulations": 8, "max_plies": 6, "usual_share": 1}
        return tablut.self_play(counted, games=20, rules="ashton", batch=4, seed=seed, **settings)

    first = play(1)
    assert list(first) == list(play(1)) != list(play(2))
    assert max(sizes) == 4
    assert (first.rules.name, first.positions) == ("ashton", sum(game.plies for game in first))
    assert "ply-limit" in first.reasons
    with refuses("did you mean 'simulations'"):
        tablut.self_play(uniform, simulation=8)


def test_self_play_searches_as_a_run_of_the_networks_family_does():
    def played(**settings):
        return [game.moves for game in tablut.self_play(games=2, max_plies=12, **settings)]

    table = {"simulations": 64, "candidates": 24, "value_scale": 0.5, "range_floor": 0.03}
    assert played() == played(**table, cheap_share=0.7)
    assert played() != played(cheap_share=0)


def test_self_play_follows_the_functions_policy():
    def fond_of_one_move(positions):
        policy, value = uniform(positions)
        policy[:, tablut.move_index("c5-c3")] = 30
        return policy, value

    games = tablut.self_play(fond_of_one_move, games=5, max_plies=1, usual_share=1)
    assert [game.moves for game in games] == [["c5-c3"]] * 5


def test_a_saved_shard_is_one_that_the_trainer_takes(tmp_path, shard):
    run = shutil.copytree(DATA / "run-v2", tmp_path / "run", ignore=shutil.ignore_patterns("*p.h5"))
    shard.save(run / "shards/mine.h5")
    assert list(Shard(run / "shards/mine.h5")) == list(shard)
    facts = program_json("inspect", run)
    assert (facts["games"], facts["positions"]) == (12, shard.positions)
    assert facts["results"]["white"] == shard.results.count("white")
    assert program_json("--dir", run, "--steps", 2, "--threads", 1, suffix="-train")["steps"] == 2
    with refuses("exists already"):
        shard.save(run / "shards/mine.h5")


def test_a_shard_is_a_sequence(shard):
    assert list(shard[::-5]) == [shard[-1], shard[6], shard[1]]
    with pytest.raises(IndexError):
        shard[12]


def stored_targets(path):
    """From h5py: for each searched board and mover, the policies and chances stored with it."""
    targets = {}
    with h5py.File(path) as file:
        firsts, offsets = file["games/position_offsets"][:], file["positions/policy_offsets"][:]
        moves, shares = file["policy/move"][:], file["policy/share"][:]
        chances = file["positions/chances"][:]
    for game, begin, end in zip(Shard(path), firsts, firsts[1:], strict=False):
        for row in range(begin, end):
            policy = np.zeros(tablut.POLICY_SIZE)
            for entry in range(offsets[row], offsets[row + 1]):
                name = "-".join(f"{'abcdefghi'[at % 9]}{at // 9 + 1}" for at in moves[entry])
                policy[tablut.move_index(name)] = shares[entry] / 65535
            then = game.at(row - int(end))
            key = (then.board.tobytes(), int(then.mover == "black"))
            targets.setdefault(key, []).append(np.concatenate([policy, chances[row]]))
    return targets


def test_batches_hold_what_the_file_does():
    (path,) = Run(OLD_RUN).shards
    targets = stored_targets(path)
    (batch,) = Replay(path, outcome_weight=0).batches(200, 1, augment=False)
    for board, mover, *target in zip(*batch[1:3], batch.policy, batch.value, strict=True):
        stored = targets[board.tobytes(), mover]
        assert any(np.allclose(np.concatenate(target), one, atol=1e-4) for one in stored)


def test_turned_positions_keep_their_moves_and_their_policies(shard):
    (turned,) = Replay(shard).batches(300, 1)
    (plain,) = Replay(shard).batches(300, 1, augment=False)
    assert np.array_equal(np.sort(turned.policy), np.sort(plain.policy))
    assert 0.7 < (turned.boards != plain.boards).any(axis=(1, 2)).mean() < 0.97
    assert not turned.policy[~turned.legal].any()
    assert set(turned.policy.sum(axis=1).round(2)) <= {0, 1}
    sides = np.array(["white", "black"])[turned.movers]
    positions = Positions(list(map(Game.from_board, turned.boards, sides.tolist())))
    assert np.array_equal(turned.legal, positions.legal)
    assert np.array_equal(turned.planes[:, 6:], positions.planes[:, 6:])


def test_at_full_weight_the_value_is_the_result(shard):
    won = shard.results.index("white")
    (batch,) = Replay(shard[won : won + 1], outcome_weight=1).batches(20, 1)
    assert np.allclose(batch.value, [1, 0, 0], atol=1e-6)


def test_batches_are_fixed_by_their_index_and_differ_from_call_to_call(shard):
    replay = Replay(shard)
    batches = replay.batches(8, 3)
    assert len(list(batches)) == len(batches) == 3
    assert np.array_equal(batches[2].boards, batches[-1].boards)
    assert not np.array_equal(batches[0].boards, batches[1].boards)
    assert not np.array_equal(batches[0].boards, replay.batches(8, 3)[0].boards)


def test_a_replay_takes_runs_files_and_shards_of_one_rule_set(tmp_path, shard):
    assert len(Replay([Run(OLD_RUN), str(OLD_RUN), shard])) == 2 * 320 + shard.positions
    assert len(Replay(shard, newest=10)) == 10
    tablut.self_play(uniform, games=1, rules="ashton", max_plies=2).save(tmp_path / "other.h5")
    with refuses("other.h5: its rules are ashton, and the other shards' are brainking"):
        Replay([shard, tmp_path / "other.h5"])
    with refuses("no positions"):
        Replay().batches(8, 1)


def test_a_run_gives_its_config_checkpoints_and_metrics():
    run = Run(OLD_RUN)
    line = json.loads((OLD_RUN / "metrics.jsonl").read_text())
    assert (run.checkpoints, run.network(0).steps, run.network().steps) == ([0, 200], 0, 200)
    assert (run.rules.name, run.config["network"]["blocks"]) == ("brainking", 1)
    assert run.metrics["validation.policy"].tolist() == [line["validation"]["policy"]]
    assert run.metrics["fresh.games"].tolist() == [4]
    assert Run(DATA / "run-v2").metrics["steps"].shape == (0,)
    with refuses("no checkpoint 150; the nearest is 200"):
        run.network(150)
    with refuses("not a run directory"):
        Run(DATA)


def test_a_runs_ratings_are_the_commands(tmp_path):
    run = Run(shutil.copytree(OLD_RUN, tmp_path / "run"))
    assert run.ratings["elo"].shape == (0,)
    expected = program_json("rate", run.path, "--threads", 1)["ratings"]
    assert run.ratings["steps"].tolist() == [0, 200]
    assert run.ratings["elo"].tolist() == [rating["elo"] for rating in expected]
