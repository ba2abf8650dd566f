"""Searches that go on in the background, for threads and for asyncio alike."""

from __future__ import annotations

import atexit
import contextlib
import functools
import os
import sys
import threading
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from concurrent.futures import CancelledError, Future
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeAlias, TypeVar

from ._core import Engine
from ._results import Report

if TYPE_CHECKING:
    from typing_extensions import Self

T = TypeVar("T")
P = ParamSpec("P")

Link: TypeAlias = "Future[tuple[Report, Link] | None]"
"""A report to come with the link after it, or None at the end of the search."""

_running: set[Search[Any]] = set()


class Search(Generic[T]):
    """A search from `Engine.background`. Take its answer by `result()` or by `await`.

    An analysis also gives its reports, to `for` or to `async for`. Leaving a `with` block stops it, and
    cancelling a task that waits for it cancels it.
    """

    def __init__(self, engine: Engine, work: Callable[[Engine, Callable[[Report], None]], T]) -> None:
        self.report: Report | None = None
        """The latest report of an analysis."""
        self._answer: Future[T] = Future()
        self._first: Link = Future()
        self._last = self._first
        self._is_cancelled = False
        self._stop: Future[Callable[[], None]] = Future()
        # It can be stopped from the first moment, since it is handed out only once it has begun.
        engine = engine._announcing(self._stop.set_result)
        self._thread = threading.Thread(target=self._run, args=(work, engine), name="fivefold", daemon=True)
        self._thread.start()
        try:
            self._stop.result()
        except BaseException:
            # After Ctrl-C it may yet begin.
            self._stop.add_done_callback(lambda _: self._stop_if_begun())
            raise

    def stop(self) -> None:
        """Asks for the best answer so far. The engine can take its next search at once."""
        self._stop.result()()

    def cancel(self) -> None:
        """Stops it and gives up its answer, unless that has come: to ask for it raises `CancelledError`."""
        self._is_cancelled |= not self.done()
        self.stop()

    def done(self) -> bool:
        """Whether it has ended."""
        return self._answer.done()

    def result(self, timeout: float | None = None) -> T:
        """Waits for its answer. After `timeout` seconds it raises `concurrent.futures.TimeoutError`, and goes on."""
        self._wait(self._answer, timeout)
        if self._is_cancelled:
            raise CancelledError
        return self._answer.result()

    def __await__(self) -> Generator[Any, None, T]:
        yield from self._arrival_of(self._answer).__await__()
        return self._answer.result()

    def __iter__(self) -> Iterator[Report]:
        link = self._first
        while True:
            self._wait(link)
            if (news := link.result()) is None:
                break
            report, link = news
            yield report
        self._answer.result()

    async def __aiter__(self) -> AsyncIterator[Report]:
        link = self._first
        while True:
            await self._arrival_of(link)
            if (news := link.result()) is None:
                break
            report, link = news
            yield report
        self._answer.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<Search {'cancelled' if self._is_cancelled else 'done' if self.done() else 'running'}>"

    def _stop_if_begun(self) -> None:
        if self._stop.exception() is None:
            self.stop()

    def _run(self, work: Callable[[Engine, Callable[[Report], None]], T], engine: Engine) -> None:
        _running.add(self)
        try:
            self._answer.set_result(work(engine, self._tell))
        except BaseException as error:
            self._answer.set_exception(error)
            if not self._stop.done():
                self._stop.set_exception(error)
        finally:
            self._last.set_result(None)
            _running.discard(self)

    def _tell(self, report: Report) -> None:
        self.report = report
        link, self._last = self._last, Future()
        link.set_result((report, self._last))

    def _wait(self, future: Future[Any], timeout: float | None = None) -> None:
        try:
            future.exception(timeout)
        except KeyboardInterrupt:
            self.stop()
            raise

    async def _arrival_of(self, future: Future[Any]) -> None:
        # It is slow to import, and whoever awaits has done so.
        import asyncio

        search = self

        class Arrival(asyncio.Future[None]):
            """A task that is cancelled calls this at once, and runs again only later."""

            def cancel(self, msg: Any | None = None) -> bool:
                search.cancel()
                return super().cancel(msg)

            def announce(self) -> None:
                if not self.done():
                    self.set_result(None)

        def wake(_: object) -> None:
            # The loop may have been closed.
            with contextlib.suppress(RuntimeError):
                arrival.get_loop().call_soon_threadsafe(arrival.announce)

        arrival = Arrival()
        future.add_done_callback(wake)
        await arrival
        if self._is_cancelled:
            raise asyncio.CancelledError


def _started(method: Callable[Concatenate[Engine, P], T]) -> Callable[Concatenate[Background, P], Search[T]]:
    @functools.wraps(method)
    def start(background: Background, /, *arguments: P.args, **keywords: P.kwargs) -> Search[T]:
        callback: Any = keywords.get("callback")

        def work(engine: Engine, tell: Callable[[Report], None]) -> T:
            def listen(report: Report) -> None:
                tell(report)
                if callback is not None:
                    callback(report)

            if start.__name__ == "analyse":
                keywords["callback"] = listen
            return method(engine, *arguments, **keywords)

        return Search(background.engine, work)

    return start


class Background:
    """An engine's searches, each of which returns a `Search` at once. A `callback` runs on the search's thread."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    choose = _started(Engine.choose)
    analyse = _started(Engine.analyse)
    evaluate = _started(Engine.evaluate)
    solve = _started(Engine.solve)
    first_moves = _started(Engine.first_moves)
    replies = _started(Engine.replies)
    review = _started(Engine.review)
    swap2 = _started(Engine.swap2)


@atexit.register
def _finish_all() -> None:
    """An analysis then still stores its result, and no thread is left running as Python shuts down."""
    for search in _running.copy():
        search._stop_if_begun()
        search._thread.join(timeout=5)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_running.clear)
