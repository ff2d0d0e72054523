"""The view says where the turn stands, and what each button would do."""

import pytest

from dicebox.control.actions import ACTIONS
from dicebox.control.button_map import MAPS
from dicebox.games.setup import GAMES
from tests.play import play

LOOP = "game kakerlaloop players=3; bug down a; wait 2000;"
KITCHEN = "game kakerlakak players=3; dice chef blank; press 1 roll; wait 600;"
RACE = "game kakerlakak-race players=2 chefs=3; dice chef chef chef chef; press 1 roll;"
WON = "game kakerlaloop players=2 goal=1; press menu; press 2 roll; wait 600; press 2 got-it;"
FAMILY = "set manners family;"


@pytest.mark.parametrize(
    ("steps", "headline", "seat"),
    [
        ("", "lobby_join", 0),
        ("press 1 roll; press 2 roll", "lobby_start", 0),
        ("down menu; wait 2000", "options", 0),
        ("wait 600000", "dozing", 0),
        ('pattern {"tone": 440}', "test", 0),
        ("game dice", "anyone_rolls", 0),
        ("game kakerlaloop players=2", "push_bug", 0),
        ("game kakerlaloop players=2 beams=0", "push_bug_roll", 0),
        (LOOP, "first_starts", 0),
        (FAMILY + LOOP.replace("=3", "=3 young=1,3"), "young_starts", 0),
        (LOOP + "press 2 roll", "tumbling", 2),
        (LOOP + "press 2 roll; wait 600", "roll", 3),
        (LOOP.replace("=3", "=3 young=2") + "press 2 roll; wait 600", "wait_young", 2),
        (FAMILY + LOOP + "press 2 roll; wait 600", "wait_move", 2),
        (LOOP + "bug up a", "frozen", 0),
        (LOOP + "set beams 0; press menu", "frozen_menu", 0),
        (FAMILY + LOOP + "bug up a; bug down a", "touch_check", 0),
        (LOOP + "down menu; wait 2000", "paused", 0),
        (KITCHEN, "roll_second", 1),
        (KITCHEN + "press 1 roll; wait 600", "roll_chef", 2),
        (KITCHEN + "press 1 roll; wait 600; press 2 roll; wait 600", "roll_extra", 1),
        (RACE, "race_command", 2),
        (RACE + "press 2 roll", "race_countdown", 2),
        (RACE + "press 2 roll; wait 2000", "race_running", 1),
        (RACE + "press 2 roll; wait 2000;" + "press 2 roll; wait 900;" * 3, "race_stopped", 1),
        (WON, "won", 2),
        (WON + "wait 700000", "won", 2),
    ],
)
def test_the_headline(steps, headline, seat):
    view = play(steps).box.view()
    assert (view.headline, view.headline_seat) == (headline, seat)


def test_menu_comes_back_to_the_first_game():
    assert play("press menu; wait 30;" * len(GAMES)).box.view().game == GAMES[0]


def test_the_button_map_and_the_actions_agree():
    maps = [rows for by_manners in MAPS.values() for rows in by_manners.values()]
    assert {action for rows in maps for row in rows.values() for action in row.values()} == set(ACTIONS)
