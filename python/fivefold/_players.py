"""What counts as a move, and as a player."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import SupportsIndex, TypeAlias

from ._core import Game, Point

PointLike: TypeAlias = Point | str | Sequence[SupportsIndex] | SupportsIndex
"""A `Point`, a name such as "h8", a pair `(x, y)`, or an index `y * width + x`."""

Player: TypeAlias = Callable[[Game], PointLike]
"""Anything that takes a game and returns a move. The game is its own copy."""

TimedPlayer: TypeAlias = Callable[[Game, float], PointLike]
"""The same, which is also told the seconds that it may take."""

Swap2Choice: TypeAlias = str | Point | Iterable[PointLike]
"""The word "swap", or the stones to add: a `Point`, names such as "h8 i9", or a list."""


@dataclass(frozen=True)
class CarelessPlayer:
    """Leaves the share `care` of its moves to another player, and makes the rest at random."""

    player: Player
    care: float
    rng: random.Random | None = None
    """Without one it asks the system, so that its copies in other processes play other games."""

    def __call__(self, game: Game) -> PointLike:
        rng = self.rng or random.SystemRandom()
        if rng.random() < self.care or game.is_over:
            return self.player(game)
        return rng.choice(game.legal_moves)
