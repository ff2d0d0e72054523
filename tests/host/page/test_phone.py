"""The phone on the table, without a browser: what it shows as the firmware referees."""

import json
from pathlib import Path
from random import Random

import pytest

from dicebox.base.clock import MS
from dicebox.games.setup import GAMES
from dicebox_host.logs import reader
from dicebox_host.page.frame import Frame
from dicebox_host.page.messages import Refusal
from dicebox_host.page.phone import open_session
from dicebox_host.stats.summary import summary
from dicebox_host.stats.tally import LogTally
from dicebox_host.text import LANGUAGES

STORED = Path(__file__).parents[2] / "stored" / "2.0.0" / "phone.json"


class Phone:
    def __init__(self, frame=None):
        self.frame = frame or Frame()
        self.session = open_session(self.frame)

    def send(self, do, **fields):
        self.session.obey("tab", {"do": do, **fields})

    def act(self, action, seat=0):
        self.send("act", action=action, seat=seat)

    def name(self, colour, name, young=False):
        self.send("person", who=colour, name=name, colour=colour, young=young)

    def wait(self, ms):
        self.session.pass_time(ms * MS)

    def press(self, button, ms=50):
        self.send("press", button=button, down=True)
        self.wait(ms)
        self.send("press", button=button, down=False)

    def roll(self, die, face, then_ms=2500):
        self.session.board.load_dice(die, [face])
        self.press(self.side["button"])
        self.wait(then_ms)

    def killed(self):
        return Phone(Frame(store=self.frame.store))

    @property
    def parts(self):
        return self.session.parts("en")

    @property
    def scene(self):
        return self.parts["scene"]

    @property
    def side(self):
        return self.scene["sides"][0]

    @property
    def scores(self):
        return {each["name"]: each["score"] for each in self.scene["scores"] if each["playing"]}


def playing(game, *more_colours, **options):
    phone = Phone()
    phone.name("green", "Mia")
    phone.name("blue", "Tom")
    for colour in more_colours:
        phone.send("person", who=colour, plays=True)
    for key, value in options.items():
        phone.send("option", key=key, value=value)
    phone.send("start", game=game)
    return phone


@pytest.mark.parametrize(("young", "wait_ms"), [(False, 1500), (True, 3000)])
def test_the_screen_is_the_rollers_until_the_time_to_move_is_over_and_the_die_stays(young, wait_ms):
    phone = Phone()
    phone.name("green", "Mia", young)
    phone.send("start", game="kakerlaloop")
    assert (phone.side["picture"], phone.side["ready"]) == ("feed", True)
    phone.roll("beetle", 3, wait_ms + 500)
    assert (phone.side["player"]["name"], phone.side["ready"]) == ("Mia", False)
    phone.wait(100)
    side = phone.side
    assert (side["player"]["name"], side["player"]["colour"], side["ready"]) == ("Blue", "blue", True)
    assert (side["die"]["face"], side["die"]["by"]["name"], side["scorer"]["name"]) == (3, "Mia", "Mia")
    assert phone.scene["told"] == "Rolled: 3. Blue: Your turn!"


def test_a_hold_scores_once_and_a_tap_does_not():
    phone = playing("kakerlaloop")
    phone.roll("beetle", 1)
    phone.press("got-it", 500)
    assert 0.4 < phone.parts["hold"] < 0.6
    phone.wait(100)
    assert phone.scores == {"Mia": 0, "Tom": 0}
    for _ in range(2):
        phone.press("got-it", 1100)
        phone.wait(100)
    assert (phone.scores, phone.side["may_score"]) == ({"Mia": 1, "Tom": 0}, False)


def test_the_freeze_by_hand_stops_the_rolling_and_keeps_the_die():
    phone = playing("kakerlaloop")
    phone.roll("beetle", 4)
    phone.act("flip_bug")
    phone.press("roll")
    assert (phone.scene["bug"], phone.side["picture"], phone.side["die"]["face"]) == ("up", "bug", 4)
    phone.wait(1000)
    phone.act("flip_bug")
    assert (phone.side["picture"], phone.side["ready"]) == ("touch", False)
    phone.wait(3000)
    assert (phone.side["player"]["name"], phone.side["ready"]) == ("Tom", True)


def test_the_one_place_to_roll_also_throws_the_chefs_die():
    phone = playing("kakerlakak")
    phone.roll("cutlery", "fork")
    assert phone.side["die"]["steps"] == 3
    phone.roll("cutlery", "any")
    assert (phone.side["player"]["name"], phone.side["die"]["steps"]) == ("Tom", 2)
    phone.roll("chef", "blank")
    assert (phone.side["die"]["face"], phone.side["text"]) == ("blank", "One more roll!")
    assert phone.side["scorer"]["name"] == "Mia"


def test_in_the_race_each_of_four_keeps_their_half_as_the_roles_go_round():
    phone = playing("kakerlakak-race", "yellow", "pink")
    halves = []
    for seat in 1, 2, 3, 4:
        phone.act("give_turn", seat)
        halves.append([(side["player"]["seat"], side["button"]) for side in phone.scene["sides"]])
    assert halves == [
        [(1, "roll"), (2, "chef")],
        [(3, "chef"), (2, "roll")],
        [(3, "roll"), (4, "chef")],
        [(1, "chef"), (4, "roll")],
    ]


def test_a_parent_corrects_scores_and_turns_and_lets_a_child_leave_and_return():
    phone = playing("kakerlakak", "yellow")
    phone.act("pause")
    for action, seat in ("add_score", 2), ("add_score", 2), ("take_score", 2), ("drop", 1):
        phone.act(action, seat)
    assert phone.scores == {"Tom": 1, "Yellow": 0}
    assert [each["playing"] for each in phone.scene["scores"]] == [False, True, True]
    phone.act("give_turn", 1)
    phone.act("go_on")
    assert (phone.side["player"]["name"], phone.side["ready"]) == ("Mia", True)


def test_a_tab_that_is_killed_at_once_resumes_with_its_point_and_its_players():
    phone = playing("kakerlaloop")
    phone.roll("beetle", 2)
    phone.press("got-it", 1010)
    phone.name("green", "Somebody else")
    later = phone.killed()
    assert (later.scores, later.side["player"]["name"]) == ({"Mia": 1, "Tom": 0}, "Tom")


def test_a_damaged_game_is_reported_until_another_starts():
    phone = playing("kakerlaloop")
    for name in "phone/game.0", "phone/game.1":
        phone.frame.store.write(name, b"damaged beyond reading")
    phone = phone.killed()
    assert (phone.scene, phone.parts["lost"]) == (None, True)
    phone.send("start", game="kakerlaloop")
    phone.act("to_lobby")
    assert not phone.parts["lost"]


def test_the_history_counts_a_win_for_its_person_across_a_killed_tab():
    phone = playing("kakerlaloop", goal=2)
    for _ in range(2):
        phone.act("give_turn", 2)
        phone.roll("beetle", 2)
        phone.press("got-it", 1100)
        phone.frame.store_logs()
        phone = phone.killed()
    tally, store = LogTally(), phone.frame.store
    for name in store.names("logs"):
        tally.add(reader.parse(store.read(name).decode(), name))
    assert summary(tally)["people"] == {"Mia": {"played": 1, "won": 0}, "Tom": {"played": 1, "won": 1}}


def test_a_game_that_was_left_unfinished_is_offered_again_but_a_won_one_is_not():
    phone = playing("kakerlaloop", goal=1)
    phone.act("to_lobby")
    phone = phone.killed()
    assert (phone.scene, phone.parts["unfinished"]) == (None, "Kakerlaloop")
    phone.act("resume")
    phone.act("add_score", 2)
    phone.act("to_lobby")
    assert not phone.parts["unfinished"]


def test_the_evenings_wins_belong_to_the_people_and_not_to_their_seats():
    phone = playing("kakerlaloop", goal=1)

    def wins_after_a_win():
        phone.act("add_score", 1)
        wins = [each["wins"] for each in phone.scene["scores"]]
        phone.act("to_lobby")
        return wins

    wins_after_a_win()
    phone.send("start", game="kakerlaloop")
    assert wins_after_a_win() == [2, 0]
    phone.send("person", who="green", plays=False)
    phone.send("person", who="pink", plays=True)
    phone.send("start", game="kakerlaloop")
    assert wins_after_a_win() == [1, 0]


def test_house_rules_reach_the_firmware():
    phone = Phone()
    phone.name("blue", "Tom", young=True)
    phone.send("set", key="beetle_faces", value=[0, 0])
    phone.send("set", key="head_start", value=2)
    phone = phone.killed()
    phone.send("start", game="kakerlaloop")
    phone.press("roll")
    phone.wait(700)
    assert (phone.side["die"]["face"], phone.scores) == (0, {"Green": 0, "Tom": 2})


def test_a_game_that_cannot_start_says_why():
    phone = Phone()
    phone.send("option", key="colours", value=2)
    for colour, plays, why in ("green", False, "too-few"), ("green", True, None), ("pink", True, "options"):
        phone.send("person", who=colour, plays=plays)
        if why:
            with pytest.raises(Refusal) as refused:
                phone.send("start", game="kakerlaloop")
            assert (refused.value.key, phone.scene) == (f"phone.refusal.{why}", None)


def test_a_closed_tab_lets_go_of_its_buttons():
    phone = playing("kakerlaloop")
    phone.roll("beetle", 1)
    phone.send("press", button="got-it", down=True)
    phone.session.leave("tab")
    phone.wait(2000)
    assert phone.scores["Mia"] == 0


@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_pressed_the_scene_is_plain_json_and_names_no_button_of_the_box(game):
    phone, random = playing(game, "pink", menus="dealt"), Random(game)
    actions = ["flip_bug", "pause", "go_on", "go_on", "give_turn", "drop", "add_score", "undo_win", "score"]
    for _ in range(300):
        if random.random() < 0.15:
            phone.act(random.choice(actions), random.randrange(4))
        else:
            phone.send("press", button=random.choice(["roll", "chef", "got-it"]), down=random.random() < 0.4)
        phone.wait(random.choice([10, 200, 900]))
        scene = phone.session.parts(random.choice(LANGUAGES))["scene"]
        assert json.loads(json.dumps(scene)) == scene
        assert not [word for word in scene["told"].split() if word.strip(".!:").isupper()]


def test_what_release_2_0_0_stored_opens_whole():
    frame = Frame()
    for name, text in json.loads(STORED.read_text("utf-8")).items():
        frame.store.write(name, text.encode("latin-1"))
    phone = Phone(frame)
    assert (phone.scores, phone.scene["target"]) == ({"Mia": 1, "Jürgen": 0}, 2)
    phone.act("to_lobby")
    assert [(each["name"], each["colour"], each["young"]) for each in phone.parts["people"]["all"][:2]] == [
        ("Mia", "green", True),
        ("Jürgen", "red", False),
    ]
    assert phone.session.board.box.settings["beetle_faces"] == [0, 2, 6]


@pytest.mark.parametrize("game", GAMES)
def test_a_trigger_is_the_tune_that_the_firmware_then_plays(game):
    phone, random, heard = playing(game), Random(1), set()
    phone.wait(1000)  # the game's opening tune
    for _ in range(150):
        phone.wait(random.choice([30, 300, 1200, 3000]))
        touch = random.choice(["roll", "roll", "chef", "flip_bug"])
        before = phone.parts
        if touch == "flip_bug":
            phone.act(touch)
        else:
            phone.send("press", button=touch, down=True)
        tune = phone.parts["tune"]
        urgent = tune != before["tune"] and tune["name"] in ("tumble", "freeze")
        played = {"name": tune["name"], "notes": tune["notes"]} if urgent else None
        assert before["triggers"].get(touch) == played
        heard.add(played and played["name"])
        phone.wait(50)
        phone.session.leave("tab")
    assert heard == {None, "tumble"} | ({"freeze"} if game == "kakerlaloop" else set())
