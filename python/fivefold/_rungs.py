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


_RUNGS = [
    Rung("random", 0, "beginner", care=0.0),
    Rung("beginner-5%", 320, "beginner", care=0.05),
    Rung("beginner-12%", 510, "beginner", care=0.12),
    Rung("beginner-25%", 830, "beginner", care=0.25),
    Rung("beginner-50%", 1180, "beginner", care=0.5),
    Rung("beginner-75%", 1530, "beginner", care=0.75),
    Rung("beginner", 1890, "beginner"),
    Rung("five-tuple", 2180, "five-tuple"),
    Rung("hand-set-1", 2480, "max", nodes=1, weights="none"),
    Rung("hand-set-100", 2720, "max", nodes=100, weights="none"),
    Rung("hand-set-1k", 3110, "max", nodes=1_000, weights="none"),
    Rung("nodes-1", 3260, "max", nodes=1),
    Rung("club", 3400, "club"),
    Rung("nodes-100", 3530, "max", nodes=100),
    Rung("nodes-300", 3700, "max", nodes=300),
    Rung("nodes-1k", 4020, "max", nodes=1_000),
    Rung("nodes-3k", 4270, "max", nodes=3_000),
    Rung("nodes-10k", 4550, "max", nodes=10_000),
    Rung("expert", 4780, "expert"),
    Rung("nodes-30k", 4810, "max", nodes=30_000),
]

RUNGS = {rung.name: rung for rung in _RUNGS}
"""The rungs by name, weakest first."""
