import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import fivefold

FIRST = "lambda game: print(repr(game)) or game.legal_moves[0], name='First', version='1'"


def command(arguments: str) -> list[str]:
    return [sys.executable, "-c", f"import fivefold; fivefold.serve({arguments})"]


def talk(dialogue: str, arguments: str = FIRST) -> list[str]:
    commands = dialogue.replace(" / ", "\r\n").encode() + b"\n"
    result = subprocess.run(command(arguments), input=commands, capture_output=True, check=True)
    assert result.stderr == b""
    return result.stdout.decode().split("\n")[:-1]


def test_the_player_sees_the_moves_and_its_prints_are_messages() -> None:
    assert talk("ABOUT / START 15 / INFO rule 4 / TURN 7,7 / TAKEBACK 0,0 / PLAY 1,1 / turn 2,2 / END / ABOUT") == [
        'name="First", version="1"',
        "OK",
        "MESSAGE Game('h8', rule='renju', size=15)",
        "0,0",
        "OK",
        "1,1",
        "MESSAGE Game('h8 b2 c3', rule='renju', size=15)",
        "0,0",
    ]


def test_stones_out_of_order_are_a_set_up() -> None:
    answers = talk("START 9 / BOARD / 0,0,1 / 1,0,1 / 5,5,2 / 6,6,2 / DONE")
    assert answers[1:] == ["MESSAGE Game.set_up('a1 b1', 'f6 g7', 'black', rule='freestyle', size=9)", "2,0"]


def test_the_player_is_not_asked_about_what_it_cannot_answer() -> None:
    five = " / ".join(f"{x},7,2" for x in range(5))
    answers = talk(
        f"BEGIN / START 15 / SWAP2BOARD / 7,7 / DONE / TURN 99,0 / BOARD / {five} / DONE", "lambda game: 1 / 0"
    )
    assert [answer.split()[0] for answer in answers[:4]] == ["ERROR", "OK", "ERROR", "ERROR"]
    assert fivefold.Game().is_legal(answers[4])


def test_a_plain_player_opens_by_swap2_with_its_own_moves() -> None:
    dialogue = "START 15 / SWAP2BOARD / DONE / TURN 7,7 / SWAP2BOARD / 7,7 / 8,8 / 9,9 / DONE / TURN 1,0"
    answers = talk(dialogue, "lambda game: game.legal_moves[0]")
    assert answers == ["OK", "0,0 1,0 2,0", "3,0", "0,0", "2,0"]


@pytest.mark.parametrize(
    ("choice", "answer", "colour"), [("swap", "SWAP", "black"), ("a1", "0,0", "white"), ("a1 b1", "0,0 1,0", "black")]
)
def test_a_choice_in_swap2_gives_the_player_its_colour(choice: str, answer: str, colour: str) -> None:
    player = f"lambda game, _: print(game.mover) or 'o15', timed=True, swap2=lambda game, seconds: '{choice}'"
    answers = talk("START 15 / SWAP2BOARD / 7,7 / 8,8 / 9,9 / DONE / TURN 3,3", player)
    assert answers == ["OK", answer, f"MESSAGE {colour}", "14,14"]


def test_a_wrong_choice_in_swap2_is_raised_and_never_sent() -> None:
    program = command("print, swap2=lambda game: 'swap'")
    result = subprocess.run(program, input="START 15\nSWAP2BOARD\nDONE\n", capture_output=True, text=True)
    assert result.stdout == "OK\n"
    assert "after 0 stones, swap2 takes three stones, not 'swap'" in result.stderr


def test_an_engine_can_choose_in_swap2_for_a_player() -> None:
    dialogue = "START 15 / SWAP2BOARD / DONE / SWAP2BOARD / 7,7 / 0,0 / 8,7 / DONE"
    _, offer, choice = talk(dialogue, "print, swap2=fivefold.Engine(nodes=2000).swap2")
    assert (len(offer.split()), choice) == (3, "SWAP")


def test_a_timed_player_is_told_its_share() -> None:
    dialogue = "START 15 / INFO timeout_turn 5000 / BEGIN / INFO time_left 1000 / TURN 7,7"
    answers = talk(dialogue, "lambda game, seconds: print(seconds) or game.legal_moves[0], timed=True")
    assert 4 < float(answers[1].split()[1]) < 5
    assert 0 < float(answers[3].split()[1]) < 0.1


def test_an_illegal_move_is_raised_and_never_sent() -> None:
    result = subprocess.run(command("lambda game: 'h8'"), input="START 15\nTURN 7,7\n", capture_output=True, text=True)
    assert result.stdout == "OK\n"
    assert "IllegalMoveError: h8 is occupied" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
@pytest.mark.parametrize("program", [command(FIRST), ["pbrain-fivefold"]])
def test_ctrl_c_ends_the_wait_for_a_command(program: list[str]) -> None:
    def hear_ctrl_c() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, preexec_fn=hear_ctrl_c) as engine:
        assert engine.stdin
        assert engine.stdout
        engine.stdin.write(b"START 15\n")
        engine.stdin.flush()
        assert engine.stdout.readline() == b"OK\n"
        engine.send_signal(signal.SIGINT)
        assert engine.wait(timeout=60) == -signal.SIGINT


@pytest.mark.parametrize("name", ["fivefold", "pbrain-fivefold"])
def test_the_programs_are_native_and_of_this_version(name: str) -> None:
    path = Path(shutil.which(name) or name)
    assert path.is_relative_to(sys.prefix)
    assert not path.read_bytes().startswith(b"#!")
    assert subprocess.check_output([path, "--version"], text=True).split() == [name, fivefold.__version__]
