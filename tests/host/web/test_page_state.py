"""What the page is told of a box: colours, captions and events."""

from random import Random

import pytest

from dicebox.base.clock import SECOND
from dicebox.control.button_map import MAPS
from dicebox.settings import SEAT_COLOURS
from dicebox_host import builds
from dicebox_host.page.page_state import PageState, for_screen
from dicebox_host.page.status import offers
from dicebox_host.text import catalogue
from dicebox_sim.board import VirtualBoard
from dicebox_sim.table import GAMES


def test_linear_light_is_encoded_as_srgb():
    assert for_screen([(0, 255, 1), (55, 128, 36)]) == "00ff0d80bc69"


def test_the_catalogue_has_a_caption_for_each_action_of_the_button_map_and_each_colour():
    rows = [row for by_manners in MAPS.values() for places in by_manners.values() for row in places.values()]
    wanted = {f"card.action.{action}" for row in rows for action in row.values()}
    wanted |= {f"page.colour.{colour}" for colour in SEAT_COLOURS}
    assert {key for key in catalogue("en") if key.startswith(("card.action.", "page.colour."))} == wanted


@pytest.mark.parametrize("build", builds.NAMES)
@pytest.mark.parametrize("game", GAMES)
def test_a_button_is_offered_exactly_when_the_box_would_take_it(build, game):
    """Each action of the button map is tried on a copy of the box, for every seat that could do it."""
    board, random, seen = VirtualBoard(builds.settings_of(build)), Random(1), set()

    def is_taken(action, seat):
        copy, heard = VirtualBoard(), []
        copy.take_up(board.box.snapshot())
        copy.listeners.append(lambda event: heard.append(event["event"]))
        copy.box.act(action, seat)
        return bool(heard) and not {"refused", "shrug"} & set(heard)

    for step in range(40):
        if step in (2, 30):
            board.start(game, seats=[1, 2], scoring="on" if step == 2 else "off")
        view = board.box.view()
        seats, offered = (0,) if view.shared else (1, 2), list(offers(view).values())
        for action in list(view.buttons.values()):
            assert any(is_taken(action, seat) for seat in seats) == (action in offered), (step, action)
        seen.update(offered)
        playful = [action for action in offered if action not in ("pause", "to_lobby", "open_options")]
        board.box.act(random.choice(playful or offered), random.choice(seats))
        board.advance(board.now + random.choice([0, SECOND, 2 * SECOND]))
    assert "roll" in seen


def test_a_picture_for_seat_2_is_upright_on_the_page():
    def shown(faces):
        board = VirtualBoard({"panel_faces": faces})
        board.start("kakerlakak", seats=[1, 2])
        for _ in range(5):
            board.box.act("add_score", 2)
        board.advance(5 * SECOND)
        return "".join(PageState().parts(board.box, board.program.show, board.now)["panels"]), board.pixels()

    (on_page, on_box), (_, upright) = shown("seats"), shown("front")
    assert on_page == for_screen(upright) != for_screen(on_box)


def test_no_event_is_listed_by_a_raw_key():
    board, state = VirtualBoard(), PageState()
    board.listeners.append(state.hear)
    board.box.configure({"young_wait_ms": 1000, "beetle_faces": [1, 2]})
    assert "_" not in state.parts(board.box, None, 0, "de")["events"][0]["text"]


def test_the_events_on_show_follow_a_new_name():
    board, state = VirtualBoard(), PageState()
    state.hear({"event": "win", "seat": 2})
    assert state.parts(board.box, None, 0, "de")["events"][0]["text"] == "Blau gewinnt!"
    state.names = {2: "Mia"}
    assert state.parts(board.box, None, 0, "de")["events"][0]["text"] == "Mia gewinnt!"


def test_hammering_does_not_push_the_game_out_of_the_list_of_events():
    state = PageState()
    state.hear({"event": "roll", "seat": 1, "die": "beetle", "face": 2})
    for _ in range(20):
        state.hear({"event": "shrug"})
        state.hear({"event": "refused", "seat": 2, "why": "wait"})
    lines = [line["text"] for line in state.parts(VirtualBoard().box, None, 0, "en")["events"]]
    assert lines == ["Green rolls 2", "Blue is refused: wait a moment"]
