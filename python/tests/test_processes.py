"""Engines and databases in worker processes, and at the end of a script."""

import copy
import multiprocessing
import pickle
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import fivefold
from fivefold import Database, Engine, Game, Player

NEVER_COLLECTED: list[Database] = []

forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def run(script: str) -> str:
    imports = "import multiprocessing, os, threading, time\nfrom fivefold import *\n"
    return subprocess.check_output([sys.executable, "-c", imports + script], text=True, timeout=120)


def self_play(player: Player, _: object = None) -> Game:
    return fivefold.play_out(player, player)


def comment(move: str) -> None:
    NEVER_COLLECTED.append(Database("notes.db"))
    NEVER_COLLECTED[-1].set_comment(Game(move), move)


def test_a_copy_of_an_engine_has_its_settings() -> None:
    engine = Engine(3, seed=5, nodes=50, hash_mb=1, weights="none")
    twins = [pickle.loads(pickle.dumps(engine)), copy.deepcopy(engine)]
    game = self_play(engine)
    for twin in twins:
        assert (twin.level, self_play(twin)) == ("3", game)
        assert twin.analyse(Game("h8")).lines == Engine(nodes=50, hash_mb=1, weights="none").analyse(Game("h8")).lines


@forks
@pytest.mark.parametrize("player", ["Engine(3)", "made", "rung"])
def test_forked_workers_play_different_games(player: str) -> None:
    script = f"""
made, rung = Engine(3), RUNGS["random"].player()
play_out(made, rung)
def play(_):
    return repr(play_out({player}, {player}))
with multiprocessing.get_context("fork").Pool(4, maxtasksperchild=1) as pool:
    print(len(set(pool.map(play, range(8), 1))))
"""
    assert run(script) == "8\n"


def test_the_players_of_the_rungs_can_be_sent_to_workers() -> None:
    for rung in fivefold.RUNGS.values():
        assert pickle.loads(pickle.dumps(rung.player()))(Game.set_up("a1 b1 c1 d1", "h8"))
    weakest = next(iter(fivefold.RUNGS.values()))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        first, second = pool.map(partial(self_play, weakest.player()), range(2), 1)
        assert first != second
        assert pool.apply(self_play, [weakest.player(seed=1)]) == self_play(weakest.player(seed=1))


@forks
def test_an_engine_that_was_busy_at_the_fork_is_free_in_the_child() -> None:
    script = """
engine = Engine(hash_mb=4)
search = engine.background.analyse(Game("h8"), time=1e6)
if os.fork() == 0:
    print(engine.choose(Game.set_up("a1 b1 c1 d1", "h8"), nodes=10), flush=True)
    os._exit(0)
os.wait()
"""
    assert run(script) == "e1\n"


@forks
def test_forked_workers_keep_their_changes_to_a_database() -> None:
    run("""
def note(move):
    database.set_comment(Game(move), move)
with Database("notes.db") as database:
    database.set_comment(Game("h8"), "old")
    with multiprocessing.get_context("fork").Pool(3) as pool:
        database.set_comment(Game("h8"), "h8")
        database.save()
        pool.map(note, ["a1", "b2", "c3", "d4", "e5", "f6"], 1)
""")
    database = Database("notes.db")
    assert all(database[Game(move)].comment == move for move in ["h8", "a1", "b2", "c3", "d4", "e5", "f6"])


def test_a_spawned_worker_keeps_its_changes_although_the_pool_kills_it() -> None:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(comment, ["h8"])
    assert Database("notes.db")[Game("h8")].comment == "h8"


def test_a_script_with_a_daemon_thread_keeps_its_changes() -> None:
    run("""
database = Database("notes.db")
threading.Thread(target=lambda: time.sleep(1000), daemon=True).start()
database.set_comment(Game("h8"), "kept")
""")
    assert Database("notes.db")[Game("h8")].comment == "kept"
