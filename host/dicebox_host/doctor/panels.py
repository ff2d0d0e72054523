"""Checks the panels, and works out from three lit LEDs how each is wired and turned."""

import itertools
from typing import Any, NamedTuple

from dicebox import pins
from dicebox.show.frame import DIE_PANEL, PIXELS, SCORE_PANEL, SIDE
from dicebox.show.panels import chain
from dicebox_host.doctor.bench import pin_name
from dicebox_host.doctor.builder import FAULT, OK, SKIPPED
from dicebox_host.doctor.visit import YES_NO, Skipped, Visit

Settings = dict[str, Any]

_NAMES = {DIE_PANEL: "die panel", SCORE_PANEL: "score panel"}
_BOTH = -1
_PANELS = {"1": DIE_PANEL, "2": SCORE_PANEL, "b": _BOTH, "both": _BOTH, "n": None, "none": None}
_COLOURS = {"r": "red", "red": "red", "g": "green", "green": "green", "o": "other", "other": "other"}
_CORNERS = {"tl": 0, "tr": SIDE - 1, "bl": PIXELS - SIDE, "br": PIXELS - 1}
_BESIDE = {"r": "rows", "red": "rows", "g": "snake", "green": "snake", "n": None, "neither": None}
_DARK = (
    f"The first panel stays dark. Check its 5 V and ground, and the way from {pin_name(pins.PANELS)} through "
    "the 74AHCT125 to its DIN. A wire on DOUT is the usual mistake.",
    "The second panel stays dark. Check its 5 V and ground, and the wire to its DIN from the first's DOUT.",
)


class Sighting(NamedTuple):
    """How one panel of the chain lies, as seen from seat 1."""

    place: int  # in the chain
    panel: int
    colours: str
    first: int  # the corner of its first LED
    row_end: int  # and of its eighth
    wiring: str


def check_panels(visit: Visit) -> None:
    sightings = []
    for place, ordinal in enumerate(("first", "second")):
        try:
            if sighting := _look(visit, place):
                sightings.append(sighting)
        except Skipped:
            visit.tell(SKIPPED, f"The {ordinal} panel of the chain")
    if not sightings:
        return
    changes = mending(sightings, visit.settings)
    if changes is None:
        visit.tell(
            FAULT,
            "No setting fits those answers. Run this again, looking from seat 1. If it comes out the same, "
            "the two panels are of different makes, and one must be replaced.",
        )
        return
    if changes:
        visit.tell(FAULT, "Pictures come out " + ", ".join(_SYMPTOMS[key] for key in changes) + ".")
        if not visit.offer(changes, 1):
            return
    visit.bench.show(pictures=["fork", "fork"])
    question = "From seat 1: does each panel show a fork, prongs up, with three dots on its right? [y/n]"
    if visit.choose(question, YES_NO):
        visit.tell(
            OK,
            f"The {' and the '.join(_NAMES[each.panel] for each in sightings)}, on {pin_name(pins.PANELS)}",
        )
    else:
        visit.tell(FAULT, "The pictures are still wrong. Run this again, and look from seat 1 throughout.")


_SYMPTOMS = {
    "panel_swap": "on the wrong panel",
    "panel_colours": "with red and green swapped",
    "panel_wiring": "with every other row reversed",
    "panel_mirror": "mirrored",
    "panel_rotation": "turned",
}


def mending(sightings: list[Sighting], settings: Settings) -> Settings | None:
    """The fewest changes with which the firmware draws as the panels lie, or None if there are none."""
    seen = sightings[0]
    if any((other.colours, other.wiring) != (seen.colours, seen.wiring) for other in sightings):
        return None
    fixed = {
        "panel_swap": seen.panel != seen.place,
        "panel_colours": seen.colours,
        "panel_wiring": seen.wiring,
    }
    turns = [sorted(range(0, 360, 90), key=lambda turn: turn != now) for now in settings["panel_rotation"]]
    for mirror, *rotation in itertools.product((False, True), *turns):
        trial = fixed | {"panel_mirror": mirror, "panel_rotation": rotation}
        if all(_fits(sighting, chain(trial)) for sighting in sightings):
            return {key: value for key, value in trial.items() if value != settings[key]}
    return None


def _fits(sighting: Sighting, pixels: bytes) -> bool:
    start, base = sighting.place * PIXELS, sighting.panel * PIXELS
    return (pixels[start], pixels[start + SIDE - 1]) == (base + sighting.first, base + sighting.row_end)


def _look(visit: Visit, place: int) -> Sighting | None:
    """None if it has told of a fault. Raises Skipped."""
    start = place * PIXELS
    visit.bench.show(red=list(range(start, start + PIXELS)))
    panel = visit.choose(
        "Which panel is lit? [1 the die panel, 2 the score panel, b both, n none, s to skip]", _PANELS
    )
    if panel is None:
        visit.tell(FAULT, _DARK[place])
        return None
    if panel == _BOTH:
        visit.tell(FAULT, "The panels share one data wire. The second's DIN belongs on the first's DOUT.")
        return None
    colour = visit.choose("In which colour? [r for red, g for green, o for other or mixed]", _COLOURS)
    if colour == "other":
        visit.tell(
            FAULT,
            f"The {_NAMES[panel]} gets garbled data. Check the 74AHCT125 on {pin_name(pins.PANELS)} and the "
            "panel's ground wire. An RGBW panel does this too, and can't be used.",
        )
        return None
    if not visit.choose(f"Are all its {PIXELS} LEDs lit? [y/n]", YES_NO):
        visit.tell(
            FAULT, f"The {_NAMES[panel]} has a dead LED: the first dark one, or the one before. Replace it."
        )
        return None
    order = visit.settings["panel_colours"]
    red, green = "red", "green"
    if colour == "green":
        order, red, green = "rgb" if order == "grb" else "grb", green, red
    visit.bench.show(**{red: [start], green: [start + SIDE - 1], "blue": [start + SIDE]})
    first = visit.choose("Look from seat 1. Which corner is red? [tl for top left, tr, bl, br]", _CORNERS)
    row_end = visit.choose("Which corner is green? [tl, tr, bl, br]", _CORNERS)
    wiring = visit.choose(
        "Is the blue dot beside the red one or the green one? [r/g, n for neither]", _BESIDE
    )
    if wiring is None:
        visit.tell(FAULT, f"The {_NAMES[panel]} is not a panel of {SIDE} rows of {SIDE}, and can't be used.")
        return None
    return Sighting(place, panel, order, first, row_end, wiring)
