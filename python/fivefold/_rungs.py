"""Opponents of known strength. `scripts/measure_rungs.py` gives their ratings, and `docs/python.md` the method."""

import random
from dataclasses import dataclass

from ._core import Engine
from ._players import CarelessPlayer, Player


@dataclass(frozen=True)
class Rung:
    """An opponent with a fixed rating on Fivefold's own scale, where `random` has 0."""

    name: str
    rating: int
    level: str
    nodes: int | None = None
    """The nodes for a move, if the level has no limit of its own."""
    care: float = 1.0
    """The share of its moves that the engine chooses. The others are random."""
    weights: str | None = None
    """As for an `Engine`, where "none" means the hand-set scores."""

    def player(self, seed: int | None = None) -> Player:
        """A new player of this strength, on any machine. It can be pickled."""
        rng = None if seed is None else random.Random(seed)
        engine_seed = None if rng is None else rng.getrandbits(64)
        engine = Engine(self.level, seed=engine_seed, weights=self.weights, nodes=self.nodes, time=float("inf"))
        return CarelessPlayer(engine, self.care, rng)


TOP_NODES = 500_000
"""The nodes that level 20 gets, which has no limit of its own."""

_RATINGS = [460, 650, 810, 1070, 1250, 1540, 1810, 2080, 2280, 2530]
_RATINGS += [2770, 3000, 3250, 3480, 3700, 3950, 4180, 4370, 4530, 4860]

LADDER = [
    Rung("random", 0, "1", care=0.0),
    *(Rung(str(number), rating, str(number)) for number, rating in enumerate(_RATINGS[:-1], start=1)),
    Rung("20", _RATINGS[-1], "20", nodes=TOP_NODES),
]
"""The rungs that make the scale, and that `rate` plays against. Each level stands at the index of its number."""

OTHERS = [
    Rung("beginner-5%", 120, "beginner", care=0.05),
    Rung("beginner-12%", 320, "beginner", care=0.12),
    Rung("beginner-25%", 520, "beginner", care=0.25),
    Rung("beginner-50%", 780, "beginner", care=0.5),
    Rung("beginner-75%", 1020, "beginner", care=0.75),
    Rung("five-tuple", 1920, "five-tuple"),
    Rung("hand-set-1", 2220, "max", nodes=1, weights="none"),
    Rung("hand-set-100", 2440, "max", nodes=100, weights="none"),
    Rung("hand-set-1k", 2780, "max", nodes=1_000, weights="none"),
    Rung("nodes-1", 2780, "max", nodes=1),
    Rung("nodes-100", 3100, "max", nodes=100),
    Rung("nodes-300", 3360, "max", nodes=300),
    Rung("nodes-1k", 3640, "max", nodes=1_000),
    Rung("nodes-3k", 3880, "max", nodes=3_000),
    Rung("nodes-10k", 4160, "max", nodes=10_000),
    Rung("nodes-30k", 4400, "max", nodes=30_000),
]
"""Players of other styles, which `rate` has placed on the ladder."""

_NAMED = [Rung(name, LADDER[number].rating, name) for name, number in [("beginner", 6), ("club", 13), ("expert", 19)]]

RUNGS = {rung.name: rung for rung in sorted([*LADDER, *_NAMED, *OTHERS], key=lambda rung: rung.rating)}
"""The rungs by name, weakest first."""
