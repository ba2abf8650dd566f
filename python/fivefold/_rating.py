"""Rating a player by games against the ladder."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _core
from ._core import Game
from ._errors import IllegalMoveError, InputError
from ._placement import Placement
from ._players import Player
from ._rungs import LADDER

FIRST_LEVEL = 7

# Games cannot tell players apart if, of at least this many pairs, this share was even, and the interval is this wide.
FEWEST_PAIRS = 5
EVEN_SHARE = 0.7
USELESS_WIDTH = 1500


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
    """The rating of a rung against which the player would score half."""
    interval: tuple[float, float]
    """Its 95% interval. The upper end is infinite if the player may be stronger than every rung."""
    results: dict[str, Results]
    """Against each rung that it met, weakest first."""
    games: list[Game] = field(repr=False)
    """The player had Black in the first, the third and so on."""
    caveat: str | None = None
    """Why the rating says little, if these games cannot tell players apart."""

    def __str__(self) -> str:
        low, high = self.interval
        text = f"{self.elo:.0f} ({low:.0f} to {high:.0f}) on Fivefold's scale, from {len(self.games)} games"
        return text if self.caveat is None else f"{text}; {self.caveat}"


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
    """Plays `player` against the levels near its strength, and finds where it would score half.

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

    trial = Trial()
    level = FIRST_LEVEL
    for pair in range(pairs):
        start = starts[pair % len(starts)]
        as_black = play_out(player, LADDER[level].player(rng.getrandbits(64)), start)
        as_white = play_out(LADDER[level].player(rng.getrandbits(64)), player, start)
        trial.add(level, as_black, as_white)
        if callback is not None:
            callback(trial.rating())
        level = trial.placement.next_level(rng)
    return trial.rating()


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


class Trial:
    """A player's games against the ladder, in pairs."""

    def __init__(self) -> None:
        self.placement = Placement()
        self._results: dict[int, Results] = {}
        self._games: list[Game] = []
        self._seen: set[tuple[int, str, str]] = set()
        self._even_pairs = 0

    def add(self, level: int, as_black: Game, as_white: Game) -> None:
        self._games += [as_black, as_white]
        self._results[level] = self._results.get(level, Results()).plus(as_black, "black").plus(as_white, "white")
        wins, _, losses = Results().plus(as_black, "black").plus(as_white, "white")
        self._even_pairs += wins == losses
        # A pair that repeats another, move for move, is no more evidence.
        pair = (level, repr(as_black), repr(as_white))
        if pair not in self._seen:
            self._seen.add(pair)
            self.placement.add(LADDER[level].rating, wins - losses)

    def rating(self) -> Rating:
        elo, interval = self.placement.estimate()
        results = {LADDER[level].name: self._results[level] for level in sorted(self._results)}
        return Rating(elo, interval, results, self._games.copy(), self._caveat(*interval))

    def _caveat(self, low: float, high: float) -> str | None:
        pairs = len(self._games) // 2
        width = min(high, LADDER[-1].rating) - low
        if pairs < FEWEST_PAIRS or self._even_pairs < EVEN_SHARE * pairs or width < USELESS_WIDTH:
            return None
        cause = "draws" if 2 * sum(game.winner is None for game in self._games) >= pairs else "wins for one colour"
        return (
            "this board and these openings cannot tell such players apart: "
            f"{self._even_pairs} of {pairs} pairs of games were even, by {cause}"
        )
