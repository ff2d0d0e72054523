"""The phone on the table in Chromium, played by touch, on the built site and in `dicebox sim`."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from dicebox.show.tunes import first_pitch
from tests.host.web.accessibility import violations
from tests.host.web.serving import PHONE, fast, installed

pytestmark = pytest.mark.slow

SPEED = 4  # of the clock in whole games
COCKROACH, CHEF = ".side[data-role=cockroach]", ".side[data-role=chef]"

# Stands in for the device's voices, and notes what is said. An utterance lasts until the test ends it.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = [
  { name: "on a server", lang: "de-DE", localService: false, default: true },
  { name: "English", lang: "en-GB", localService: true },
  ...%s,
];
let current;
window.finish = () => current?.onend();
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  speak(utterance) {
    current = utterance;
    if (utterance.text) said.push(`${utterance.voice.name}: ${utterance.text}`);
  },
  cancel() { if (current?.text) said.push("cut"); },
}});
"""
OWN_GERMAN_VOICE = '[{ name: "own", lang: "de_DE", localService: true }]'
COUNT_CALLS = """
window.calls = { tunes: 0, wakeLocks: 0 };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { calls.tunes++; start.call(this, when); };
WakeLock.prototype.request = async () => calls.wakeLocks++;
"""
# Notes each tune's first pitch, and the event in which it was started.
NOTE_TUNES = """
window.tunes = [];
const seen = new WeakSet(), setValue = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (hz, time) {
  if (!seen.has(this)) tunes.push([hz, window.event?.type]);
  seen.add(this);
  setValue.call(this, hz, time);
};
"""
# Notes which of a tumbling die's faces can be seen, at four moments of its animation.
NOTE_TUMBLING_FACES = """
new MutationObserver(() => {
  const faces = [...document.querySelectorAll(".tumbling > .face")];
  if (faces.length) window.shown ??= [60, 180, 300, 420].map((ms) => {
    for (const animation of document.getAnimations()) animation.currentTime = ms;
    const look = { opacityProperty: true, visibilityProperty: true };
    return [...faces.keys()].filter((at) => faces[at].checkVisibility(look));
  });
}).observe(document, { subtree: true, childList: true });
"""


class Family:
    """Plays by looking at the screen and touching it."""

    def __init__(self, page, speed=1):
        self.page = page
        self._rest_ms = 500 / speed  # a press that follows another more closely is hammering
        self._rounds = 0
        self._touch = page.context.new_cdp_session(page)

    @contextmanager
    def fingers_on(self, *selectors):
        """They all come down at the same moment."""
        boxes = [self.page.locator(selector).bounding_box() for selector in selectors]
        points = [
            {"id": at, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            for at, box in enumerate(boxes)
        ]
        self._touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
        yield
        self._touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def name(self, colour, name):
        self.page.tap(f".person[data-colour={colour}] .edit")
        self.page.fill(".person-editor [name=name]", name)
        self.page.tap(".person-editor .main")
        expect(self.page.locator(f".person[data-colour={colour}] b")).to_have_text(name)

    def start(self, game):
        self.page.tap(f"#games [data-game={game}]")
        self.page.wait_for_selector("#game[data-place=game]")

    def points(self):
        return self.page.locator("#tokens .reached").count()

    def roll(self, *sides):
        """Touches each side's big button, and waits until a new die has landed on each."""
        sides = sides or [".side:not([hidden])"]
        for side in sides:
            self.page.wait_for_selector(f"{side}[data-ready=true]")
        self.page.wait_for_timeout(self._rest_ms)
        self.page.evaluate("document.querySelectorAll('.die').forEach((die) => die.classList.add('old'))")
        with self.fingers_on(*(f"{side} .roll" for side in sides)):
            pass
        for side in sides:
            stopped = f"[data-sides='2'] {side}:not([data-picture=''])"
            self.page.wait_for_selector(f"{side} .landed:not(.old), {stopped}", state="attached")

    def hold_got_one(self):
        points = self.points()
        with self.fingers_on(".got-one[data-colour=green]:visible"):
            expect(self.page.locator("#tokens .reached")).to_have_count(points + 1)

    def play(self, points=None):
        """Green scores at each chance, until it has won or has that many points."""
        page, moving_face = self.page, ".face:not([data-face=chef], [data-face=blank])"
        while self.points() != points and not page.is_visible("#game[data-place=won]"):
            if page.is_visible("#game[data-sides='2']"):
                self.race()
            else:
                self.roll()
            if page.is_visible(f".landed[data-colour=green] > {moving_face}"):
                self.hold_got_one()

    def race(self):
        """In the first two rounds only the chef rolls, until "stop". From then on only the cockroach does."""
        self.page.wait_for_selector(f"{CHEF}[data-ready=true]")
        if self.page.is_visible(f"{CHEF}[data-picture=command]"):
            self.page.tap(f"{CHEF} .roll")
            self.page.wait_for_selector(f"{COCKROACH}[data-ready=true]")
            self._rounds += 1
        self.roll(CHEF if self._rounds <= 2 else COCKROACH)


def at_the_table(visit, url, script="", **device):
    return Family(visit(f"{url}phone.html?seed=1", script, **PHONE | {"locale": "de-DE"} | device))


@pytest.mark.parametrize(("game", "target"), [("kakerlaloop", 3), ("kakerlakak", 5), ("kakerlakak-race", 5)])
def test_a_game_is_won_by_touch_and_again_offline_after_a_reload(visit, site_url, game, target):
    page = visit(site_url + "?seed=1", fast(SPEED), ready="body[data-ready]", **PHONE, locale="de-DE")
    family = Family(page, SPEED)
    page.tap("a[href*='phone.html']")
    family.name("green", "Mia")
    family.start(game)
    family.play()
    expect(page.locator("#told")).to_contain_text("Mia: gewinnt!")
    assert family.points() == target

    page.tap("#again")
    expect(page.locator("#tokens .reached")).to_have_count(0)
    family.play(points=1)
    installed(page)
    page.context.set_offline(True)
    page.reload()
    expect(page.locator("#tokens li").first).to_contain_text(f"Mia: 1 von {target}")
    family.play()
    expect(page.locator("#tokens li").first).to_contain_text(f"Mia: {target} von {target}. Siege: 2")

    page.goto(site_url + "history.html")
    expect(page.locator("main")).to_contain_text("Mia")


def test_two_fingers_race_at_once_on_halves_that_face_their_players(visit, any_url):
    family = at_the_table(visit, any_url)
    page = family.page
    family.start("kakerlakak-race")
    near, far = (page.locator(side).bounding_box() for side in (COCKROACH, CHEF))
    assert far["y"] + far["height"] <= 320 <= near["y"]
    assert min(near["height"], far["height"]) > 640 * 0.42
    expect(page.locator(f"{CHEF} .facing")).to_have_css("rotate", "180deg")
    page.tap(f"{CHEF} .roll")
    family.roll(COCKROACH, CHEF)
    expect(page.locator(f"{COCKROACH} .face")).to_have_attribute(
        "data-face", re.compile("knife|fork|spoon|any")
    )
    expect(page.locator(f"{CHEF} .face")).to_have_attribute("data-face", re.compile("chef|blank"))
    assert violations(page) == []


def test_four_players_and_a_game_take_three_taps_and_a_parent_corrects(visit, sim_url):
    family = at_the_table(visit, sim_url, COUNT_CALLS)
    page = family.page
    assert violations(page) == []
    for colour in "yellow", "pink":
        page.tap(f".person[data-colour={colour}] .plays")
    family.start("kakerlaloop")
    expect(page.locator("#tokens li")).to_have_count(4)
    family.roll()
    assert violations(page) == []
    assert min(page.evaluate("Object.values(calls)")) > 0

    with family.fingers_on(".roll:visible", ".bug:visible"):  # a child's hand is on the screen too
        expect(page.locator(".text:visible")).to_have_text("Halt!")
    assert violations(page) == []
    page.tap(".bug:visible")

    page.tap("#pause")
    page.get_by_label("Mehr: Punkte für Rosa").tap()
    page.tap("[data-id='give_turn 3']")
    page.tap("[data-id='drop 2']")
    expect(page.locator("#tokens li")).to_have_count(3)
    assert violations(page) == []
    page.tap("#go-on")
    expect(page.locator(".side[data-ready=true] .who")).to_have_text("Gelb")
    expect(page.locator("#tokens li").last).to_contain_text("Rosa: 1 von 3")


def test_a_keyboard_rolls_and_holds_and_a_screen_readers_click_scores(visit, sim_url):
    page = visit(sim_url + "phone.html")
    page.get_by_role("button", name="Kakerlaloop").press("Enter")
    expect(page.locator(".roll:visible")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator("#told")).to_have_text(re.compile(r"Rolled: \d\. Blue: Your turn!"))
    page.get_by_role("button", name="a point for Green").focus()
    page.keyboard.down("Enter")
    expect(page.locator("#tokens")).to_contain_text("Green: 1 of 3")
    page.keyboard.up("Enter")

    page.get_by_role("button", name="Blue, Your turn!").dispatch_event("click")
    expect(page.locator("#told")).to_contain_text("Green: Your turn!")
    page.get_by_role("button", name="a point for Blue").dispatch_event("click")
    expect(page.locator("#tokens")).to_contain_text("Blue: 1 of 3")
    page.get_by_role("button", name="The bug is up!").press("Enter")
    expect(page.locator("#told")).to_contain_text("Freeze!")
    page.click("#pause")
    for points in 2, 3:
        page.get_by_label("More: points for Blue").press("Enter")
        expect(page.locator("#tokens")).to_contain_text(f"Blue: {points} of 3")
    expect(page.locator("#again")).to_be_visible()
    assert violations(page) == []


def test_it_speaks_with_the_devices_own_voice_and_an_alarm_cuts_in(visit, any_url):
    family = at_the_table(visit, any_url, VOICES % OWN_GERMAN_VOICE)
    page = family.page

    def hears(*calls):
        """These are the latest calls."""
        page.wait_for_function("(call) => said.at(-1) === call", arg=calls[-1])
        heard = page.evaluate("said.splice(0)")
        assert heard[-len(calls) :] == list(calls)

    family.name("green", "Mia")
    family.start("kakerlakak")
    hears("own: Mia ist dran.")
    page.evaluate("finish()")
    page.tap("#pause")
    page.tap("#leave")
    family.start("kakerlaloop")
    hears("own: Schieb die Kakerlake in einen Looping.")
    family.roll()
    rolled = ["Eins", "Zwei", "Drei", "Vier"][page.locator(".landed circle").count() - 1]
    hears("cut", f"own: {rolled}!")
    page.evaluate("finish()")
    hears("own: Blau ist dran.")
    page.tap(".bug:visible")
    hears("cut", "own: Halt! Die Kakerlake kommt!")
    page.tap("#sound")
    hears("cut")
    page.tap(".bug:visible")
    page.wait_for_selector(".side[data-ready=true]")
    assert page.evaluate("said") == []


def test_a_touch_starts_the_rattle_and_the_freeze_itself_and_the_answer_does_not_repeat_them(visit, any_url):
    family = at_the_table(visit, any_url, NOTE_TUNES)
    page = family.page
    family.start("kakerlaloop")
    family.roll()
    page.wait_for_selector(".side[data-ready=true]")
    for button, tune, answer in (".roll", "tumble", ".landed:not(.old)"), (".bug", "freeze", "[data-bug=up]"):
        page.wait_for_timeout(500)
        page.evaluate("tunes = []; document.querySelector('.die').classList.add('old')")
        page.tap(f"{button}:visible")
        page.wait_for_selector(answer)
        assert [during for hz, during in page.evaluate("tunes") if hz == first_pitch(tune)] == ["pointerdown"]


@pytest.mark.parametrize(("motion", "faces"), [("no-preference", [0, 3, 2, 1]), ("reduce", [0, 0, 0, 0])])
def test_a_tumbling_die_always_shows_one_face(visit, sim_url, motion, faces):
    family = at_the_table(visit, sim_url, NOTE_TUMBLING_FACES, reduced_motion=motion)
    family.start("kakerlaloop")
    family.roll()
    assert family.page.evaluate("shown") == [[face] for face in faces]


def test_with_no_voice_of_its_own_it_says_nothing_and_the_tunes_remain(visit, sim_url):
    family = at_the_table(visit, sim_url, VOICES % "[]" + COUNT_CALLS)
    family.start("kakerlaloop")
    family.roll()
    assert family.page.evaluate("[said, calls.tunes > 0]") == [[], True]


def test_the_form_changes_a_die_and_a_name_stays_text(visit, any_url):
    family = at_the_table(visit, any_url)
    page, name = family.page, "<img src=x>&amp;"
    page.tap(".person .edit")
    assert violations(page) == []
    page.keyboard.press("Escape")
    family.name("green", name)
    page.tap("#open-rules")
    assert violations(page) == []

    def step(way, key, face, sides):
        page.tap(f"[data-id='{key} {face} {way}']")
        expect(page.locator(f"[data-key={key}] .sides > small")).to_have_text(f"{sides} Seiten")

    for sides in 5, 4, 4:
        step("fewer", "chef_faces", "chef", sides)
    expect(page.locator("#rules [role=alert]")).to_contain_text("mindestens einen Koch")
    for sides in 7, 8:
        step("more", "beetle_faces", 6, sides)
    for sides, face in enumerate([4, 3, 2, 2, 1, 1]):
        step("fewer", "beetle_faces", face, 7 - sides)
    page.get_by_role("spinbutton", name="So lange rollt ein Würfel").fill("0.25")
    page.keyboard.press("Tab")
    page.wait_for_selector("[data-id='reset times']")

    page.reload()
    family.start("kakerlaloop")
    expect(page.locator(".who:visible")).to_have_text(name)
    family.roll()
    expect(page.locator(".landed .face")).to_have_attribute("data-face", "6")
