import pickle
import shutil

import h5py
import numpy as np
import onnxruntime
import pytest
import safetensors
import safetensors.numpy
from support import (
    DATA,
    OLD_RUN,
    program,
    program_json,
    random_games,
    refuses,
    restless_network,
    same_tensors,
    softmax,
)

import tablut
from tablut import Game, Network, Positions


@pytest.fixture(params=["run-v1", "run-v2"])
def run(request):
    return DATA / request.param


def test_a_network_is_as_inspect_describes_it(run):
    network, facts = Network(run), program_json("inspect", run)
    assert (network.family, network.steps) == (facts["family"], facts["steps"])
    assert network.sizes | {"parameters": network.parameters} == facts["network"]
    assert network.rules.name == facts["rules"]


def test_priors_and_chances_are_those_of_one_visit():
    model = DATA / "brainking-v1.h5"
    (policy,), (chances,) = Network(model).evaluate([Game(moves="e4-f4 d1-d3")])
    bare = program_json("analyze", "--model", model, "--moves", "e4-f4 d1-d3", "--visits", 1)
    assert chances == pytest.approx([bare["white"], bare["draw"], bare["black"]], abs=1e-4)
    assert tablut.move_name(policy.argmax()) == bare["moves"][0]["move"]
    assert np.count_nonzero(policy) == len(bare["moves"])
    assert policy.sum() == pytest.approx(1)


def test_a_network_refuses_a_finished_game_and_warns_of_other_rules():
    with refuses("position 1: the game is over"):
        Network().evaluate([Game(), Game(moves="e5-e9", position="/9/9/9/t8/4K4/9/9/9/9/ w")])
    with pytest.warns(UserWarning, match="trained for brainking, not for ashton") as caught:
        Network(DATA / "brainking-v1.h5").evaluate([Game("ashton")])
    assert caught[0].filename == __file__


def test_new_tensors_make_a_new_network():
    network = Network.untrained(family="conv", blocks=1, channels=16)
    sure = network.with_tensors({"value.out.bias": [0, 0, 30, 0]})
    assert sure.evaluate([Game()]).chances[0, 2] > 0.999
    assert network.evaluate([Game()]).chances[0, 2] < 0.9
    assert same_tensors(pickle.loads(pickle.dumps(sure)), sure)
    for tensors, words in [
        ({"value.out.bais": [0] * 4}, "did you mean 'value.out.bias'"),
        ({"value.out.bias": [0] * 3}, "has the shape [3], not [4]"),
        ({"value.out.bias": [np.nan] * 4}, "not finite"),
    ]:
        with refuses(words):
            network.with_tensors(tensors)


def test_tensors_that_integers_cannot_hold_give_the_same_chances():
    network = Network()
    old = network.tensors()
    scales = {"value.weight": 1e5, "value.bias": 1e5, "value.out": 1e-5}
    same = network.with_tensors({name: old[name] * scale for name, scale in scales.items()})
    games = random_games(20)
    assert same.evaluate(games).chances == pytest.approx(network.evaluate(games).chances, abs=0.02)


def test_a_file_that_is_open_in_h5py_is_not_damaged(tmp_path):
    run = tablut.Run(shutil.copytree(OLD_RUN, tmp_path / "run"))
    latest = tmp_path / "run/checkpoints/step-000000200.h5"
    with h5py.File(latest), h5py.File(run.shards[0]):
        assert Network(tmp_path / "run").steps == 200
        assert len(tablut.Shard(run.shards[0])) == 4
    for path in (latest, run.shards[0]):
        with h5py.File(path, "r+"):
            refused = program("--dir", tmp_path / "run", "--steps", 1, suffix="-train")
        assert "another program has it open for writing" in refused.stderr
    assert program_json("inspect", tmp_path / "run")["set_aside"] == 0


def onnx_errors(network, tmp_path):
    """How far onnxruntime's logits and chances lie from those of the network's own evaluator.

    The logits' errors are given as shares of their standard deviation.
    """
    network.export(tmp_path / "net.onnx")
    session = onnxruntime.InferenceSession(tmp_path / "net.onnx")
    assert session.get_modelmeta().custom_metadata_map["rules"] == network.rules.to_toml()
    positions = Positions(random_games(100, network.rules))
    inputs = {given.name: getattr(positions, given.name) for given in session.get_inputs()}
    assert len(inputs) == 1 + ("max_" in network.rules.name)
    policy, value = session.run(["policy", "value"], inputs)
    own_policy, own_value = network(positions)
    assert np.exp(own_value).std(axis=0).max() > 0.005
    logits = abs(policy - own_policy)[positions.legal] / own_policy[positions.legal].std()
    return logits, abs(softmax(value) - np.exp(own_value))


@pytest.mark.parametrize("blocks", [1, 2, None])
def test_onnxruntime_agrees_with_a_conv_network(tmp_path, blocks):
    trained = Network(DATA / "brainking-v1.h5")
    network = restless_network("conv", "ashton", blocks=blocks, channels=16) if blocks else trained
    logits, chances = onnx_errors(network, tmp_path)
    assert logits.max() < 0.0001
    assert chances.max() < 0.0001


@pytest.mark.parametrize(
    ("rules", "width", "layers", "detail"),
    [
        ("brainking", 16, 1, 1),
        ("ashton with max_plies=80, max_quiet_plies=40", 32, 2, 1),
        ("corner", 48, 2, 1),
        ("saami with max_plies=80, max_quiet_plies=40", 16, 1, 2),
    ],
)
def test_onnxruntime_agrees_with_a_table_network_but_for_its_rounding(
    tmp_path, rules, width, layers, detail
):
    network = restless_network("table", rules, width=width, layers=layers, detail=detail)
    logits, chances = onnx_errors(network, tmp_path)
    assert logits.mean() < 0.04
    assert logits.max() < 0.25
    assert chances.max() < 0.01


def test_the_safetensors_library_reads_an_export_and_the_program_reads_the_librarys(tmp_path, run):
    exported, saved = tmp_path / "out.SafeTensors", tmp_path / "in.safetensors"
    assert program_json("export", run, exported)["bytes"] == exported.stat().st_size
    with safetensors.safe_open(exported, "numpy") as file:
        metadata = file.metadata()
    tensors = safetensors.numpy.load_file(exported)
    safetensors.numpy.save_file(
        tensors | {"stem.norm.num_batches_tracked": np.array(7)}, saved, metadata
    )

    assert same_tensors(Network(saved), Network(run))
    assert program_json("inspect", saved)["steps"] == Network(run).steps
    search = ("analyze", "--visits", 30, "--threads", 1, "--model")
    assert program_json(*search, saved) == program_json(*search, run) | {"model": str(saved)}


@pytest.mark.parametrize("kind", [np.float16, np.float64])
def test_other_precisions_are_imported(tmp_path, kind):
    network = Network(OLD_RUN)
    tensors = {name: one.astype(kind) for name, one in network.tensors().items()}
    with safetensors.safe_open(DATA / "network-v1.safetensors", "numpy") as file:
        safetensors.numpy.save_file(tensors, tmp_path / "in.safetensors", file.metadata())
    assert same_tensors(Network(tmp_path / "in.safetensors"), network.with_tensors(tensors))


def test_a_file_that_has_lost_its_metadata_is_refused(tmp_path):
    safetensors.numpy.save_file(Network(OLD_RUN).tensors(), tmp_path / "bare.safetensors")
    with refuses("bare.safetensors: its metadata has no 'family'"):
        Network(tmp_path / "bare.safetensors")


def test_the_command_goes_by_the_extension(tmp_path, run):
    for name in ("net.h5", "net.onnx"):
        program_json("export", run, tmp_path / name)
    assert (tmp_path / "net.h5").read_bytes().startswith(b"\x89HDF")
    assert onnxruntime.InferenceSession(tmp_path / "net.onnx").get_outputs()[0].name == "policy"

    refused = program("export", run, tmp_path / "net.pt")
    assert refused.returncode == 2
    assert "'.pt' is not .h5, .onnx or .safetensors" in refused.stderr
    assert not (tmp_path / "net.pt").exists()
