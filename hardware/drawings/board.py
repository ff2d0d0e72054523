"""The soldered board, hole by hole."""

from collections.abc import Iterator
from math import hypot

from hardware import circuit
from hardware.drawings.sheet import CIRCUIT_GREEN, FAINT, INK, WIRES, Point, Sheet
from hardware.layout import COLUMNS, LOW_GND, RAIL_3V3, RAIL_5V, ROWS, TOP_GND, Hole, Layout, Link, layout

PITCH = 30
HALF = COLUMNS // 2 + 1  # the board is drawn in two halves, to be legible; no part crosses this cut
LEFT = 110
ROW_STEPS = dict(zip(ROWS, (0, 1, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 16, 17), strict=True))
RAIL_COLOURS = {TOP_GND: "blue", RAIL_3V3: "red", LOW_GND: "blue", RAIL_5V: "red"}
BODIES = {"R1": "#e8cf9a", "R2": "#9cc7ee", "C": "#f5b169", "F": "#f7e463"}


def is_short(link: Link) -> bool:
    return (
        link.start.column == link.end.column and abs(ROW_STEPS[link.start.row] - ROW_STEPS[link.end.row]) <= 3
    )


def numbered_links(board: Layout) -> Iterator[tuple[int, Link]]:
    """The wires that are too long to draw: the picture shows their number at both ends."""
    return enumerate((link for link in board.links if not is_short(link)), 1)


def _at(hole: Hole) -> Point:
    second = hole.column > HALF
    return LEFT + (hole.column - 1 - HALF * second) * PITCH, 90 + 630 * second + ROW_STEPS[hole.row] * PITCH


def _bare_board(sheet: Sheet, first: int, last: int) -> None:
    (left, top), (right, bottom) = _at(Hole(TOP_GND, first)), _at(Hole(RAIL_5V, last))
    sheet.box(left - 22, top - 30, right - left + 44, bottom - top + 60, "#fafaf7", FAINT, rx=8)
    for row in ROWS:
        y = _at(Hole(row, first))[1]
        sheet.text(left - 30, y, row, 14, "end", bold=True)
        if row in RAIL_COLOURS:
            sheet.line([(left - 14, y), (right + 14, y)], WIRES[RAIL_COLOURS[row]], 12, opacity=0.18)
        for column in range(first, last + 1):
            sheet.disc(*_at(Hole(row, column)), 3.5, "#c8c2ae", "none")
    for column in range(first, last + 1):
        x = _at(Hole("A", column))[0]
        for y in (top - 42, bottom + 43):
            sheet.text(x, y, str(column), 14, "middle", FAINT)


def _two_legs(sheet: Sheet, ref: str, one: Point, other: Point) -> None:
    sheet.line([one, other], FAINT, 2.5)
    x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    upright = one[0] == other[0]
    long = min(50, max(26, hypot(one[0] - other[0], one[1] - other[1]) - 16))
    width, height = (20, long) if upright else (long, 20)
    for leg in (one, other):
        sheet.disc(*leg, 4.5, INK)
    sheet.box(x - width / 2, y - height / 2, width, height, BODIES.get(ref[:2]) or BODIES[ref[0]], rx=7)
    sheet.text(x, y, ref, 13, "middle", upright=upright and len(ref) > 2)


def _many_legs(sheet: Sheet, ref: str, value: str, legs: dict[int, Hole]) -> None:
    (left, bottom), (right, top) = _at(legs[1]), _at(legs[len(legs) // 2 + 1])
    middle = (top + bottom) / 2
    fill = CIRCUIT_GREEN if value == "Pico" else "#2a2f35"
    sheet.box(left - 14, top - 12, right - left + 28, bottom - top + 24, fill, rx=5)
    if value == "Pico":
        sheet.box(left - 24, middle - 36, 60, 72, "#c9ced3", rx=3)
        sheet.text(left + 6, middle, "USB", 14, "middle")
    else:
        sheet.disc(left - 14, middle, 9, "#fafaf7", "none")
    sheet.text((left + right) / 2, middle, f"{ref}  {value}", 16, "middle", "white", bold=True)
    for pin, hole in legs.items():
        sheet.text(*_at(hole), str(pin), 13, "middle", "white")


def _label_colour(colour: str) -> str:
    return INK if colour in ("white", "yellow", "orange", "grey") else "white"


def draw() -> str:
    board, parts = layout(), circuit.parts()
    sheet = Sheet("The soldered board", 1060, 1400)
    sheet.heading(24, 20, f"The board from above: columns 1 to {HALF}, then {HALF + 1} to {COLUMNS}")
    _bare_board(sheet, 1, HALF)
    _bare_board(sheet, HALF + 1, COLUMNS)
    for ref, legs in board.legs.items():
        if len(legs) == 2:
            _two_legs(sheet, ref, _at(legs[1]), _at(legs[2]))
        else:
            _many_legs(sheet, ref, parts[ref].value, legs)
    for link in filter(is_short, board.links):
        sheet.wire([_at(link.start), _at(link.end)], link.colour, 6)
    for number, link in numbered_links(board):
        for hole in (link.start, link.end):
            sheet.disc(*_at(hole), 12, WIRES[link.colour])
            sheet.text(*_at(hole), str(number), 13, "middle", _label_colour(link.colour), bold=True)
    for lead in board.leads:
        x, y = _at(lead.hole)
        sheet.box(x - 14, y - 11, 28, 22, WIRES[lead.colour])
        sheet.text(x, y, lead.ref, 13 if len(lead.ref) < 3 else 11, "middle", _label_colour(lead.colour))
    sheet.notes(
        LEFT - 22,
        1315,
        [
            "Two discs with one number are the ends of one wire."
            " A square is a wire to a part off the board. Both show its colour.",
            f"R1xx are {circuit.SERIES}, R2xx are {circuit.PULL} and C1xx are {circuit.FILTER}."
            " C2 and C3 are 100 nF. C1 is 470 µF, with its striped leg in GND.",
            "The two red rails differ: the top one is 3.3 V and the low one is 5 V. Never join them.",
        ],
        16,
    )
    return sheet.svg()
