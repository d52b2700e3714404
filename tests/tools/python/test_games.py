import copy
import json
import pickle

import numpy as np
import pytest
from support import DATA, program_json, random_games, refuses, table

import tablut
from tablut import Game, Positions, Rules


def test_the_presets_are_the_programs():
    assert set(tablut.presets()) == set(program_json("rules")["presets"])


def test_rules_come_from_a_name_keywords_a_description_or_a_file(tmp_path):
    rules = Rules("Ashton", king_armed="no", camps=False, max_plies=np.int64(200))
    assert rules.to_dict() == Rules("ashton").to_dict() | {
        "king_armed": "no",
        "camps": False,
        "max_plies": 200,
    }
    (tmp_path / "mine.toml").write_text(rules.to_toml())
    alike = [Rules(rules.name), Rules(tmp_path / "mine.toml"), pickle.loads(pickle.dumps(rules))]
    assert {rules, *alike, eval(repr(rules))} == {rules}
    assert rules != Rules("ashton")
    assert rules != rules.name


def test_wrong_rules_are_refused_by_name():
    with refuses("did you mean 'king_armed'"):
        Rules(kingarmed="no")
    with refuses("did you mean 'ashton'"):
        Game("ashtn")


def test_endings_are_those_of_the_independent_model():
    for line in (DATA / "endings.jsonl").read_text().splitlines():
        case = json.loads(line)
        game = Game(case["rules"], case["moves"], case["position"])
        found = (game.position, game.result, game.reason)
        assert found == (case["after"], case["result"], case["reason"]), case["name"]
        assert game.over == (game.result is not None) == (not game.legal_moves)


def test_playing_and_taking_back_counts_as_perft_does():
    game = Game("ashton")
    count = 0
    for move in game.legal_moves:
        game.play(move)
        count += len(game.legal_moves)
        assert game.undo() == move
    assert count == program_json("perft", "--rules", "ashton", "--depth", 2)["nodes"]


def test_a_move_gives_its_captures_and_an_illegal_one_changes_nothing():
    game = Game(position="/2T5t/9/Tt1tT4/2t6/2T6/9/9/7K1/9/ w")
    with refuses("move 1 (c1-c4) is illegal"):
        game.play("c1-c4")
    with refuses("no move to take back"):
        game.undo()
    assert game.play(np.int64(tablut.move_index("C1C3"))) == ["b3", "d3", "c4"]
    assert (game.moves, game.mover, game.plies) == (["c1-c3"], "black", 1)


def test_a_board_is_by_rank_and_then_file():
    board = Game(position="/1t7/9/T8/9/9/9/9/6K2/9/ b").board
    assert {tuple(at): board[tuple(at)] for at in np.argwhere(board)} == {
        (0, 1): 1,
        (2, 0): 2,
        (7, 6): 3,
    }


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (np.zeros((9, 8)), "[9, 8], not [9, 9]"),
        (np.zeros((9, 9)), "0 kings"),
        (np.full((9, 9), 257), "a1 holds 257"),
        (np.full((9, 9), 1.5), "a1 holds 1.5"),
    ],
)
def test_a_wrong_board_is_refused(board, words):
    with refuses(words):
        Game.from_board(board, "white")


@pytest.mark.parametrize("rules", tablut.presets())
def test_a_game_survives_every_way_of_copying_it(rules):
    for game in random_games(5, rules):
        assert pickle.loads(pickle.dumps(game)) == copy.deepcopy(game) == game.copy() == game
        assert Game(rules, game.moves) == game.at(game.plies) == game
        assert Game.from_board(game.board, game.mover, rules).position == game.position


def test_copies_go_their_own_ways():
    game = Game(moves="e4-f4 d1-d3")
    game.copy().undo()
    assert (game.at(0), game.at(-1).moves, game.plies) == (Game(), ["e4-f4"], 2)
    with pytest.raises(IndexError, match="no ply 3 in a game of 2 plies"):
        game.at(3)


def test_every_move_has_an_index_of_its_own():
    indices = [index for index in range(tablut.POLICY_SIZE) if index // 9 % 9 != index % 9]
    assert [tablut.move_index(tablut.move_name(index)) for index in indices] == indices
    # The manual's [axis, line, from, to].
    assert np.unravel_index(tablut.move_index("b3-e3"), (2, 9, 9, 9)) == (0, 2, 1, 4)
    assert np.unravel_index(tablut.move_index("b3-b1"), (2, 9, 9, 9)) == (1, 1, 2, 0)
    for index in (-1, 0, tablut.POLICY_SIZE):
        with refuses("no move's index"):
            tablut.move_name(index)
    with refuses("no move along a rank or a file"):
        tablut.move_index("a1-b2")


def test_the_arrays_of_positions_agree_with_their_games():
    games = [*random_games(60, "ashton"), Game("ashton", "e3-f3 d1-d3 f3-e3")]
    positions = Positions(games)
    boards, planes, legal = positions.boards, positions.planes, positions.legal
    assert (planes.shape, planes.dtype) == ((61, 16, 9, 9), np.float32)
    assert positions.features.shape == (61, 14, 9, 9)
    assert positions.quiet_plies[-1] == 3
    for row, game in enumerate(games):
        assert np.array_equal(boards[row], game.board)
        assert np.array_equal(planes[row, :3], [game.board == piece for piece in (1, 2, 3)])
        assert positions.movers[row] == (game.mover == "black") == planes[row, 4].all()
        assert set(map(tablut.move_name, np.flatnonzero(legal[row]))) == set(game.legal_moves)


def test_positions_know_a_repetition_and_share_their_rules():
    again = Game(moves="e4-f4 d1-d3 f4-e4 d3-d1")
    assert Positions([Game(), again]).repeated.tolist() == [False, True]
    with refuses("brainking and ashton"):
        Positions([Game(), Game("ashton")])
    with refuses("no games"):
        Positions([])


@pytest.mark.filterwarnings("ignore:.*(names a move|is marked as capturing|its pass)")
def test_game_files_give_the_positions_that_they_should():
    cases = [case for case in table("games/expected.tsv") if not case["flags"]]
    cases = [case for case in cases if case["position"].startswith("/")]
    assert len(cases) > 2
    for case in cases:
        named = case["file"].startswith(("state", "letters", "ruleset"))
        path = DATA / "games" / case["file"]
        (record,) = tablut.read_games(path, rules=None if named else "brainking")
        assert record.game.position == case["position"], case["file"]


def test_a_doubtful_file_is_warned_of_and_a_wrong_one_refused():
    with pytest.warns(UserWarning, match="names a move, 'g5-h5', which is not played"):
        tablut.read_games(DATA / "games/forum-other-move.txt", rules="brainking")
    with refuses("pgn-one.pgn: move 17 (e5-b5) is illegal"):
        tablut.read_games(DATA / "games/pgn-one.pgn", rules="ashton")


def test_rules_are_neither_guessed_nor_written_as_a_guess():
    with refuses("`rules=` in Python"):
        tablut.parse_games("e3-b3 d1-d3")
    assert tablut.parse_games("e4-f4")[0].to_text("moves") == "1. e4-f4\n"


def test_answers_name_their_rules_and_their_network():
    game = Game("saami", "e4-f4")
    for answer in (tablut.analyze(game, visits=2), tablut.review(game, visits=2)):
        assert (answer.rules, answer.model) == ("saami", "general")


def test_a_record_has_its_players_comments_and_stated_result():
    (record,) = tablut.read_games(DATA / "games/pgn-one.pgn", rules="saami")
    assert record.game.rules == Rules("saami")
    assert (record.white, record.black) == ("player-a", "player-b")
    assert record.tags["event"] == "Club night"
    assert record.comments[3].startswith("A quiet move.")
    assert (record.result, record.game.result) == ("black", None)


@pytest.mark.parametrize("name", ["games.pgn", "GAMES.PGN", "game.otg"])
def test_written_games_are_read_again(tmp_path, name):
    games = random_games(4, "ashton")[1 : 2 if name == "game.otg" else None]
    tablut.write_games(
        tmp_path / name, [tablut.Record(games[0], {"defenders": "Áila"}), *games[1:]]
    )
    records = tablut.read_games(tmp_path / name)
    assert [record.game for record in records] == games
    assert tablut.parse_games(records[0].to_text("otg"))[0].white == "Áila"
    with refuses("exists already"):
        tablut.write_games(tmp_path / name, games)


def test_bytes_that_are_not_utf_8_spoil_neither_a_record_nor_a_refusal(tmp_path):
    path = tmp_path / "latin.pgn"
    path.write_bytes(b'[White "J\xf6rg"]\n\n1. e4-f4 *\n')
    assert tablut.read_games(path)[0].white == "Jörg"
    assert tablut.parse_games(path.read_bytes())[0].white == "Jörg"
    with refuses("No such file"):
        tablut.read_games(tmp_path / "j\udcf6rg.pgn")
