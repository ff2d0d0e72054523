"""The table from above, for each game: where the box, the pods, the gates and their cables go."""

from itertools import pairwise
from math import dist
from typing import NamedTuple

from dicebox import pins, settings
from hardware import circuit, printed
from hardware.drawings.sheet import FAINT, PALE, Point, Sheet

CABLE_LENGTH = 1000
SEAT_FILLS = {"green": "#35b45a", "blue": "#3b82f0", "yellow": "#f2d21b", "pink": "#f277b5"}
MIDDLE = (500, 390)
AWAY = ((0, 1), (-1, 0), (0, -1), (1, 0))  # from the game to each seat: south, west, north, east


class Table(NamedTuple):
    """Places are in mm from the middle of the game: x to the east, y to the south."""

    game: str
    size: Point  # a guess at the game's own box
    box: Point
    routes: tuple[tuple[Point, ...], ...]  # by socket: the cable's corners, the last at its pod or gate
    notes: tuple[str, ...]


KAKERLALOOP = Table(
    "Kakerlaloop",
    (430, 300),
    (285, 330),
    (
        ((0, 206), (0, 240)),
        ((-290, 190), (-290, 110), (-320, 110)),
        ((297.5, -180), (0, -180), (0, -215)),
        ((325, 140), (325, 0), (350, 0)),
        ((-245, 172), (-245, 58)),
        ((245, 160), (245, 58)),
    ),
    (
        "Clip each gate near a loop's mouth, outer beam towards the mouth. Either gate suits either loop.",
        "Lay the cables round the game, never across it. Keep the gates out of the sun.",
    ),
)
KAKERLAKAK = Table(
    "Kakerlakak",
    (220, 220),
    (240, 290),
    (
        ((0, 164), (0, 200)),
        ((-150, 144), (-150, 0), (-200, 0)),
        ((150, 110), (150, -150), (0, -150), (0, -200)),
        ((175, 84), (175, 0), (200, 0)),
    ),
    (
        "This game has no gates: leave sockets A and B empty.",
        "In the race, keep the pod under one hand and move the cockroach with the other.",
    ),
)


def cables(table: Table) -> list[tuple[Point, ...]]:
    """Each cable's whole path, from its socket."""
    size = printed.sizes()
    paths = []
    for index, route in enumerate(table.routes):
        x, back = table.box[0] + (2.5 - index) * size["socket_pitch"], table.box[1] - size["box_width"] / 2
        paths.append(((x, back), (x, route[0][1]), *route))
    return paths


def length(path: tuple[Point, ...]) -> float:
    return sum(dist(start, end) for start, end in pairwise(path))


def _on_sheet(place: Point) -> Point:
    return MIDDLE[0] + place[0], MIDDLE[1] + place[1]


def _centred(sheet: Sheet, place: Point, width: float, height: float, fill: str, radius: float = 8) -> None:
    sheet.box(place[0] - width / 2, place[1] - height / 2, width, height, fill, rx=radius)


def _pod(sheet: Sheet, seat: int, back: Point, fill: str) -> None:
    size, (dx, dy) = printed.sizes(), AWAY[seat - 1]
    long, wide = size["pod_length"], size["pod_width"]
    x, y = back[0] + dx * wide / 2, back[1] + dy * wide / 2
    _centred(sheet, (x, y), *((wide, long) if dx else (long, wide)), PALE)
    for hand, colour in ((1, fill), (-1, "white")):
        reach = hand * size["pod_buttons"] / 2
        sheet.disc(x + dy * reach, y - dx * reach, 14, colour)
    sheet.text(x + dx * 70, y + dy * 52, f"seat {seat}", 18, "middle", bold=True)


def _box(sheet: Sheet, x: float, y: float) -> None:
    size = printed.sizes()
    _centred(sheet, (x, y), size["box_length"], size["box_width"], "#7da7cf")
    panel = 8 * size["led_pitch"]
    for side, name, button in ((-1, "die", "MENU"), (1, "score", "UNDO")):
        place = (x + side * panel / 2, y - size["window_y"])
        _centred(sheet, place, panel, panel, "white", 0)
        sheet.text(*place, name, 16, "middle")
        sheet.disc(x + side * size["button_x"], y - size["button_y"], 13, "white")
        sheet.text(x + side * 66, y - size["button_y"], button, 11, "middle")
    edge = x - size["box_length"] / 2
    sheet.line([(edge, y), (edge - 30, y), (edge - 30, y + 50)], FAINT, 5)
    sheet.text(edge - 30, y + 76, "USB to a power bank on the table", 14, "middle")


def _draw(table: Table) -> str:
    sheet = Sheet(f"The table for {table.game}", 1020, 910)
    sheet.heading(24, 30, f"{table.game}, from above")
    sheet.line([(24, 66), (24, 72), (124, 72), (124, 66)])
    sheet.text(132, 70, "10 cm. The game's size is a guess.", fill=FAINT)
    _centred(sheet, MIDDLE, *table.size, "#f3e5c4")
    sheet.text(*MIDDLE, "the game", 22, "middle")
    fills = [SEAT_FILLS.get(colour, colour) for colour in settings.defaults()["seat_colours"]]
    for index, (socket, path) in enumerate(zip(circuit.SOCKETS, cables(table), strict=False)):
        points = [_on_sheet(point) for point in path]
        is_pod = index < len(pins.SEATS)
        for colour, width in (("white", 9), (fills[index] if is_pod else "#444b52", 5)):
            sheet.line(points, colour, width, stroke_linejoin="round")
        x, y = points[-1]
        if is_pod:
            _pod(sheet, pins.SEATS[index], (x, y), fills[index])
        else:
            side = 1 if x > MIDDLE[0] else -1
            _centred(sheet, (x - side * 10, MIDDLE[1]), 90, 34, "#f6b26b", 16)
            _centred(sheet, (x, MIDDLE[1]), 24, 60, "#7da7cf", 3)
            sheet.line([(x, y), (x, MIDDLE[1] + 30)], "#444b52", 5)
            sheet.text(x + side * 4, MIDDLE[1] - 46, socket.title, 16, "middle", bold=True)
            sheet.text(x - side * 34, MIDDLE[1], "loop", 13, "middle")
    _box(sheet, *_on_sheet(table.box))
    longest = max(map(length, cables(table)))
    last = f"The longest cable run is {longest / 10:.0f} cm. Seats go clockwise, and the panels face seat 1."
    sheet.notes(24, 840, [*table.notes, last], 16)
    return sheet.svg()


def kakerlaloop() -> str:
    return _draw(KAKERLALOOP)


def kakerlakak() -> str:
    return _draw(KAKERLAKAK)
