"""Gomoku, renju and caro: fast rules, a strong engine, ratings and tournaments.

>>> game = Game("h8 a1 i8 a3 j8 a5 k8 g8", rule="renju")
>>> game.play(Engine().choose(game, time=0.1))
>>> game.winner
'black'

The manual is docs/python.md.
"""

from . import _core, _errors
from . import _saving as _saving
from ._core import Database, Engine, Explorer, Game, Node, Point, Proof, Record, read_records, write_records
from ._errors import (
    BusyError,
    ConflictError,
    DatabaseError,
    FivefoldError,
    ForbiddenMoveError,
    GameOverError,
    IllegalMoveError,
    InputError,
    ProofError,
    RecordError,
    RecordWarning,
    WeightsError,
)
from ._players import Player, PointLike, Swap2Choice, TimedPlayer
from ._rating import Rating, Results, play_out, rate
from ._results import (
    Color,
    Entry,
    Foul,
    Found,
    FoundGame,
    Limits,
    Line,
    MoveValue,
    Outcome,
    Reason,
    Report,
    ReviewedMove,
    Score,
    Solution,
    Tally,
)
from ._rungs import RUNGS, Rung
from ._search import Background, Search
from ._serve import serve

__version__ = _core.VERSION

__all__ = [
    "RUNGS",
    "Background",
    "BusyError",
    "Color",
    "ConflictError",
    "Database",
    "DatabaseError",
    "Engine",
    "Entry",
    "Explorer",
    "FivefoldError",
    "ForbiddenMoveError",
    "Foul",
    "Found",
    "FoundGame",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "InputError",
    "Limits",
    "Line",
    "MoveValue",
    "Node",
    "Outcome",
    "Player",
    "Point",
    "PointLike",
    "Proof",
    "ProofError",
    "Rating",
    "Reason",
    "Record",
    "RecordError",
    "RecordWarning",
    "Report",
    "Results",
    "ReviewedMove",
    "Rung",
    "Score",
    "Search",
    "Solution",
    "Swap2Choice",
    "Tally",
    "TimedPlayer",
    "WeightsError",
    "play_out",
    "rate",
    "read_records",
    "serve",
    "write_records",
]

# Tracebacks then give the names by which to catch them.
for _exception in vars(_errors).values():
    if isinstance(_exception, type):
        _exception.__module__ = __name__
