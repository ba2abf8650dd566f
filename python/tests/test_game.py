import copy
import itertools
import pickle
import random
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

import fivefold
from fivefold import ForbiddenMoveError, Game, GameOverError, IllegalMoveError, InputError, Point


def puzzle() -> Game:
    return Game.set_up("c3 b2", "a1", "white", neutral="e5", rule="caro", size=(9, 6))


@pytest.mark.parametrize("move", ["c2", "C2", Point(2, 1), (2, 1), [2, 1], np.array([2, 1]), 11, np.int64(11)])
def test_every_way_to_name_a_point(move: Any) -> None:
    game = Game(size=(9, 6))
    game.play(move)
    assert game.moves == [Point("c2")]
    assert game.index(move) == 11


def test_a_point_stands_for_its_name() -> None:
    point = Point("h9")
    assert tuple(point) == (7, 8)
    assert "h9" in {point} | {Point("a1")}
    assert "h8" not in {point} | {Point("a1")}
    assert pickle.loads(pickle.dumps(point)) == point


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("h8", IllegalMoveError),
        ("p1", IllegalMoveError),
        (225, IllegalMoveError),
        (-1, IllegalMoveError),
        ((-1, 3), IllegalMoveError),
        ("", InputError),
        ("\ud800", InputError),
        (None, TypeError),
        (True, TypeError),
        (1.0, TypeError),
        ((1, 2, 3), TypeError),
    ],
)
def test_a_refused_move_changes_nothing(move: Any, error: type[Exception]) -> None:
    game = Game("h8")
    with pytest.raises(error):
        game.play(move)
    assert game == Game("h8")


@pytest.mark.parametrize("options", [{"rule": "chess"}, {"rule": 3}, {"size": 4}, {"size": -1}, {"size": (15, 26)}])
def test_a_bad_board_is_refused(options: dict[str, Any]) -> None:
    with pytest.raises(InputError):
        Game(**options)


def test_a_pair_is_not_taken_for_two_moves() -> None:
    with pytest.raises(InputError, match="one point or two"):
        Game((7, 8))
    assert sorted(Game([(7, 8), 8]).moves) == [Point("i1"), Point("h9")]


@pytest.mark.parametrize("moves", [b"h8i9", bytearray(b"h8i9"), memoryview(b"h8"), {"h8", "i9"}, frozenset([1, 2])])
def test_bytes_and_sets_are_not_taken_for_moves(moves: Any) -> None:
    with pytest.raises(TypeError):
        Game(moves)


def test_stones_may_be_set_up_from_a_set() -> None:
    assert Game.set_up({"h8", "a1", "c1"}) == Game.set_up("a1 c1 h8")


def test_a_five_that_is_set_up_has_ended_the_game() -> None:
    game = Game.set_up("h8", "a1 b1 c1 d1 e1", "white")
    assert (game.winner, game.legal_moves, len(game.winning_row or [])) == ("white", [], 5)
    assert pickle.loads(pickle.dumps(game)).is_over
    with pytest.raises(GameOverError):
        game.play("o15")
    with pytest.raises(GameOverError):
        fivefold.Engine().choose(game)


def test_a_pickle_of_release_0_3_opens_and_a_damaged_one_does_not() -> None:
    game: Any = Game()
    game.__setstate__(
        (1, "caro", "9x6", [("c3", "black"), ("b2", "black"), ("a1", "white"), ("e5", None)], "white", "d4")
    )
    assert game.undo() == "d4"
    assert game == puzzle()
    state = game.__reduce__()[2]
    for damaged in [state[:-1], state + state[-3:], b"\2", b"\3" + state[1:]]:
        with pytest.raises(InputError):
            game.__setstate__(damaged)


def test_an_endless_list_of_moves_is_refused() -> None:
    with pytest.raises(IllegalMoveError):
        Game(itertools.cycle(["h8", "a1"]))


@pytest.mark.parametrize(
    ("black", "kind"),
    [
        ("f8 g8 h6 h7", "double-three"),
        ("e8 g8 i8 k8", "double-four"),
        ("e8 f8 g8 i8 j8", "overline"),
        ("e8 f8 g8 h6 h7", None),
        ("f8 i8 h6 h7 g10 g11 g12", None),
    ],
)
def test_fouls(black: str, kind: str | None) -> None:
    game = Game.set_up(black, rule="renju")
    foul = game.foul("h8")
    assert (foul and foul.kind) == kind
    assert game.is_legal("h8") == game.legal_mask()[7, 7] == (kind is None)
    assert game.passed().is_legal("h8")
    if kind:
        with pytest.raises(ForbiddenMoveError, match=str(foul).split("(")[0]):
            game.play("h8")


def test_a_five_ends_the_game() -> None:
    game = Game("h8 a1 i8 a2 j8 a3 k8 a4 l8")
    assert (game.outcome, game.winner, game.legal_moves) == ("black", "black", [])
    assert game.winning_row == Game("h8 i8 j8 k8 l8").moves
    with pytest.raises(GameOverError):
        game.play("o15")
    with pytest.raises(IndexError):
        Game().undo()


def test_each_list_of_points_is_right_and_the_callers_own() -> None:
    rng = random.Random(1)
    games = [Game(size=6), Game(rule="renju", size=(7, 5))]
    played: list[list[Point]] = [[], []]
    for _ in range(600):
        which = rng.random() < 0.2
        game, moves = games[which], played[which]
        legal = game.legal_moves
        assert legal == [game.point(index) for index in range(game.board().size) if game.is_legal(index)]
        assert game.moves == moves
        if moves and (game.is_over or rng.random() < 0.4):
            assert game.undo() == moves.pop()
        else:
            moves.append(rng.choice(legal))
            game.play(moves[-1])
        legal.reverse()
        game.moves.clear()


def test_arrays_follow_the_game() -> None:
    rng = random.Random(1)
    game = Game(rule="renju", size=(11, 8))
    while not game.is_over:
        assert [game.point(index) for index in np.flatnonzero(game.legal_mask())] == game.legal_moves
        x, y = move = rng.choice(game.legal_moves)
        game.play(move)
        own, others, last, is_black = game.planes()
        code = 1 if game.mover == "black" else 2
        assert (own == (game.board() == code)).all()
        assert (others == (game.board() == 3 - code)).all()
        assert others[y, x] == last[y, x] == last.sum() == 1
        assert (is_black == (game.mover == "black")).all()


@pytest.mark.parametrize("start", [Game("h8 i9", rule="renju"), puzzle()])
def test_copies_are_whole_and_independent(start: Game) -> None:
    assert eval(repr(start), vars(fivefold)) == start
    game = start.copy()
    game.play("d4")
    for twin in [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        assert twin == game
        twin.undo()
        assert twin == start != game


def test_symmetries_turn_the_arrays() -> None:
    game = Game("h8 i9 b3")
    turns = [np.rot90(board, turn) for board in (game.board(), game.board().T) for turn in range(4)]
    assert {twin.board().tobytes() for twin in game.symmetries()} == {board.tobytes() for board in turns}
    assert game.symmetries()[0] == game
    assert len(puzzle().symmetries()) == 4


def test_text_in_a_picture_stays_text() -> None:
    picture = ElementTree.fromstring(Game("h8").svg(labels={"a1": 7}, caption="<b>&"))
    assert "<b>&" in "".join(picture.itertext())
    assert ElementTree.fromstring(Game("h8")._repr_svg_()).tag.endswith("svg")
