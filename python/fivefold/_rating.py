"""Placing a player among the rungs. The fit is that of `fivefold match`."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _core
from ._core import Game
from ._errors import IllegalMoveError, InputError
from ._players import Player
from ._rungs import RUNGS, Rung

FIRST_RUNG = "five-tuple"


class Results(NamedTuple):
    """A player's games against one opponent."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    def plus(self, game: Game, color: str) -> "Results":
        """With one more game, in which the player had `color`."""
        if game.winner is None:
            return self._replace(draws=self.draws + 1)
        if game.winner == color:
            return self._replace(wins=self.wins + 1)
        return self._replace(losses=self.losses + 1)


@dataclass(frozen=True)
class Rating:
    """An Elo rating on Fivefold's own scale, which is not that of Gomocup or of any federation."""

    elo: float
    interval: tuple[float, float]
    """Its 95% interval."""
    results: dict[str, Results]
    """Against each rung that it met, weakest first."""
    games: list[Game] = field(repr=False)
    """The player had Black in the first, the third and so on."""

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.elo:.0f} ({low:.0f} to {high:.0f}) on Fivefold's scale, from {len(self.games)} games"


def rate(
    player: Player,
    games: int = 100,
    *,
    rule: str | int = "freestyle",
    size: int | tuple[int, int] | str = 15,
    openings: Iterable[Game] | None = None,
    seed: int | None = None,
    callback: Callable[[Rating], object] | None = None,
) -> Rating:
    """Plays `player` against the rungs nearest to its strength, and fits one rating to all the games.

    Each opening is played with both colours, so `games` is rounded up to an even number. `openings` of
    your own replace the balanced ones, and bring their rule and size. `callback` gets the rating so far
    after each pair. An illegal move raises `IllegalMoveError`.
    """
    if not callable(player):
        raise TypeError(f"a player is a callable that takes a game, not {player!r}")
    if games < 1:
        raise InputError(f"games must be 1 or more, not {games}")
    rng = random.Random(seed)
    pairs = (games + 1) // 2
    if openings is None:
        openings = _core.book(rule, size) or _core.generate(rule, size, pairs, rng.getrandbits(64))
    starts = list(openings)
    if not all(isinstance(start, Game) for start in starts):
        raise TypeError("each opening must be a Game")
    if not starts or any(start.is_over for start in starts):
        raise InputError("rating needs openings, each of a game that goes on")
    rng.shuffle(starts)

    results: dict[str, Results] = {}
    played: list[Game] = []
    rung = RUNGS[FIRST_RUNG]
    for pair in range(pairs):
        for color in ("black", "white"):
            opponent = rung.player(rng.getrandbits(64))
            black, white = (player, opponent) if color == "black" else (opponent, player)
            game = play_out(black, white, starts[pair % len(starts)])
            results[rung.name] = results.get(rung.name, Results()).plus(game, color)
            played.append(game)
        rating = fit(results, played)
        if callback is not None:
            callback(rating)
        rung = rng.choice(nearest_rungs(rating.elo))
    return rating


def play_out(black: Player, white: Player, start: Game | None = None) -> Game:
    """The whole game of two players, from a copy of `start` or else from the empty board."""
    game = Game() if start is None else start.copy()
    while not game.is_over:
        player = black if game.mover == "black" else white
        move = player(game.copy())
        try:
            game.play(move)
        except IllegalMoveError as error:
            raise type(error)(f"{error}, in {game!r}") from None
    return game


def nearest_rungs(elo: float) -> list[Rung]:
    """Three, so that no one opponent's style decides a rating."""
    return sorted(RUNGS.values(), key=lambda rung: abs(rung.rating - elo))[:3]


def fit(results: dict[str, Results], played: list[Game]) -> Rating:
    met = {name: results[name] for name in RUNGS if name in results}
    fixed = [None, *(RUNGS[name].rating for name in met)]
    meetings = [(0, index, *tally) for index, tally in enumerate(met.values(), start=1)]
    fitted = _core.fit_ratings(fixed, meetings)[0]
    assert fitted is not None, "the player has played"
    elo, low, high = fitted
    return Rating(elo, (low, high), met, played.copy())
