import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fivefold
from fivefold import Engine, Game

EXAMPLE = Path(__file__).parents[1] / "examples" / "train.py"


@pytest.mark.parametrize("nodes", [None, 300])
def test_policies_are_distributions_over_the_legal_moves(nodes: int | None) -> None:
    lines = ["", "c3 d4", "a1 a5 b1 b5 c1 c5 d1", "a1 a5 b1 b5 c1 c5 d1 d5"]
    games = [Game(moves, rule="renju", size=(9, 7)) for moves in lines]
    values, policies = Engine().evaluate(iter(games), nodes=nodes)
    assert (values.shape, policies.shape) == ((4,), (4, 7, 9))
    assert values.dtype == policies.dtype == np.float32
    assert policies.sum(axis=(1, 2)) == pytest.approx(1)
    assert not policies[~np.array([game.legal_mask() for game in games])].any()
    assert policies[2, 0, 4] == policies[3, 0, 4] == values[3] == 1


def test_a_finished_game_has_its_result_and_no_policy() -> None:
    values, policies = Engine().evaluate([Game("h8 a1 i8 a2 j8 a3 k8 a4 l8")])
    assert (values.tolist(), policies.sum()) == ([0], 0)
    assert [array.shape for array in Engine().evaluate([])] == [(0,), (0, 15, 15)]


def test_a_label_is_searched_only_on_request_and_is_the_same_in_any_batch() -> None:
    first, second = Game("h8 i9 j10"), Game("h8 a1 i8 a3 g6 a9 g7 o1")
    engine = Engine(nodes=5000)
    assert (engine.evaluate([first])[1] > 0).sum() > 20
    values, policies = engine.evaluate([second, first], nodes=2000, lines=3)
    assert values[0] == 1
    assert (policies[1] > 0).sum() == 3
    assert (policies[1] == Engine().evaluate([first], nodes=2000, lines=3)[1]).all()


def test_a_bad_batch_is_refused() -> None:
    with pytest.raises(fivefold.InputError, match="game 1 is on 9x9"):
        Engine().evaluate([Game(), Game(size=9)])
    for games in (Game(), ["h8"]):
        with pytest.raises(TypeError):
            Engine().evaluate(games)  # type: ignore[arg-type]


@pytest.mark.parametrize("size", [9, (9, 7)])
def test_a_turned_policy_is_that_of_the_turned_game(size: int | tuple[int, int]) -> None:
    game = Game("c3 d4 e3", size=size)
    (policy,) = Engine().evaluate([game])[1]
    twins, turned = zip(*game.symmetries(policy), strict=True)
    assert list(twins) == game.symmetries()
    assert np.allclose(Engine().evaluate(twins)[1], turned)
    assert all((twin.planes() == planes).all() for twin, planes in game.symmetries(game.planes()))
    assert (game.symmetries(policy.ravel())[1][1] == turned[1].ravel()).all()
    with pytest.raises(fivefold.InputError, match="shape"):
        game.symmetries(np.zeros((15, 15)))


def test_the_example_trains_a_player_that_is_far_above_random_play() -> None:
    assert len(EXAMPLE.read_text().splitlines()) < 100
    options = ["--games=6", "--nodes=100", "--rated=10", "--workers=2"]
    output = subprocess.check_output([sys.executable, EXAMPLE, *options], text=True)
    (rating,) = re.findall(r"Rating: \D*(\d+)", output)
    assert int(rating) > 1000
