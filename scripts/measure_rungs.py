"""Measures the ratings in python/fivefold/_rungs.py, which change with the network and the search.

Install a release build first. The games are seeded, and take about eight minutes of one core.
"""

import random
import sys

from fivefold import RUNGS, Results, _core, play_out

ANCHOR = "random"

# Each rung meets its neighbours, in fewer pairs of games as they get dearer.
MEETINGS = [
    ("random", "beginner-5%", 200),
    ("beginner-5%", "beginner-12%", 200),
    ("beginner-12%", "beginner-25%", 200),
    ("beginner-25%", "beginner-50%", 200),
    ("beginner-50%", "beginner-75%", 200),
    ("beginner-75%", "beginner", 200),
    ("beginner", "five-tuple", 200),
    ("five-tuple", "hand-set-1", 150),
    ("hand-set-1", "hand-set-100", 150),
    ("hand-set-100", "hand-set-1k", 100),
    ("hand-set-1k", "nodes-1", 100),
    ("nodes-1", "club", 100),
    ("nodes-1", "nodes-100", 150),
    ("club", "nodes-100", 100),
    ("nodes-100", "nodes-300", 150),
    ("nodes-300", "nodes-1k", 120),
    ("nodes-1k", "nodes-3k", 90),
    ("nodes-3k", "nodes-10k", 45),
    ("nodes-10k", "expert", 15),
    ("nodes-10k", "nodes-30k", 30),
]


def meet(first: str, second: str, pairs: int) -> Results:
    rng = random.Random(f"{first} {second}")
    results = Results()
    for opening in rng.sample(_core.book("freestyle", 15), pairs):
        for color in ("black", "white"):
            one, other = (RUNGS[name].player(rng.getrandbits(64)) for name in (first, second))
            game = play_out(one, other, opening) if color == "black" else play_out(other, one, opening)
            results = results.plus(game, color)
    return results


def main() -> None:
    names = list(RUNGS)
    meetings = []
    for first, second, pairs in MEETINGS:
        results = meet(first, second, pairs)
        print(first, second, results, file=sys.stderr)
        meetings.append((names.index(first), names.index(second), *results))
    fixed = [RUNGS[name].rating if name == ANCHOR else None for name in names]
    for name, rating in zip(names, _core.fit_ratings(fixed, meetings), strict=True):
        assert rating is not None, f"{name} has no meeting"
        elo, _, high = rating
        print(f"| `{name}` | {round(elo, -1):.0f} | {round(high - elo, -1):.0f} |")


if __name__ == "__main__":
    main()
