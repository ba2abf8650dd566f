import pytest
from pettingzoo.test import api_test, seed_test

from fivefold import Game
from fivefold.env import env


# PettingZoo gives these hints to every board game but its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")
@pytest.mark.parametrize(("rule", "size"), [("renju", 15), ("freestyle", (7, 5))])
def test_pettingzoo_accepts_it(rule: str, size: int | tuple[int, int]) -> None:
    api_test(env(rule, size), num_cycles=300)
    seed_test(lambda: env(rule, size))


@pytest.mark.parametrize(("move", "rewards"), [("l8", [1, -1]), ("a1", [-1, 0])])
def test_a_five_wins_and_an_illegal_move_loses(move: str, rewards: list[int]) -> None:
    start = Game("h8 a1 i8 a2 j8 a3 k8 a4")
    environment = env()
    environment.reset(options={"game": start})
    environment.last()
    environment.step(start.index(move))
    assert list(environment.rewards.values()) == rewards
    assert all(environment.terminations.values())
    assert len(start.moves) == 8
