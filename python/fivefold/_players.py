"""What counts as a move, and as a player."""

from collections.abc import Callable, Sequence
from typing import SupportsIndex, TypeAlias

from ._core import Game, Point

PointLike: TypeAlias = Point | str | Sequence[SupportsIndex] | SupportsIndex
"""A `Point`, a name such as "h8", a pair `(x, y)`, or an index `y * width + x`."""

Player: TypeAlias = Callable[[Game], PointLike]
"""Anything that takes a game and returns a move. The game is its own copy."""

TimedPlayer: TypeAlias = Callable[[Game, float], PointLike]
"""The same, which is also told the seconds that it may take."""
