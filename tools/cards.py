"""The cards to print for each build: one for the children, and one for a parent.

The gestures come from the button map, and the pictures from the firmware.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reportlab.lib.utils import simpleSplit

from dicebox import pins, settings
from dicebox.base.clock import SECOND
from dicebox.base.modes import CHECK, GAME, LOBBY, WON
from dicebox.control.button_map import GESTURES, MAPS
from dicebox.control.lobby import BOX_OPTIONS
from dicebox.control.press import LONG_HOLD, MENU_HOLD
from dicebox.events import HINTS
from dicebox.games import registry
from dicebox.games.kitchen import CUTLERY_STEPS
from dicebox.referee.manners import MANNERS
from dicebox.show.colours import COLOURS, WHITE
from dicebox.show.pictures import picture_of
from dicebox.show.signs import BUTTON_SIGNS, EVENT_SIGNS, SEAT_SIGNS, Sign
from dicebox_host import builds
from dicebox_host.text import Words
from tools.paper.drawing import (
    FONT,
    GREY,
    INK,
    LINE_SPACING,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    PALE,
    Sheet,
    paint,
    pdf,
)
from tools.paper.leds import draw_sign
from tools.paper.pictograms import draw_pictogram

if TYPE_CHECKING:
    from dicebox.base.kinds import Settings

FOLDER = Path(__file__).parent.parent / "docs" / "print"
LANGUAGES = ("de", "en")  # the font has Western European letters only
# The cards cover the games that the catalogue has words for.
GAMES = [game for game in registry.IN_ORDER if f"game.{game.NAME}" in Words()]

# The actions of an ordinary evening, which are on the front of the parent's card. The rest are on its back.
_EVERYDAY = {
    LOBBY: ("next_game", "join", "join_young", "add_seat", "add_young_seat", "step_seat", "start"),
    GAME: ("roll", "roll_chef", "score", "undo", "flip_bug"),
}
_WITHOUT_EFFECT = ((WON, "roll"), (WON, "score"))  # the map has these, but a won game refuses them
_MODULATED_GATE_HINTS = ("unplugged", "blinded", "beam-stuck")
_EXPLAINED_SIGNS = ("feed", "freeze", "touch", "wait", "go", "stop", "photo-finish", "pause")


class Gesture(NamedTuple):
    button: str
    seconds: float  # how long it is held; 0 for a tap

    @property
    def pictogram(self) -> str:
        return "hold" if self.seconds else "tap"

    def way(self, words: Words) -> str:
        return words("card.hold", seconds=f"{self.seconds:g}") if self.seconds else words("card.tap")


def button_map(build: Settings) -> dict[str, dict[Gesture, str]]:
    """For each place, the action of each gesture that has one, in the order of the buttons."""
    gestures = {}
    for button, names in GESTURES.items():
        hold = MENU_HOLD if button == "menu" else MANNERS[build["manners"]].hold
        for name, ticks in zip(names, (0, hold, LONG_HOLD), strict=False):
            gestures[name] = Gesture(button, ticks / SECOND)
    return {
        place: {
            gesture: row[name]
            for name, gesture in gestures.items()
            if name in row and (place, row[name]) not in _WITHOUT_EFFECT
        }
        for place, row in MAPS[build["buttons"]][build["manners"]].items()
    }


def everyday_gestures(build: Settings) -> dict[Gesture, dict[str, str]]:
    """The gestures on the front of the parent's card, each with its action in the lobby and in a game."""
    found: dict[Gesture, dict[str, str]] = {}
    for place, actions in _EVERYDAY.items():
        row = button_map(build)[place]
        for action in actions:
            for gesture in (gesture for gesture in row if row[gesture] == action):
                found.setdefault(gesture, {})[place] = action
    return found


def childrens_gestures(build: Settings) -> dict[str, Gesture]:
    return {
        action: gesture for gesture, action in button_map(build)[GAME].items() if action in ("roll", "score")
    }


def childrens_card(build: Settings, words: Words) -> list[Sheet]:
    """It works without its words, which are for whoever reads it out the first time."""
    sheet, colours = Sheet(words("card.children.title")), [COLOURS[name] for name in build["seat_colours"]]

    def tile(name: str, x: float, y: float, width: float, height: float) -> None:
        sheet.rectangle(x, y, width, height, paint(stroke=INK, width=0.6), 6)
        sheet.text(x + width / 2, y + height - 7, words(f"card.children.{name}"), 4.6, "middle")

    tile("seats", 0, 0, PAGE_WIDTH, 50)
    for at, seat in enumerate(pins.SEATS):
        draw_sign(sheet, SEAT_SIGNS[seat]._replace(colour=colours[at]), 16 + at * 42, 5, 32)
    outcomes = {
        "roll": Sign("3", colours[0], None),
        "score": EVENT_SIGNS["score"]._replace(colour=colours[0]),
    }
    for at, (action, gesture) in enumerate(childrens_gestures(build).items()):
        y = 54 + at * 72
        tile(f"{action}-{gesture.pictogram}", 0, y, PAGE_WIDTH, 68)
        draw_sign(sheet, BUTTON_SIGNS[gesture.button], 8, y + 8, 44)
        draw_pictogram(sheet, gesture.pictogram, 56, y + 4, 52)
        sheet.arrow((112, y + 30), (133, y + 30), 2.5)
        draw_sign(sheet, outcomes[action], 138, y + 8, 44)
    for at, name in enumerate(("wait", "freeze")):
        tile(name, at * 97, 198, 93, 62)
        draw_sign(sheet, EVENT_SIGNS[name], at * 97 + 6, 205, 38)
        draw_pictogram(sheet, "hands-off", at * 97 + 49, 205, 38)
    return [sheet]


def _heading(sheet: Sheet, y: float, title: str) -> float:
    return sheet.text(0, y + 5, title, 4.6, bold=True) - 2


def _centred(sheet: Sheet, x: float, y: float, words: str, size: float, width: float) -> None:
    """Wrapped text whose middle line is at `y`."""
    further_lines = len(simpleSplit(words, FONT, size, width)) - 1
    sheet.text(x, y - further_lines * size * LINE_SPACING / 2, words, size, width=width)


def _everyday_table(sheet: Sheet, y: float, build: Settings, words: Words) -> float:
    """Like each function that draws a part of the parent's card, it returns the `y` at which it ends."""
    columns = {LOBBY: 62, GAME: 127}
    for place, x in columns.items():
        sheet.text(x, y, words(f"card.place.{place}"), 3.6, bold=True)
    y += 3.5
    for gesture, actions in everyday_gestures(build).items():
        sheet.rectangle(0, y, PAGE_WIDTH, 13, paint(PALE), 1)
        draw_sign(sheet, BUTTON_SIGNS[gesture.button], 0, y, 13)
        draw_pictogram(sheet, gesture.pictogram, 14, y, 13)
        sheet.text(29, y + 4.3, words(f"button.{gesture.button}"), 3.6, bold=True)
        sheet.text(29, y + 9, gesture.way(words), 3.6)
        for place, action in actions.items():
            _centred(sheet, columns[place], y + 6.5, words(f"card.action.{action}"), 3.6, 61)
        y += 14
    return y


def face_rows() -> list[tuple[str, list[str]]]:
    """Every picture that a die or a menu can show, in rows that each have one explanation."""
    faces = {picture_of(face) for game in GAMES for die in game.DICE.values() for face in die}
    return [
        ("pips", sorted(face for face in faces if face.isdigit())),
        ("cutlery", [face for face in CUTLERY_STEPS if face != "any"]),
        *((face, [face]) for face in ("any", "chef", "blank")),
        ("menu", ["chocolate", "cheese", "bread", "fish", "hole"]),
    ]


def _faces(sheet: Sheet, y: float, build: Settings, words: Words) -> float:
    y, colour = _heading(sheet, y, words("card.faces")), COLOURS[build["seat_colours"][0]]
    for name, pictures in face_rows():
        for at, picture in enumerate(pictures):
            draw_sign(sheet, Sign(picture, colour, None), at * 13, y, 12)
        left = len(pictures) * 13 + 2
        meaning = words(f"card.face.{name}", steps=CUTLERY_STEPS.get(pictures[0]))
        _centred(sheet, left, y + 6, meaning, 3.4, PAGE_WIDTH - left)
        y += 13
    return y


def _legend(sheet: Sheet, y: float, title: str, entries: Sequence[tuple[Sign, str]]) -> float:
    """Signs in four columns, each with its meaning."""
    top = _heading(sheet, y, title)
    for at, (sign, meaning) in enumerate(entries):
        x, y = at % 4 * 48, top + at // 4 * 18
        sheet.rectangle(x, y, 46.5, 17, paint(PALE), 1)
        draw_sign(sheet, sign, x, y + 1.5, 14)
        _centred(sheet, x + 15, y + 8.5, meaning[0].upper() + meaning[1:], 2.9, 31)
    return y + 18


def _named(section: str, names: Sequence[str], colour: object, words: Words) -> list[tuple[Sign, str]]:
    return [(Sign(name, colour, None), words.term(section, name)) for name in names]


def _other_gestures(sheet: Sheet, y: float, build: Settings, words: Words) -> float:
    """A line for each gesture that the front leaves out, in two columns."""
    lines = []
    for place, row in button_map(build).items():
        if place != CHECK and f"card.place.{place}" in words:
            rare = {
                gesture: action for gesture, action in row.items() if action not in _EVERYDAY.get(place, ())
            }
            lines.append((words(f"card.place.{place}"), rare))
    ends = [y, y]
    for at, (title, rare) in enumerate(lines):
        column = int(at >= 3)
        x, y = column * 97, sheet.text(column * 97, ends[column], title, 3.4, bold=True)
        for gesture, action in rare.items():
            sheet.text(x, y, f"{words(f'button.{gesture.button}')}: {gesture.way(words)}", 3.2)
            y = sheet.text(x + 39, y, words(f"card.action.{action}"), 3.2, width=55) + 0.8
        ends[column] = y + 2
    return max(ends)


def parents_card(name: str, build: Settings, words: Words) -> list[Sheet]:
    title = words("card.title", build=words(f"card.build.{name}"))
    front, back = Sheet(title), Sheet(title)
    y = _everyday_table(front, front.text(0, 4, title, 7, bold=True) + 1, build, words)
    y = _legend(front, y, words("card.games"), _named("game", [game.NAME for game in GAMES], WHITE, words))
    y = _faces(front, y, build, words) + 4
    for note in ("gates" if build["beams"] else "no-gates", "kitchen", "safety"):
        y = front.text(0, y, words(f"card.note.{note}"), 3.3, width=PAGE_WIDTH) + 1.5

    left_out = _MODULATED_GATE_HINTS if build["beam_carrier"] == "off" else ()
    hints = [hint for hint in HINTS if hint not in left_out]
    y = _other_gestures(back, back.text(0, 4, words("card.back"), 7, bold=True), build, words)
    y = back.text(0, y, words(f"card.note.{build['manners']}"), 3, width=PAGE_WIDTH)
    signs = [(EVENT_SIGNS[event], words(f"card.sign.{event}")) for event in _EXPLAINED_SIGNS]
    y = _legend(back, y, words("card.signs"), signs)
    y = _legend(back, y, words("card.hints"), _named("hint", hints, COLOURS["orange"], words))
    options = [*dict.fromkeys(option.name for game in GAMES for option in game.OPTIONS), *BOX_OPTIONS]
    _legend(back, y, words("card.place.options"), _named("option", options, COLOURS["yellow"], words))
    back.text(0, PAGE_HEIGHT - 2, words("card.not-affiliated"), 2.6, colour=GREY)
    return [front, back]


def build_settings(name: str) -> Settings:
    return settings.changed(settings.defaults(), builds.settings_of(name))


def files() -> dict[Path, bytes]:
    made = {}
    for name in builds.NAMES:
        build = build_settings(name)
        for language in LANGUAGES:
            words = Words(language)
            made[FOLDER / f"{name}-children-{language}.pdf"] = pdf(childrens_card(build, words), language)
            made[FOLDER / f"{name}-parents-{language}.pdf"] = pdf(parents_card(name, build, words), language)
    return made
