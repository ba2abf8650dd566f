import _thread
import math
import pickle
import signal
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import fivefold
from fivefold import Engine, Game, Report

QUIET = Game("h8 i9 j10 h9", rule="renju")
WON = Game("h8 a1 i8 a3 g6 a9 g7 o1")


def test_a_seed_repeats_a_game() -> None:
    first, second = (fivefold.play_out(Engine("club", seed=1, nodes=200), Engine("beginner", seed=2)) for _ in "12")
    assert first == second


def test_excluded_moves_are_left_out() -> None:
    game = Game.set_up("a1 b1 c1 d1", "h8")
    assert Engine(nodes=100).choose(game) == "e1"
    assert Engine(nodes=100).choose(game, exclude="e1") != "e1"
    assert Engine(nodes=100).analyse(game, exclude=["e1"]).best != "e1"
    for search in (Engine().choose, Engine().analyse, Engine(1).choose):
        with pytest.raises(fivefold.InputError, match="every legal move is excluded"):
            search(game, exclude=set(game.legal_moves))


def test_a_level_is_a_number_or_a_name() -> None:
    assert [Engine(level=5).level, Engine("5").level, Engine("club").level] == ["5", "5", "club"]
    assert fivefold.play_out(Engine(1, seed=1), Engine(level=12, seed=1)).winner == "white"


def test_a_callback_hears_each_depth_and_may_stop() -> None:
    engine, depths = Engine(), []

    def listen(report: Report) -> None:
        depths.append(report.depth)
        with pytest.raises(fivefold.BusyError):
            engine.choose(QUIET)
        if report.depth == 3:
            engine.stop()

    report = engine.analyse(QUIET, time=math.inf, callback=listen)
    assert depths[:3] == [1, 2, 3]
    assert pickle.loads(pickle.dumps(report)) == report
    assert engine.analyse(QUIET, depth=4).depth == 4


def test_an_exception_in_a_callback_ends_the_search() -> None:
    with pytest.raises(ZeroDivisionError):
        Engine().analyse(QUIET, time=math.inf, callback=lambda _: 1 / 0)


@pytest.mark.parametrize("search", [Engine.choose, Engine.analyse, Engine.solve, Engine.replies, Engine.review])
def test_ctrl_c_ends_a_search_that_has_released_the_gil(search: Callable[..., object]) -> None:
    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    engine = Engine(threads=2, hash_mb=16)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search(engine, Game("h8 i9 a1 o15", rule="renju"), time=60)
    assert QUIET.is_legal(engine.choose(QUIET, nodes=100))


@pytest.mark.parametrize(
    "options",
    [
        {"level": "god"},
        {"level": 0},
        {"level": 21},
        {"level": 7.5},
        {"threads": 0},
        {"hash_mb": -1},
        {"time": -1},
        {"time": math.nan},
        {"nodes": 0},
        {"increment": 1},
    ],
)
def test_bad_settings_are_refused(options: dict[str, Any]) -> None:
    with pytest.raises(fivefold.InputError):
        Engine(**options)


def test_other_mistakes_have_their_own_exceptions() -> None:
    with pytest.raises(TypeError, match="seconds"):
        Engine(seconds=1)  # type: ignore[call-arg]
    with pytest.raises(fivefold.WeightsError):
        Engine(weights=__file__)
    with pytest.raises(fivefold.GameOverError):
        Engine().analyse(Game("h8 a1 i8 a2 j8 a3 k8 a4 l8"))
    with pytest.raises(fivefold.ProofError):
        fivefold.Proof("{}")


def test_a_proof_wins_and_passes_the_program(tmp_path: Path) -> None:
    engine = Engine(nodes=200_000)
    proof = engine.solve(WON, "threats").proof
    assert proof is not None
    assert Game(WON.moves + proof.main_line).winner == "black"
    assert pickle.loads(pickle.dumps(proof)).main_line == proof.main_line
    (tmp_path / "proof.json").write_text(proof.to_json())
    subprocess.run(["fivefold", "verify", tmp_path / "proof.json"], check=True)
    assert engine.solve(WON, "fours").verdict == "none"
    assert engine.solve(QUIET, nodes=10).verdict == "unknown"


def test_the_verdict_on_each_move() -> None:
    game = Game.set_up("a1 b1 c1 d1", "h8")
    engine = Engine(nodes=200_000)
    assert engine.first_moves(game, "fours")[fivefold.Point("e1")]
    assert [point for point, win in engine.replies(game.passed(), "fours").items() if not win] == ["e1"]


def test_a_game_and_its_record_get_one_review() -> None:
    game = Game("h8 a1 i8 a3 j8 a5 c3")
    moves = Engine(seed=1).review(game, nodes=300)
    assert [move.played for move in moves] == game.moves
    assert moves[-1].best_score.forced_in == 3
    assert moves == Engine(seed=1).review(fivefold.Record(game), nodes=300)


def test_a_review_gives_each_mistake_its_reason() -> None:
    game = Game("h8h9i8i9j8a1k8a2c3a3c4a5g8")
    moves = Engine().review(game, nodes=1000)
    reasons = {move.number: move.reason for move in moves if move.is_mistake}
    assert (reasons[6], reasons[9], reasons[11]) == ("ignored-three", "missed-five", "missed-five")
    three = moves[5]
    assert (three.grade, three.stones) == ("blunder", Game("h8 i8 j8").moves)
    assert three.words
    assert "open three" in three.words
    assert three.words in str(three)
    assert Game(game.moves[:6] + (three.punishment or [])).winner == "black"
    assert sorted(move.color for move in moves if move.is_worst) == ["black", "white"]
    assert pickle.loads(pickle.dumps(moves)) == moves


def test_the_best_move_costs_nothing_and_any_engine_gives_the_same_review() -> None:
    game = fivefold.play_out(Engine(9, seed=1), Engine(10, seed=2))
    used = Engine(3, threads=2, hash_mb=1)
    used.analyse(Game(game.moves[:6]), nodes=5000)
    moves = used.review(game, nodes=500)
    assert moves == Engine().review(game, nodes=500)
    assert {move.cost for move in moves if move.played == move.best} == {0}
    assert min(move.cost for move in moves) == 0
