"""A player as a Gomocup engine. The protocol itself is the core's."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, Literal, overload

from . import _core
from ._errors import InputError
from ._players import Player, TimedPlayer


@overload
def serve(
    player: Player, *, timed: Literal[False] = False, name: str | None = None, version: str = "", author: str = ""
) -> None: ...
@overload
def serve(
    player: TimedPlayer, *, timed: Literal[True], name: str | None = None, version: str = "", author: str = ""
) -> None: ...
def serve(player: Any, *, timed: bool = False, name: str | None = None, version: str = "", author: str = "") -> None:
    """Plays for a tournament manager or a GUI on stdin and stdout, until that says END.

    With `timed`, it calls `player(game, seconds)` with the time that the move may take. Whatever the
    player prints becomes a MESSAGE. If it raises or makes an illegal move, so does `serve`.
    """
    if not callable(player):
        raise TypeError(f"a player is a callable that takes a game, not {player!r}")
    details = {"name": name or getattr(player, "__name__", type(player).__name__), "version": version, "author": author}
    for key, text in details.items():
        if '"' in text or not text.isprintable():
            raise InputError(f"the {key} must be one line without double quotes, not {text!r}")
    about = ", ".join(f'{key}="{text}"' for key, text in details.items() if text)
    stdout = sys.stdout.buffer

    def say(line: str) -> None:
        stdout.write(f"{line}\n".encode(errors="replace"))
        stdout.flush()

    # Piskvork reads stderr too, and any line that it does not expect loses the game.
    with Messages(say) as messages, redirect_stdout(messages), redirect_stderr(messages):
        choose = player if timed else lambda game, _: player(game)
        _core.serve(choose, about, sys.stdin.buffer.readline, say)


class Messages(io.StringIO):
    """Sends each whole line that is written to it as a MESSAGE."""

    def __init__(self, say: Callable[[str], None]) -> None:
        super().__init__()
        self.say = say
        self.unfinished = ""

    def write(self, text: str) -> int:
        *lines, self.unfinished = (self.unfinished + text).replace("\r", "\n").split("\n")
        for line in filter(None, lines):
            self.say(f"MESSAGE {line}")
        return len(text)
