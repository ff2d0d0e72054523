"""Puts the box's view into the page's words: the headline, the scores, and what each button would do."""

from copy import copy
from typing import TypedDict

from dicebox.games.setup import FEWEST_SEATS
from dicebox.pins import SEATS
from dicebox.view import View
from dicebox_host.text import Words

# The sign that stands beside a headline.
_SIGNS = {
    "won": "win",
    "paused": "pause",
    "push_bug": "feed",
    "push_bug_roll": "feed",
    "wait_move": "wait",
    "wait_young": "wait",
    "touch_check": "touch",
    "race_running": "go",
    "race_stopped": "stop",
}


class SeatStatus(TypedDict):
    seat: int
    young: bool
    score: int
    wins: int  # in this evening's games
    wanted: str | None  # the next place on its menu, if the box knows it


class RaceCount(TypedDict):
    chefs: int
    of: int


class Status(TypedDict):
    place: str
    game: str
    title: str
    headline: str
    mood: str
    sign: str | None
    seats: list[SeatStatus]
    target: int  # the score that wins; 0 if none is kept
    turn: int  # the seat that the headline is about, or 0
    has_bug: bool
    frozen: bool
    race: RaceCount | None


class Caption(TypedDict):
    button: str  # the name of its sign
    press: str  # "", "held" or "held-long"
    text: str


def with_settings(view: View, **changes: object) -> View:
    """The view as it would be on a box with those settings."""
    other = copy(view)
    other.settings = view.settings | changes
    return other


def status(view: View, words: Words) -> Status:
    frozen = view.frozen and not view.winner
    return {
        "place": view.place,
        "game": view.game,
        "title": words.term("game", view.game),
        "headline": words.headline(view),
        "mood": view.mood,
        "sign": _SIGNS.get(view.headline, "freeze" if frozen else None),
        "seats": [
            {
                "seat": seat,
                "young": seat in view.young,
                "score": view.scores[seat - 1],
                "wins": view.wins[seat - 1],
                "wanted": view.wanted[seat - 1],
            }
            for seat in view.seats
        ],
        "target": view.target,
        "turn": view.headline_seat,
        "has_bug": view.has_bug,
        "frozen": frozen,
        "race": race_count(view),
    }


def race_count(view: View) -> RaceCount | None:
    return {"chefs": view.count, "of": view.count_goal} if view.count_goal else None


def offers(view: View) -> dict[str, str]:
    """Each gesture that the box would carry out now, with its action."""
    return {gesture: action for gesture, action in view.buttons.items() if not _is_refused(view, action)}


def captions(view: View, words: Words) -> list[Caption]:
    found: list[Caption] = []
    for gesture, action in offers(view).items():
        button, held, long = gesture.partition(" held")
        press = (held + long).strip().replace(" ", "-")
        found.append(
            {"button": button.replace(" ", "-"), "press": press, "text": words.term("card.action", action)}
        )
    order = ("roll", "chef", "got-it", "menu", "undo")
    return sorted(found, key=lambda caption: (order.index(caption["button"]), caption["press"]))


def _is_refused(view: View, action: str) -> bool:
    match action:
        case "roll" | "roll_chef":
            seats = _seats_in(view.may_roll)
            if view.shared:
                seats = [seat for seat in seats if _throws_second_die(view, seat) == (action == "roll_chef")]
            return not seats
        case "score" | "add_score" if view.winner or not view.target:
            return True
        case "score":
            seats = _seats_in(view.may_score)
            return view.scorer not in seats if view.shared else not seats
        case "start":
            return not view.can_start
        case "count_afresh" | "step_last_seat":
            return not view.seats
        case "resume":
            return not view.can_resume
        case "flip_bug":
            return not view.has_bug
        case "undo":
            return not any(view.scores)
        case "take_score":
            return not view.scores[view.selected - 1]
        case "add_score" if view.shared:
            return view.selected not in view.seats
        case "drop":
            return len(view.seats) <= FEWEST_SEATS or (view.shared and view.selected not in view.seats)
        case "add_seat" | "add_young_seat":
            return len(view.seats) == len(SEATS) or view.players_stay
    return False


def _seats_in(bits: int) -> list[int]:
    return [seat for seat in SEATS if bits >> seat - 1 & 1]


def _throws_second_die(view: View, seat: int) -> bool:
    if view.racing:
        return seat == view.rival.seat
    return bool(view.second_die) and view.next_die == view.second_die
