"""Kakerlaloop at the table, with the box as referee."""

import pytest

from dicebox_sim.table import IllegalAction
from tests.simulator.table.sitting import Sitting, ids


def sit(*players, rolls=(), **options):
    return Sitting("kakerlaloop", *players, dice={"beetle": list(rolls)}, **options)


def is_up(view):
    return view["bug"]["where"] == "up"


def test_the_game_begins_when_the_bug_is_pushed_head_first_into_a_loop():
    sitting = sit("person", "strong")
    assert sitting.table.view()["frozen"] and not sitting.table.view()["actions"]
    sitting.wait(3)
    view = sitting.table.view()
    assert sitting.heard("thaw")[0]["gate"] in ("a", "b")
    assert (view["frozen"], view["bug"]["where"], ids(view)) == (False, "under", ["roll-1"])


def test_the_youngest_begins_and_bots_leave_that_to_a_person():
    sitting = sit("strong", "person", "strong")
    sitting.wait(60)
    assert not sitting.heard("tumble")
    assert sitting.table.view()["rollers"] == [{"seat": 2, "die": "beetle"}]


def test_play_continues_clockwise_once_the_move_is_made():
    sitting = sit("strong", "person", "weak", rolls=[2])
    sitting.do("roll-2")
    sitting.wait(3)
    assert len(sitting.heard("tumble")) == 1
    sitting.do("move-3-1")
    assert sitting.table.view()["beetles"][3]["place"] == [1, 1]
    sitting.until(lambda view: "roll-2" in ids(view))
    assert [roll["seat"] for roll in sitting.heard("roll")] == [2, 3, 1]


def test_no_beetle_may_be_moved_while_the_bug_is_up_and_the_move_stays_owed():
    sitting = sit("person", "person", rolls=[3])
    sitting.do("roll-1")
    assert not sitting.until(is_up)["actions"]
    with pytest.raises(IllegalAction):
        sitting.table.act("move-0-0")
    sitting.do("move-0-0")
    assert sitting.table.view()["beetles"][0]["place"] == [0, 2]


def test_a_tap_on_menu_does_not_let_a_beetle_move_under_the_bugs_nose():
    sitting = sit("person", "person")
    sitting.do("roll-1")
    sitting.until(lambda view: is_up(view) and 100 < view["bug"]["x"] < 320)
    sitting.press("menu")
    assert not sitting.table.heard.frozen and not sitting.table.view()["actions"]
    sitting.wait(1.5)
    assert sitting.table.heard.frozen and sitting.table.wrong_freezes == 1


def test_people_who_roll_before_moving_move_in_the_order_of_their_rolls():
    sitting = sit("person", "person", rolls=[1, 1])
    sitting.do("roll-1")
    sitting.wait(1)
    sitting.press("roll-2")
    sitting.wait(1)
    assert "move-3-0" not in ids(sitting.table.view())
    sitting.do("move-0-0", "move-3-0")
    assert sitting.table.view()["beetles"][3]["place"] == [0, 1]


def test_a_raised_space_the_start_and_the_goal_are_out_of_the_bugs_reach():
    sitting = sit("person", "person", "person", "person")
    beetles, spaces = sitting.table.beetles.all, sitting.table.yard.spaces
    safe = [*(space for space in spaces if space.raised), "goal", "start"]
    exposed = [space for space in spaces if not space.raised][::4]
    for beetle, place in zip(beetles, safe + exposed, strict=True):
        beetle.place = place
    before = sitting.table.view()["beetles"]
    sitting.until(lambda view: view["beetles"][:6] != before[:6] or "sent-back" in sitting.news(), 3000)
    assert sitting.table.view()["beetles"][:6] == before[:6]


def test_beetles_that_share_a_space_stand_apart_and_both_touch_it():
    sitting = sit("person", "person")
    space = sitting.table.beetles.all[0].place = sitting.table.beetles.all[3].place = (
        sitting.table.yard.spaces[1]
    )
    shown = sitting.table.view()["beetles"]
    assert (shown[0]["x"], shown[3]["x"]) == (space.centre[0] + 9, space.centre[0] - 9)


@pytest.mark.parametrize(
    ("goal", "colours", "needed"), [(3, 1, 3), (2, 1, 2), (1, 1, 1), (1, 2, 2), (3, 2, 6)]
)
def test_the_first_to_bring_the_agreed_number_of_beetles_home_wins(goal, colours, needed):
    sitting = sit("strong", "weak", goal=goal, colours=colours)
    sitting.play_out()
    home = [beetle["seat"] for beetle in sitting.table.view()["beetles"] if beetle["place"] == "goal"]
    winner = sitting.heard("win")[0]["seat"]
    assert home.count(winner) == needed > home.count(3 - winner)


def test_undo_of_a_win_brings_the_beetle_back_and_play_goes_on():
    sitting = sit("person", "strong", goal=1, rolls=[1])
    sitting.table.beetles.all[0].place = sitting.table.yard.tracks[1][-1]
    sitting.do("roll-1", "move-0-1")
    assert sitting.until(lambda view: view["status"] == "won", 1)["winner"] == 1
    sitting.press("undo")
    view = sitting.table.view()
    assert (view["status"], view["beetles"][0]["place"], sitting.scores(1)) == ("playing", [1, 12], (0, 0))
    sitting.until(lambda _: sitting.heard("roll", seat=2))


def test_handling_there_is_never_more_than_one_bug_and_the_box_never_suspects_a_second():
    sitting = sit("person", "person")
    sitting.wait(3600)
    assert len(sitting.heard("thaw")) > 100
    assert {hint["hint"] for hint in sitting.heard("hint")} <= {"battery"}


def test_the_bug_halts_in_the_pause_and_goes_on_after_it():
    sitting = sit("weak", "weak")
    sitting.wait(3)
    sitting.until(is_up)
    sitting.press("menu", 2.1)
    paused = sitting.table.view()
    sitting.wait(60)
    assert paused["status"] == "paused" and sitting.table.view() | {"t": paused["t"]} == paused
    sitting.press("menu")
    sitting.play_out()
    assert sitting.table.wrong_freezes == 0


@pytest.mark.parametrize("beams", [0, 1])
def test_with_fewer_beams_the_table_taps_menu_when_the_box_is_wrong(beams):
    sitting = sit("weak", "weak", "weak", board="back", settings={"beams": beams})
    sitting.play_out()
    assert sitting.heard("thaw", gate=None) and sitting.table.wrong_freezes
    assert sitting.table.winner == sitting.heard("win")[0]["seat"]


def test_a_tired_bug_waits_for_a_persons_battery_but_not_for_a_bots():
    for player, mended in (("person", False), ("weak", True)):
        sitting = sit(player, "weak")
        sitting.wait(3)
        sitting.table.bug.charge = 0
        assert "battery" in ids(sitting.until(is_up))
        sitting.wait(4.1)
        assert (sitting.table.bug.condition == "running") == mended


def test_a_person_can_change_the_battery_but_only_when_it_is_needed():
    sitting = sit("person", "weak")
    with pytest.raises(IllegalAction):
        sitting.table.act("battery")
    sitting.table.bug.charge = 0
    sitting.do("battery")
    assert sitting.table.view()["bug"]["condition"] == "running"
