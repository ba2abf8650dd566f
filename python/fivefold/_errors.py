"""What can go wrong. A file that the system refuses raises Python's own `OSError`."""


class FivefoldError(Exception):
    """The base of all of Fivefold's exceptions."""


class InputError(FivefoldError, ValueError):
    """A value is no point, rule, size, level, limit or the like."""


class IllegalMoveError(FivefoldError, ValueError):
    """The point is taken or off the board, the move is forbidden, or the game has ended."""


class ForbiddenMoveError(IllegalMoveError):
    """Renju forbids the move to Black."""


class GameOverError(IllegalMoveError):
    """The game has ended."""


class RecordError(FivefoldError, ValueError):
    """A record cannot be read, replayed, or written in that format."""


class DatabaseError(FivefoldError, ValueError):
    """A database is damaged, or has no place for a position or a text."""


class ProofError(FivefoldError, ValueError):
    """The text is no proof, or one that does not hold."""


class WeightsError(FivefoldError, ValueError):
    """The file holds no network."""


class ConflictError(FivefoldError):
    """Saving would lose something that the file holds, or another program has changed the file."""


class BusyError(FivefoldError, RuntimeError):
    """The engine or reader is at work on another thread, or is the one that called this callback."""


class RecordWarning(UserWarning):
    """Something had to be assumed, skipped or left out in reading or writing."""
