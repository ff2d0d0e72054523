"""The doctor as a command, with pyserial, against virtual boxes on ptys."""

import os
import subprocess

import pytest

from tests.host.served import Served, dicebox, running, until

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pty")
FLICKER = "block a outer; wait 2; clear a outer; wait 18;"


def test_with_no_terminal_it_asks_nothing_and_shows_what_the_box_reports():
    with Served() as board:
        board.program.problems.append("The saved game can't be read.")
        hello = board.program.hello
        board.program.hello = lambda: hello() | {"crash": "Traceback:\n  File x\nOops", "firmware": "0.1"}
        board.begin("down 2 roll;" + FLICKER * 1000)
        with running("doctor", "--port", board.path, stdin=subprocess.PIPE) as doctor:
            assert doctor.end() == 1
    shown = " ".join("".join(doctor.out).split())
    for text in ("saved game can't", "File x Oops", "dicebox flash", "GP3 (pin 5) reads as pressed", "GP13"):
        assert text in shown
    assert "takes a person" in shown


def test_a_missing_board_is_explained_after_the_laptops_checks(tmp_path):
    result = dicebox("doctor", "--port", tmp_path / "nothing")
    assert result.exit_code == 1
    assert "mpremote" in result.stdout
    assert "There is no port" in result.stderr


@pytest.mark.parametrize(
    ("language", "typed", "said"), [("en", b" Y ", "The buzzer"), ("de", b"ja", "Der Piezo")]
)
def test_answers_are_read_from_a_terminal(language, typed, said):
    keyboard, terminal = os.openpty()
    with (
        Served() as board,
        running(
            "doctor", "--port", board.path, "--only", "Buzzer", "--language", language, stdin=terminal
        ) as doctor,
    ):
        until(lambda: os.write(keyboard, typed + b"\n") and doctor.process.poll() is not None)
        assert doctor.end() == 0
    os.close(keyboard)
    os.close(terminal)
    assert said in "".join(doctor.out)


@pytest.mark.slow
def test_gates_shows_states_chatter_and_passages_even_with_no_gates_set():
    with (
        Served({"beams": 0}) as board,
        running("doctor", "gates", "--port", board.path, "--seconds", 60) as gates,
    ):
        until(lambda: "b-outer: clear\n" in gates.out)
        board.play("bug up b; bug down a; block b inner;" + FLICKER * 30)
        until(lambda: "a-outer: chatters\n" in gates.out and 3 in board.do(board.lamps))
        gates.process.terminate()
        assert gates.end() == 0
        until(lambda: board.box.pattern is None)
    assert [line for line in gates.out if line.startswith("Gate")] == [
        "Gate B: UP, 130 ms from beam to beam\n",
        "Gate A: DOWN, 130 ms from beam to beam\n",
    ]
    row = next(line for line in gates.out if line.startswith("a-outer  ")).split()
    assert (row[2], row[-2]) == ("chatters", "1")
    assert "!" in row[3]
    assert any(line.startswith("b-inner  ") and "blocked" in line for line in gates.out)
