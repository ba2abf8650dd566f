"""The answers of the engine, the database and the explorer. The native module fills their fields in order."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

if TYPE_CHECKING:
    from ._core import Point, Proof

Color: TypeAlias = Literal["black", "white"]
Outcome: TypeAlias = Literal["black", "white", "draw"]
Reason: TypeAlias = Literal["missed-five", "ignored-four", "ignored-three", "allowed-win", "missed-win", "lost-ground"]


class Limits(TypedDict, total=False):
    """The keywords that limit a search. The first limit reached ends it. Times are in seconds."""

    time: float | None
    nodes: int | None
    depth: int | None
    clock: float | None
    increment: float | None


@dataclass(frozen=True)
class Foul:
    """Why a point is forbidden, with the stones of each overline, four or three."""

    kind: Literal["overline", "double-four", "double-three"]
    lines: list[list[Point]]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Score:
    """How a side stands. It prints as a number, or as +M7 or -M6 for a forced result."""

    win_chance: float
    """The expected result from 0 to 1, with a draw as a half."""
    value: int | None
    """Unless the result is forced. 200 more multiplies the odds of winning by e."""
    forced_in: int | None
    """The most moves of both sides to the five: positive for a win, and negative for a loss."""
    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Score {self.text}, {self.win_chance:.0%}>"


@dataclass(frozen=True)
class Line:
    """A move with the play expected to follow, and the score of the side that makes it."""

    moves: list[Point]
    score: Score
    draw_chance: float | None
    """None if the network cannot tell."""


@dataclass(frozen=True)
class Report:
    """What a search knows so far. Its lines are best first."""

    lines: list[Line]
    depth: int
    nodes: int
    time: float

    @property
    def best(self) -> Point:
        """The best move."""
        return self.lines[0].moves[0]

    @property
    def score(self) -> Score:
        """How the side to move stands."""
        return self.lines[0].score


@dataclass(frozen=True)
class Solution:
    """The solver's answer, which is true only for a win. It is "unknown" if a limit was reached first."""

    verdict: Literal["win", "none", "unknown"]
    proof: Proof | None

    def __bool__(self) -> bool:
        return self.verdict == "win"


@dataclass(frozen=True)
class ReviewedMove:
    """One move beside the best one, with both scores for its own colour. It prints as sentences."""

    number: int
    color: Color
    played: Point
    score: Score
    best: Point
    best_score: Score
    better_line: list[Point]
    """Empty if the best move was played."""
    is_mistake: bool
    """Whether it has a `reason`. The fields from there on are set only for a mistake."""
    lost_win: Literal["missed", "thrown-away"] | None
    text: str = field(repr=False)
    is_in_opening: bool = False
    """Whether an opening rule or a match's book placed it, so that it is not judged."""
    reason: Reason | None = None
    grade: Literal["inaccuracy", "mistake", "blunder"] | None = None
    words: str | None = None
    """The reason as a sentence."""
    stones: list[Point] | None = None
    """The stones that show the reason."""
    cause: str | None = None
    """What is made or missed, such as "five", "four-three", "double-three" or "trap", if one thing decides."""
    loses: bool = False
    """Whether it gives the opponent a forced win that a better move would not."""
    punishment: list[Point] | None = None
    """The play expected after it, starting with the opponent's answer."""
    is_worst: bool = False
    """Whether it is the worst mistake of its colour."""

    @property
    def cost(self) -> float:
        """How much of its player's chance it gives up, from 0 to 1. The best move costs nothing."""
        return self.best_score.win_chance - self.score.win_chance

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class MoveValue:
    """What a database knows of a move, for the side that makes it."""

    tag: str
    """What a board shows on it, such as w11 or 59%."""
    verdict: Literal["win", "loss", "draw", "play", "banned", "other"] | None
    score: Score | None
    depth: int
    source: Literal["proof", "search", "claim"] | None = None
    """Where a win, a loss or a draw comes from."""


@dataclass(frozen=True)
class Entry:
    """What a database knows of a position. The value is that of the move that led to it."""

    value: MoveValue
    comment: str
    labels: dict[Point, str]


@dataclass(frozen=True)
class Tally:
    """How some games ended. One without a result counts only among the games."""

    games: int
    black: int
    draws: int
    white: int
    black_score: float | None
    """Black's share of the points, if any game has a result."""


@dataclass(frozen=True, slots=True)
class FoundGame:
    """A game that fits a search. `Explorer.game` and `Explorer.record` open it."""

    black: str | None
    white: str | None
    event: str | None
    date: str | None
    outcome: Outcome | None
    next_move: Point | None
    path: str
    index: int
    """Which of its file's games it is, from zero."""
    id: int = field(repr=False)


@dataclass(frozen=True)
class Found:
    """The answer of an explorer: the next moves, commonest first, and the games, latest first."""

    total: Tally
    moves: dict[Point, Tally]
    games: list[FoundGame] = field(repr=False)
