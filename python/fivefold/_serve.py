"""A player as a Gomocup engine. The protocol itself is the core's."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from typing import Any, Literal, overload

from . import _core
from ._core import Game, Point
from ._errors import InputError
from ._players import Player, Swap2Choice, TimedPlayer


@overload
def serve(
    player: Player,
    *,
    timed: Literal[False] = False,
    swap2: Callable[[Game], Swap2Choice] | None = None,
    name: str | None = None,
    version: str = "",
    author: str = "",
) -> None: ...
@overload
def serve(
    player: TimedPlayer,
    *,
    timed: Literal[True],
    swap2: Callable[[Game, float], Swap2Choice] | None = None,
    name: str | None = None,
    version: str = "",
    author: str = "",
) -> None: ...
def serve(
    player: Any, *, timed: bool = False, swap2: Any = None, name: str | None = None, version: str = "", author: str = ""
) -> None:
    """Plays for a tournament manager or a GUI on stdin and stdout, until that says END.

    With `timed`, it calls `player(game, seconds)` with the time that the move may take. Whatever the
    player prints becomes a MESSAGE. If it raises or makes an illegal move, so does `serve`.

    `swap2` is called in the same way when a game opens by that rule. On the empty board it returns three
    stones. After three or five it returns "swap" to take Black, or White's move to take White, and after
    three it may add two. Without it, the player's own moves are the three stones, and it always takes White.
    """
    if not callable(player):
        raise TypeError(f"a player is a callable that takes a game, not {player!r}")
    if swap2 is not None and not callable(swap2):
        raise TypeError(f"swap2 is a callable that takes a game, not {swap2!r}")
    details = {"name": name or getattr(player, "__name__", type(player).__name__), "version": version, "author": author}
    for key, text in details.items():
        if '"' in text or not text.isprintable():
            raise InputError(f"the {key} must be one line without double quotes, not {text!r}")
    about = ", ".join(f'{key}="{text}"' for key, text in details.items() if text)
    stdout = sys.stdout.buffer

    def say(line: str) -> None:
        stdout.write(f"{line}\n".encode(errors="replace"))
        stdout.flush()

    def with_time(function: Any) -> Any:
        return function if timed else lambda game, _: function(game)

    choose = with_time(player)
    opener = partial(play_on, choose) if swap2 is None else with_time(swap2)
    # Piskvork reads stderr too, and any line that it does not expect loses the game.
    with Messages(say) as messages, redirect_stdout(messages), redirect_stderr(messages):
        _core.serve(choose, opener, about, sys.stdin.buffer.readline, say)


def play_on(player: TimedPlayer, game: Game, seconds: float) -> list[Point]:
    """The answer in swap2 of a player that can only move."""
    count = 1 if game.moves else 3
    for _ in range(count):
        game.play(player(game.copy(), seconds / count))
    return game.moves[-count:]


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
