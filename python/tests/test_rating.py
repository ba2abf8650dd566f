import math
import random

import pytest

import fivefold
from fivefold import RUNGS, Game, Rating
from fivefold._placement import Placement
from fivefold._rungs import LADDER


@pytest.mark.parametrize("name", ["random", "beginner"])
def test_a_rung_is_rated_near_its_own_rating(name: str) -> None:
    rating = fivefold.rate(RUNGS[name].player(seed=1), games=60, seed=1)
    low, high = rating.interval
    assert low < RUNGS[name].rating < high < low + 1000
    assert low < rating.elo < high
    assert rating.caveat is None
    assert sum(map(sum, rating.results.values())) == len(rating.games) == 60


def test_the_rungs_are_the_levels() -> None:
    ratings = [RUNGS[name].rating for name in ["random", *map(str, range(1, 21))]]
    assert ratings == sorted(set(ratings))
    game = Game("h8 i9 j7 i7 i8 g8")
    for name, number in [("beginner", "6"), ("club", "13"), ("expert", "19")]:
        assert RUNGS[name].rating == RUNGS[number].rating
        assert RUNGS[name].player(seed=1)(game) == RUNGS[number].player(seed=1)(game)


@pytest.mark.parametrize("pairs", [10, 50])
def test_the_interval_holds_for_a_player_whose_results_are_not_logistic(pairs: int) -> None:
    rng = random.Random(1)
    held = 0
    for _ in range(20):
        placement = Placement()
        for _ in range(pairs):
            opponent = LADDER[placement.next_level(rng)].rating
            chance = min(max(0.5 + (2500 - opponent) / 2500, 0.05), 0.75)
            placement.add(opponent, sum(1 if rng.random() < chance else -1 for _ in range(2)))
        _, (low, high) = placement.estimate()
        held += low <= 2500 <= high
    assert held >= 17


def test_a_player_beyond_the_ladder_has_no_upper_bound() -> None:
    placement = Placement()
    for _ in range(10):
        placement.add(LADDER[-1].rating, 2)
    _, (low, high) = placement.estimate()
    assert (low > LADDER[-1].rating, high) == (True, math.inf)


@pytest.mark.parametrize(
    ("opening", "cause"), [(Game(size=5), "draws"), (Game("h8 a1 i8 a3 j8 a5 k8 a7"), "wins for one colour")]
)
def test_it_says_when_the_games_cannot_tell_players_apart(opening: Game, cause: str) -> None:
    rating = fivefold.rate(RUNGS["five-tuple"].player(seed=1), games=20, openings=[opening], seed=1)
    assert "cannot tell" in str(rating)
    assert str(rating).endswith(cause)
    assert rating.interval[1] - rating.interval[0] > 2000


def test_a_seed_repeats_a_rating_on_a_board_without_a_book() -> None:
    def meddler(game: Game) -> fivefold.Point:
        game.play(game.legal_moves[0])
        return game.moves[-1]

    heard: list[Rating] = []
    rating = fivefold.rate(meddler, games=3, rule="renju", size=9, seed=1, callback=heard.append)
    assert [len(so_far.games) for so_far in heard] == [2, 4]
    assert {(game.rule, game.size) for game in rating.games} == {("renju", (9, 9))}
    assert rating == fivefold.rate(meddler, games=3, rule="renju", size=9, seed=1)


def test_mistakes_are_explained() -> None:
    with pytest.raises(fivefold.IllegalMoveError, match=r"h8 is occupied, in Game\('h8 a1'"):
        fivefold.rate(lambda _: "h8", openings=[Game("h8 a1")])
    with pytest.raises(fivefold.InputError):
        fivefold.rate(lambda _: "h8", games=0)
    with pytest.raises(fivefold.InputError):
        fivefold.rate(lambda _: "h8", openings=[])
