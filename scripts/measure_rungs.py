"""Measures the steps of the ladder and the ratings in python/fivefold/_rungs.py, which change with the engine.

Install a release build first. The games are seeded, and take about an hour and a half of one core.
"""

import argparse
import random
from itertools import pairwise

from fivefold import Results, Rung, _core, play_out, rate
from fivefold._rungs import LADDER, OTHERS


def meet(first: Rung, second: Rung, games: int, rule: str, size: int) -> Results:
    """The results of `first`, from the book's openings and with both colours."""
    rng = random.Random(f"{first.name} {second.name}")
    results = Results()
    for opening in rng.sample(_core.book(rule, size), games // 2):
        for color in ("black", "white"):
            one, other = (rung.player(rng.getrandbits(64)) for rung in (first, second))
            game = play_out(one, other, opening) if color == "black" else play_out(other, one, opening)
            results = results.plus(game, color)
    return results


def step(results: Results) -> float:
    """The Elo by which a player with these results is ahead."""
    fitted = _core.fit_ratings([None, 0], [(0, 1, *results)])[0]
    assert fitted is not None, "there were games"
    return fitted[0]


def climb(games: int, rule: str, size: int) -> None:
    """Each level meets the rung below it."""
    rating = 0.0
    for lower, higher in pairwise(LADDER):
        results = meet(higher, lower, games, rule, size)
        rating += step(results)
        score = (results.wins + results.draws / 2) / sum(results)
        print(f"level {higher.name}: {round(rating, -1):.0f}, scoring {score:.1%} with {results}", flush=True)


def place(rung: Rung) -> None:
    """The dear players get fewer games."""
    games = 40 if (rung.nodes or 0) > 1_000 else 200
    print(f"{rung.name}: {rate(rung.player(seed=1), games, seed=1)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="between each two neighbours, up to 500")
    parser.add_argument("--rule", default="freestyle", help="of a league that has a book")
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--others", action="store_true", help="place the other players, once the ladder is updated")
    options = parser.parse_args()
    if options.others:
        for rung in OTHERS:
            place(rung)
    else:
        climb(options.games, options.rule, options.size)


if __name__ == "__main__":
    main()
