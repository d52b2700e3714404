import dataclasses

import pytest
from support import OLD_RUN, program, program_json, refuses, table, uniform

import tablut
from tablut import Game, Player


def test_a_function_that_chooses_moves_is_a_player():
    seen = []

    def first_move(game):
        seen.append(game.mover)
        game.play(game.legal_moves[-1])  # It has a copy.
        game.undo()
        return game.legal_moves[0]

    match = tablut.match(Player.choosing(first_move), "alphabeta:nodes=200", games=4, threads=2)
    assert (match.score, match.models) == (0, ("the function", "alphabeta:nodes=200"))
    assert set(seen) == {"white", "black"}
    with refuses("chose a1-a2 in /"):
        tablut.match(Player.choosing(lambda _: "a1-a2"), "random", games=2)
    with pytest.raises(TypeError, match="must return a move"):
        tablut.match(Player.choosing(lambda _: None), "random", games=2)


def test_each_player_has_its_own_search_and_the_openings_give_the_rules():
    players = Player(visits=30, exploration=2), "mcts:visits=2"
    match = tablut.match(*players, games=6, rules="saami")
    expected = program_json(
        *("match", "mcts:visits=30,exploration=2", "mcts:visits=2", "--games", 6),
        *("--rules", "saami", "--threads", 1),
    )
    assert (match.score, match.reasons) == (expected["score"], expected["reasons"])

    won = Game("ashton", position="/9/9/2K6/t8/9/9/9/9/9/ w")
    match = tablut.match(Player(uniform, movetime=1), "mcts", games=2, openings=[won])
    assert (match.rules, match.reasons["escape"]) == ("ashton", 2)
    with refuses("an opening's rules are ashton, not saami"):
        tablut.match("random", "random", rules="saami", openings=[won])
    with refuses("unknown key 'vists'"):
        tablut.match(Player(vists=3))


@pytest.mark.parametrize("model", [None, uniform])
def test_a_solution_is_the_commands_and_its_proof_holds(model, tmp_path):
    case = next(case for case in table("tactics.tsv") if case["plies"] == "5")
    solution = tablut.solve(Game(position=case["position"]), model, max_plies=7)
    expected = program_json("solve", "--position", case["position"], "--max-plies", 7)

    assert dataclasses.asdict(solution).keys() == expected.keys() | {"proof"}
    assert (solution.winner, solution.plies, solution.quickest) == (expected["winner"], 5, True)
    assert solution.move in case["winning_moves"].split()
    (tmp_path / "win.proof").write_text(solution.proof)
    assert program("solve", "--check", tmp_path / "win.proof").returncode == 0
    assert tablut.solve(Game(), model, nodes=1000).stopped == "nodes"


def test_a_balance_is_the_commands(tmp_path):
    found = tablut.balance("saami", games=8, visits=[2, 4], nodes="none", odds=False)
    expected = program_json(
        *("balance", "--rules", "saami", "--games", 8, "--visits", "2,4", "--nodes", "none"),
        *("--set", "measure.odds=false", "--threads", 1, "--out", tmp_path / "theirs"),
    )
    assert found.report["cells"] == expected["cells"]
    assert [(cell.visits, cell.white) for cell in found.cells] == [
        (cell["visits"], cell["white"]) for cell in expected["cells"]
    ]

    tablut.balance(model=OLD_RUN, games=2, visits=1, nodes="none", out=tmp_path / "ours")
    assert (tmp_path / "ours/report.html").exists()
    other = tablut.balance("saami with max_plies=9", games=2, visits=1, nodes="none")
    assert "general" in other.report["networks"]
    with pytest.raises(TypeError, match="not a function"):
        tablut.balance(model=uniform)
