import io

import pytest
from rich.console import Console

from dicebox_host.monitor.dashboard import dashboard
from tests.play import play

RACE = "game kakerlakak-race players=2; press 1 roll; press 2 roll; wait 2000; dice chef chef chef"


def drawn(board, status=""):
    console = Console(file=io.StringIO(), width=80)
    console.print(dashboard(board.box, board.program.show, board.box.clock.now, board.events, status))
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("steps", "shown"),
    [
        ("wait 1", ["In the lobby", "Press ROLL to join"]),
        ("down menu; wait 2100", ["Options: goal"]),
        ("game kakerlaloop players=2", ["Kakerlaloop", "FREEZE! Push the bug into a loop"]),
        ("game kakerlaloop players=2; bug down a; bug up b", ["FREEZE! The bug is up", "(gate b)"]),
        (
            "game kakerlaloop players=3; bug down a; dice beetle 4; press 2 roll; wait 700; press 2 got-it",
            ["Seat 3 to roll the beetle die", "Seat 2 ●○○", "Seat 2 rolled 4", "██"],
        ),
        (f"{RACE}; press 2 roll; wait 900; press 2 roll; wait 900", ["chefs: 2 of 5", "■■□□□", "cockroach"]),
        ("game kakerlakak players=4 menus=dealt young=1,2,3,4", ["chocolate", "young"]),
        ("game dice; down menu; wait 2100", ["Plain die", "Paused"]),
    ],
)
def test_it_shows_how_the_game_stands_and_fits_a_small_terminal(steps, shown):
    screen = drawn(play(steps))
    assert [text for text in shown if text not in screen] == []
    assert len(screen.splitlines()) < 24


def test_a_ports_name_stays_text():
    assert "[red]\\x1b[2J" in drawn(play("wait 1"), "[red]\x1b[2J")
