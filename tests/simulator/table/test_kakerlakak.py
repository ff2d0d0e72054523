"""Kakerlakak at the table, with the box as referee."""

from pathlib import Path

import pytest

from dicebox.settings import defaults
from dicebox_sim.table import IllegalAction
from tests.simulator.table.sitting import Sitting, ids

KITCHEN = Path(__file__).parent / "samples/kitchen-v1.txt"
CARDS = defaults()["menu_cards"]
ONE_MENU = {"menu_cards": [CARDS[0]] * 4}  # so that seat 1 wants the chocolate, then the cheese
EXAMPLE = ("roll-1", "walk-2", "turn-0", "walk-3")


def sit(*players, game="kakerlakak", cutlery=("knife",) * 9, chef=(), **options):
    """Seat 1, a person, has taken the first roll or the cockroach."""
    dice = {"cutlery": list(cutlery), "chef": list(chef)}
    sitting = Sitting(game, "person", *players, board=KITCHEN, settings=ONE_MENU, dice=dice, **options)
    sitting.press("roll-1")
    return sitting


@pytest.mark.parametrize("menus", ["cards", "dealt"])
def test_each_draws_a_menu_and_the_green_one_is_always_drawn_and_starts(menus):
    starters = set()
    for seed in range(12):
        sitting = Sitting("kakerlakak", "weak", "weak", "weak", seed=seed, menus=menus)
        drawn = {entry["seat"]: entry["menu"] for entry in sitting.table.layout()["menus"]}
        assert all(menu[:4] in CARDS and menu[4:] == ["hole"] for menu in drawn.values())
        assert len({tuple(menu) for menu in drawn.values()}) == 3
        assert all(drawn[deal["seat"]][:4] == deal["menu"] for deal in sitting.heard("deal"))
        sitting.wait(2)
        starter = sitting.heard("roll")[0]["seat"]
        assert drawn[starter][0] == "chocolate"
        starters.add(starter)
    assert starters == {1, 2, 3}


def test_reaching_the_delicacy_moves_the_marker_forfeits_the_rest_and_is_called_for_a_person():
    sitting = sit("person")
    sitting.do(*EXAMPLE[1:])
    sitting.wait(0.2)
    assert sitting.scores(1) == (1, 1)
    assert ids(sitting.table.view()) == ["roll-1"]


def test_a_roll_left_over_is_used_at_once_for_the_next_delicacy():
    sitting = sit("person")
    sitting.do(*EXAMPLE[1:], "roll-1", "walk-5")
    sitting.wait(0.2)
    assert sitting.scores(1) == (2, 2)


def test_a_delicacy_out_of_the_menus_order_does_not_count():
    sitting = sit("person")
    sitting.table.cockroach.square = 4
    sitting.do("walk-5", "done")
    sitting.wait(1)
    assert sitting.scores(1) == (0, 0)


def test_any_part_of_a_move_may_be_omitted():
    sitting = sit("person")
    before = sitting.table.view()
    sitting.do("done", "roll-1", "walk-2", "done")
    view = sitting.table.view()
    assert (view["cockroach"], view["north_south"], view["move"]) == (2, before["north_south"], None)


@pytest.mark.parametrize(("face", "rolls"), [("chef", [1, 1, 2, 2]), ("blank", [1, 1, 2, 1, 2])])
def test_two_rolls_then_the_chef_on_the_left_whose_blank_gives_one_more(face, rolls):
    sitting = sit("strong", "strong", chef=[face])
    sitting.do("done", "roll-1", "done", *(["roll-1", "done"] if face == "blank" else []))
    sitting.until(lambda _: len(sitting.heard("roll")) == len(rolls))
    assert [roll["seat"] for roll in sitting.heard("roll")] == rolls


def test_the_next_player_starts_from_the_square_where_the_cockroach_stopped():
    sitting = sit("person", chef=["chef"])
    sitting.do("walk-12", "done", "roll-1", "done", "roll-2", "roll-2")
    view = sitting.until(lambda view: view["move"])
    assert (view["move"]["seat"], view["cockroach"]) == (2, 12)


def test_a_cockroach_left_on_your_delicacy_counts_once_you_have_rolled():
    sitting = sit("person", chef=["chef"])
    sitting.do(*EXAMPLE[1:], "roll-1", "done", "roll-2")
    sitting.wait(5)
    assert sitting.scores(2) == (0, 0)
    sitting.do("roll-2")
    sitting.wait(2)
    assert sitting.scores(2) == (1, 1)


@pytest.mark.parametrize("game", ["kakerlakak", "kakerlakak-race"])
def test_four_delicacies_in_order_and_then_the_hole_win(game):
    sitting = Sitting(game, "strong", "strong")
    news = {}
    sitting.until(
        lambda view: news.update({item["n"]: item for item in view["news"]}) or view["winner"], 3600
    )
    winner = sitting.heard("win")[0]["seat"]
    reached = [
        item["place"] for item in news.values() if item["what"] == "reached" and item["seat"] == winner
    ]
    assert list(dict.fromkeys(reached)) == sitting.table.menus[winner]
    assert sitting.table.cockroach.square == sitting.table.kitchen.places["hole"]


@pytest.mark.parametrize(
    "action", ["walk-3", "walk-7", "walk-18", "turn-1", "roll-1", "roll-2", "nudge", "", None]
)
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    sitting = sit("person")
    before = sitting.until(lambda view: view["move"])
    with pytest.raises(IllegalAction):
        sitting.table.act(action)
    assert sitting.table.view() == before


def test_rolling_again_before_moving_lets_the_first_roll_lapse():
    sitting = sit("strong", cutlery=["fork", "any"])
    sitting.wait(1)
    sitting.press("roll-1")
    sitting.wait(30)
    assert (sitting.table.view()["move"], sitting.news()) == ({"seat": 1, "face": "any"}, ["lapsed"])
    assert not sitting.heard("tumble", seat=2)  # the chef waits for the move


def test_undo_puts_the_marker_back_and_the_table_does_not_claim_again():
    sitting = sit("person")
    sitting.do(*EXAMPLE[1:])
    sitting.wait(1)
    sitting.press("undo")
    sitting.wait(5)
    assert sitting.scores(1) == (0, 0)


def test_a_false_got_it_moves_no_marker_and_is_not_claimed_twice():
    sitting = sit("person")
    sitting.wait(1)
    sitting.press("got-it-1")
    assert sitting.scores(1) == (0, 1)
    sitting.do("done", *EXAMPLE)
    sitting.wait(2)
    assert sitting.scores(1) == (1, 1)


def test_a_score_whose_roll_was_spent_on_a_false_claim_is_claimed_on_the_next():
    sitting = sit("person")
    sitting.wait(1)
    sitting.press("got-it-1")
    sitting.press("undo")
    sitting.do(*EXAMPLE[1:])
    sitting.wait(2)
    assert sitting.scores(1) == (1, 0)
    sitting.do("roll-1")
    sitting.wait(2)
    assert sitting.scores(1) == (1, 1)


@pytest.mark.parametrize("chefs", [5, 3])
def test_advanced_rules_the_chef_commands_both_roll_at_once_and_the_last_chef_stops_it(chefs):
    sitting = Sitting("kakerlakak-race", "strong", "strong", "strong", chefs=chefs)
    sitting.until(lambda _: sitting.heard("stop"))
    (go,) = sitting.heard("go")
    assert go["chef"] == go["cockroach"] % 3 + 1
    assert len(sitting.heard("roll", seat=go["chef"], face="chef")) == chefs
    assert sitting.heard("roll", seat=go["cockroach"], die="cutlery")
    sitting.until(lambda _: len(sitting.heard("go")) == 2)
    assert sitting.heard("go")[1]["cockroach"] == go["chef"]


def race_to_the_last_chef():
    """Seat 1 stands a step from the chocolate, and the last chef lands in 900 ms."""
    sitting = sit("person", game="kakerlakak-race", chef=["chef"] * 3, chefs=3)
    sitting.do("roll-2", *EXAMPLE[:-1])
    for _ in range(3):
        sitting.do("roll-2")
    return sitting


def test_advanced_rules_stop_ends_the_move_at_once():
    sitting = race_to_the_last_chef()
    sitting.wait(0.9)
    with pytest.raises(IllegalAction):
        sitting.table.act("walk-3")
    assert sitting.table.view()["cockroach"] == 2


@pytest.mark.parametrize(("seconds", "score"), [(0.86, 1), (0.89, 0)])
def test_advanced_rules_a_delicacy_counts_only_if_it_is_called_before_stop(seconds, score):
    sitting = race_to_the_last_chef()
    sitting.wait(seconds)
    sitting.table.act("walk-3")
    sitting.wait(3)
    assert sitting.scores(1) == (score, score)
    assert ("too-late" in sitting.news()) == (not score)


def test_a_turn_given_in_the_pause_after_stop_can_be_taken():
    sitting = race_to_the_last_chef()
    sitting.press("menu", 2.1)
    sitting.press("roll-1")
    sitting.press("menu")
    assert ids(sitting.table.view()) == ["roll-2"]
