import asyncio
import concurrent.futures
import math
import subprocess
import sys

import pytest

import fivefold
from fivefold import Engine, Game, Report

QUIET = Game("h8 i9 j10 h9", rule="renju")


@pytest.fixture
def engine() -> Engine:
    return Engine(time=math.inf, hash_mb=4)


def test_a_stop_cannot_come_too_early_or_hit_a_later_search(engine: Engine) -> None:
    for _ in range(20):
        search = engine.background.analyse(QUIET)
        search.stop()
        assert engine.analyse(QUIET, depth=2).depth == 2
        assert QUIET.is_legal(search.result().best)
    later = engine.background.analyse(QUIET, depth=5)
    search.stop()
    assert later.result().depth == 5
    assert not engine.stop()
    solving = engine.background.solve(QUIET)
    assert engine.stop()
    assert solving.result().verdict == "unknown"


def test_its_arguments_are_read_before_it_is_handed_out(engine: Engine) -> None:
    game = Game.set_up("a1 b1 c1 d1", "h8")
    search = engine.background.choose(game, nodes=100)
    game.play("e1")
    assert search.result() == "e1"
    with pytest.raises(fivefold.InputError):
        engine.background.analyse(QUIET, lines=0)
    with pytest.raises(fivefold.GameOverError):
        engine.background.analyse(game).result()


def test_reports_come_until_its_block_is_left(engine: Engine) -> None:
    heard: list[Report] = []
    with engine.background.analyse(QUIET, callback=heard.append) as search:
        assert next(report for report in search if report.depth == 3)
        with pytest.raises(fivefold.BusyError):
            engine.background.choose(QUIET)
        with pytest.raises(concurrent.futures.TimeoutError):
            search.result(timeout=0)
    assert list(search) == heard
    assert search.done()
    assert search.report == heard[-1]


def test_a_cancelled_search_has_no_answer(engine: Engine) -> None:
    search = engine.background.evaluate([QUIET] * 3, time=math.inf)
    search.cancel()
    with pytest.raises(concurrent.futures.CancelledError):
        search.result()


def test_a_cancelled_task_frees_the_engine_at_once(engine: Engine) -> None:
    async def analyse() -> Report:
        return await engine.background.analyse(QUIET)

    async def main() -> None:
        task = asyncio.create_task(analyse())
        await asyncio.sleep(0)
        task.cancel()
        assert QUIET.is_legal(await engine.background.choose(QUIET, nodes=100))
        with pytest.raises(asyncio.CancelledError):
            await task
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(analyse(), 0.02)
        engine.clear()
        assert [report.depth async for report in engine.background.analyse(QUIET, depth=3)] == [1, 2, 3]

    asyncio.run(main())


def test_an_endless_search_does_not_keep_python_from_exiting() -> None:
    script = "from fivefold import *; Engine(hash_mb=4).background.analyse(Game('h8'), time=1e6)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, timeout=60).stderr == b""
