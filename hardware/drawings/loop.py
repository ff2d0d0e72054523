"""How to measure a loop for the gate clip."""

from math import cos, radians, sin

from hardware.drawings.sheet import FAINT, WIRES, Point, Sheet

TUBE = "#f6b26b"


def _measure(sheet: Sheet, start: Point, end: Point, name: str, at: Point, anchor: str = "start") -> None:
    sheet.line([start, end], WIRES["blue"], 2)
    for point in (start, end):
        sheet.disc(*point, 4, WIRES["blue"], "none")
    sheet.text(*at, name, 16, anchor, WIRES["blue"], bold=True)


def draw() -> str:
    sheet = Sheet("Measuring a loop", 900, 440)
    sheet.heading(24, 28, "A loop from the side")
    x, y, bend, depth = 220, 245, 135, 56

    def on_loop(degrees: float, radius: float = bend) -> Point:
        return x - radius * cos(radians(degrees)), y - radius * sin(radians(degrees))

    sheet.line([on_loop(degrees) for degrees in range(-100, 126, 5)], TUBE, depth)
    sheet.text(*on_loop(133), "mouth", 15)
    for degrees, beam in ((107, "outer"), (88, "inner")):
        sheet.disc(*on_loop(degrees), 6, WIRES["red"])
        sheet.text(*on_loop(degrees, bend + 42), beam, 15, "middle")
    _measure(sheet, (x, y), on_loop(-35), "loop_bend", (x + 12, y))
    _measure(sheet, on_loop(30, bend - depth / 2), on_loop(30, bend + depth / 2), "loop_depth", (136, 208))
    sheet.text(260, 378, "under the board", 15, fill=FAINT)

    sheet.heading(480, 28, "Its tube, cut across")
    sheet.text(640, 96, "outside of the bend: the clip goes on from here", 15, "middle", FAINT)
    sheet.box(550, 120, 180, 180, TUBE, rx=60)
    sheet.box(560, 130, 160, 160, "white", rx=50)
    sheet.line([(510, 210), (770, 210)], WIRES["red"], 3, stroke_dasharray="8 5")
    sheet.text(640, 196, "beam", 15, "middle")
    _measure(sheet, (550, 326), (730, 326), "loop_width", (640, 348), "middle")
    _measure(sheet, (790, 120), (790, 300), "loop_depth", (802, 210))
    _measure(sheet, (610, 240), (568, 282), "loop_corner", (620, 242))
    return sheet.svg()
