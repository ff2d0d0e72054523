"""The box alone, in a browser: its games from the lobby to a win, its buttons, lights and sound."""

import re

import pytest
from playwright.sync_api import expect

from dicebox.show.tunes import TUNES
from dicebox_host.web.playroom import Playroom
from dicebox_host.web.portrait import for_screen
from tests.host.web.serving import command, serving

DOWN, LIT = re.compile(r"\bdown\b"), re.compile(r"\blit\b")
PRESS_MS = 60  # longer than a button takes to settle
QUICK = 'tumble_ms = 100\nrace_tumble_ms = 100\nchef_faces = ["chef", "chef"]\n'


@pytest.fixture
def page(visit, tmp_path):
    """The page of the real command."""
    (tmp_path / "quick.toml").write_text(QUICK)
    with command("--config", tmp_path / "quick.toml", "--seed", 1) as (_, url):
        yield visit(url)


def button(page, name):
    return page.locator(f"[data-button={name}]")


def press(page, name):
    button(page, name).click(delay=PRESS_MS)


def says(page, headline):
    expect(page.locator("#headline")).to_have_text(headline)


def start(page, *titles):
    """Joins seats 1 and 2, and taps MENU through those games."""
    press(page, "roll-1")
    press(page, "roll-2")
    for title in titles:
        press(page, "menu")
        expect(page.locator("#title")).to_have_text(title)
    press(page, "got-it-1")
    expect(page.locator("body")).to_have_attribute("data-view", "box")


def roll(page, seat):
    expect(page.locator(f".pod-{seat}")).to_have_class(LIT)
    before = page.locator("#events").text_content()
    press(page, f"roll-{seat}")
    expect(page.locator("#events")).not_to_have_text(before)


def score(page, seat, total):
    press(page, f"got-it-{seat}")
    expect(page.locator(f"#scores [data-seat='{seat}'] .reached")).to_have_count(total)


def send_bug(page, label):
    go = page.get_by_label(label)
    expect(go).to_have_attribute("aria-disabled", "false")
    go.click()


def test_kakerlaloop_from_the_lobby_to_a_win(page):
    start(page)
    says(page, "Send the bug down a loop")
    send_bug(page, "Bug down loop A")
    for total in (1, 2):
        roll(page, 1)
        score(page, 1, total)
        roll(page, 2)
    send_bug(page, "Bug up loop B")
    says(page, "Freeze! The bug is up")
    press(page, "roll-1")
    expect(page.locator("#events")).to_contain_text("Seat 1 is refused: the bug is up")
    send_bug(page, "Bug down loop B")
    roll(page, 1)
    score(page, 1, 3)
    says(page, "Seat 1 wins!")


def test_kakerlakak_from_the_lobby_to_a_win(page):
    start(page, "Kakerlakak")
    for total in (1, 3):
        for more in (0, 1):
            roll(page, 1)
            score(page, 1, total + more)
        says(page, "Seat 2 rolls for the chef")
        for seat in (2, 2, 2, 1):
            roll(page, seat)
    roll(page, 1)
    score(page, 1, 5)
    says(page, "Seat 1 wins!")


def test_the_race_from_the_lobby_to_a_win(page):
    start(page, "Kakerlakak", "Kakerlakak race")
    press(page, "roll-1")
    says(page, "Seat 2, give the command")
    press(page, "roll-2")
    says(page, "Run, seat 1! Seat 2 is the chef")
    for chefs in (1, 2, 3, 4):
        roll(page, 2)
        expect(page.locator("#chefs .reached")).to_have_count(chefs)
    roll(page, 2)
    says(page, "Seat 1, give the command")
    press(page, "roll-1")
    says(page, "Run, seat 2! Seat 1 is the chef")
    for total in (1, 2, 3, 4, 5):
        roll(page, 2)
        score(page, 2, total)
    says(page, "Seat 2 wins!")


def test_holding_menu_opens_the_options_and_the_captions_follow(page):
    expect(page.locator("#captions")).to_contain_text("Next game")
    page.keyboard.down("m")
    page.keyboard.down("m")  # the key repeats
    says(page, "Option goal: 3")
    page.keyboard.up("m")
    expect(page.locator("#captions")).to_contain_text("Next option")


def test_keys_and_the_mouse_hold_several_buttons_at_once(page):
    button(page, "roll-3").hover()
    page.mouse.down()
    page.keyboard.down("a")
    page.keyboard.down("K")
    expect(page.locator(".key.down")).to_have_count(3)
    page.keyboard.up("a")
    page.mouse.move(5, 5)
    page.mouse.up()
    expect(page.locator(".key.down")).to_have_count(1)
    expect(button(page, "roll-4")).to_have_class(DOWN)


def test_two_fingers_hold_two_buttons(visit):
    with serving(Playroom()) as url:
        page = visit(url, has_touch=True)
        boxes = [button(page, name).bounding_box() for name in ("roll-1", "roll-2")]
        fingers = [{"x": box["x"] + 20, "y": box["y"] + 20, "id": n} for n, box in enumerate(boxes)]
        screen = page.context.new_cdp_session(page)
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
        expect(page.locator(".key.down")).to_have_count(2)
        screen.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
        expect(page.locator(".key.down")).to_have_count(0)


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_focused_button_is_pressed_once(page, key):
    button(page, "roll-1").focus()
    page.keyboard.press(key, delay=PRESS_MS)
    press(page, "roll-2")
    expect(page.locator("#events li")).to_have_text(["Seat 2 joins", "Seat 1 joins"])


def test_no_button_sticks_when_the_tab_loses_focus_or_closes(page, visit):
    other = visit(page.url)
    other.keyboard.down("a")
    expect(button(page, "roll-1")).to_have_class(DOWN)
    other.evaluate("dispatchEvent(new Event('blur'))")
    expect(button(page, "roll-1")).not_to_have_class(DOWN)
    other.keyboard.down("d")
    expect(button(page, "roll-2")).to_have_class(DOWN)
    other.close()
    expect(button(page, "roll-2")).not_to_have_class(DOWN)


def test_the_switch_lets_the_bug_go_by_itself(page):
    start(page)
    page.get_by_role("switch").click()
    expect(page.locator("#events")).to_contain_text("Thaw: the bug is down (gate")


def test_the_panels_show_the_firmwares_pixels(visit):
    room = Playroom()
    with serving(room, clock=lambda: 0) as url:
        page = visit(url)
        for panel in (0, 1):
            pixels = for_screen(room.board.pixels()[64 * panel : 64 * panel + 64])
            canvas = page.locator(f"#case [data-panel='{panel}']")
            expect(canvas).to_have_attribute("data-pixels", pixels)
            painted = canvas.evaluate(
                """(canvas) => Array.from({length: 64}, (_, pixel) => {
                    const [x, y] = [pixel % 8, pixel >> 3].map((cell) => (cell + 0.75) * canvas.width / 8.5);
                    return Math.max(...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3));
                })"""
            )
            levels = [max(bytes.fromhex(pixels[at : at + 6])) for at in range(0, len(pixels), 6)]
            assert any(levels)
            assert all(level - 2 <= paint <= level + 70 for level, paint in zip(levels, painted, strict=True))


def test_the_buzzer_is_timed_by_the_audio_clock_and_can_be_muted(visit):
    listen = """
        window.pitches = [];
        const set = AudioParam.prototype.setValueAtTime;
        AudioParam.prototype.setValueAtTime = function (hz, time) {
            pitches.push([hz, time]);
            return set.call(this, hz, time);
        };"""
    with serving(Playroom(), clock=lambda: 0) as url:
        page = visit(url, script=listen)
        page.locator("h1").click()
        press(page, "roll-1")
        expect(page.locator("#events")).to_contain_text("Seat 1 joins")
        (first_hz, first_ms), (second_hz, _) = TUNES["join"][1]
        (first, began), (second, changed) = page.evaluate("pitches.splice(0)")
        assert (first, second) == (first_hz, second_hz)
        assert changed - began == pytest.approx(first_ms / 1000)

        page.get_by_label("Sound").click()
        press(page, "got-it-1")
        expect(page.locator("#events")).to_contain_text("Nothing to do")
        assert page.evaluate("pitches") == []


def test_the_page_says_when_the_simulator_has_stopped_and_finds_it_again(visit):
    with command() as (_, url):
        page = visit(url)
    expect(page.get_by_role("alert")).to_contain_text("Run dicebox sim again")
    with command("--port", url.rstrip("/").rpartition(":")[2]):
        expect(page.locator("body")).to_have_attribute("data-connected", "true")
        press(page, "roll-1")
        expect(page.locator("#events")).to_contain_text("Seat 1 joins")
