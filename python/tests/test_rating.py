import pytest

import fivefold
from fivefold import RUNGS, Game, Rating


@pytest.mark.parametrize("name", ["random", "beginner"])
def test_a_rung_is_rated_near_its_own_rating(name: str) -> None:
    rating = fivefold.rate(RUNGS[name].player(seed=1), games=60, seed=1)
    assert abs(rating.elo - RUNGS[name].rating) < 200
    assert rating.interval[0] < rating.elo < rating.interval[1]
    assert sum(map(sum, rating.results.values())) == len(rating.games) == 60


def test_the_rungs_are_in_order() -> None:
    ratings = [rung.rating for rung in RUNGS.values()]
    assert ratings == sorted(ratings)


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
