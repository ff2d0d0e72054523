"""Full-size templates for a builder with no 3D printer. Each fits A4 and Letter paper; units are mm."""

from collections.abc import Sequence

from hardware import circuit, printed
from hardware.drawings.sheet import FAINT, INK, Sheet

THIN = 0.3
CARD = 2  # the thickness that the gate's folds allow for
CELL_DEPTH = 8


def _page(title: str) -> Sheet:
    sheet = Sheet(title, 190, 255, "mm")
    sheet.text(5, 6, title, 5, bold=True)
    sheet.line([(5, 12), (5, 14), (55, 14), (55, 12)], INK, THIN)
    sheet.text(
        58, 13.5, "Print at 100%: this line is 50 mm. Cut solid lines; fold dashed ones.", 3.2, fill=FAINT
    )
    return sheet


def _cut(sheet: Sheet, x: float, y: float, width: float, height: float) -> None:
    sheet.box(x, y, width, height, "none", stroke_width=THIN)


def _hole(sheet: Sheet, x: float, y: float, diameter: float, label: str = "") -> None:
    sheet.disc(x, y, diameter / 2, "none", stroke_width=THIN)
    if label:
        sheet.text(x, y, label, 3.2, "middle")


def _caption(sheet: Sheet, y: float, lines: Sequence[str]) -> None:
    sheet.notes(5, y, lines, 3.4)


def box() -> str:
    size, sheet = printed.sizes(), _page("Cardboard box")
    pitch, middle, top = size["led_pitch"], 95, 28
    _caption(sheet, 23, ["The lid, from above. Seat 1 is at the bottom."])
    _cut(sheet, middle - size["box_length"] / 2, top, size["box_length"], size["box_width"])
    centre = top + size["box_width"] / 2
    width, height = 16 * pitch - 3, 8 * pitch - 3
    _cut(sheet, middle - width / 2, centre - size["window_y"] - height / 2, width, height)
    for side, panel, button in ((-1, "die panel", "MENU"), (1, "score panel", "UNDO")):
        sheet.text(middle + side * 4 * pitch, centre - size["window_y"], panel, 4, "middle")
        _hole(sheet, middle + side * size["button_x"], centre - size["button_y"], size["button_hole"], button)
    _hole(sheet, middle, centre - size["button_y"], 3)
    sheet.text(middle, centre - size["button_y"] + 5, "piezo", 3, "middle")

    _caption(sheet, 158, ["The sockets, on the far wall, from outside."])
    for index, socket in enumerate(circuit.SOCKETS):
        x = middle + (index - 2.5) * size["socket_pitch"]
        _hole(sheet, x, 178, size["socket_hole"], socket.title)
        for side in (-1, 1):
            _hole(sheet, x, 178 + side * size["socket_screws"] / 2, size["screw_clear"])

    for y, cells, count in ((205, 16, 9), (229, 8, 17)):
        _caption(
            sheet,
            y - 4,
            [f"The grid: cut {count} of these from thin black card. The two kinds slot together."],
        )
        _cut(sheet, 5, y, cells * pitch + 4, CELL_DEPTH)
        for slit in range(cells + 1):
            sheet.line([(7 + slit * pitch, y), (7 + slit * pitch, y + CELL_DEPTH / 2)], INK, THIN)
    return sheet.svg()


def _gate_strip(sheet: Sheet, top: float, leg: float, beam: float, size: dict[str, float]) -> None:
    """A strip that folds into a U. `beam` is measured from the fold."""
    back, width = size["loop_width"] + CARD, size["beam_gap"] + 16
    _cut(sheet, 5, top, 2 * leg + back, width)
    for side in (-1, 1):
        fold = 5 + leg + back / 2 + side * back / 2
        sheet.line([(fold, top), (fold, top + width)], INK, THIN, stroke_dasharray="2 1.5")
        for end in (-1, 1):
            _hole(sheet, fold + side * beam, top + width / 2 + end * size["beam_gap"] / 2, size["aperture"])
    sheet.text(5 + leg + back / 2, top + 8, "outer", 3.2, "middle")
    sheet.text(5 + leg + back / 2, top + width - 8, "inner", 3.2, "middle")


def pod_and_gate() -> str:
    size, sheet = printed.sizes(), _page("Cardboard pod and gate")
    _caption(sheet, 23, ["A pod's lid, from above. The cable leaves at the top."])
    _cut(sheet, 5, 28, size["pod_length"], size["pod_width"])
    for side, name in ((-1, "GOT IT"), (1, "ROLL")):
        x = 5 + size["pod_length"] / 2 + side * size["pod_buttons"] / 2
        _hole(sheet, x, 28 + size["pod_width"] / 2, size["button_hole"], name)
    depth = size["loop_depth"] + CARD / 2
    _caption(
        sheet,
        104,
        [f"A gate clip, for a tube {size['loop_width']:g} mm wide and {size['loop_depth']:g} mm deep."],
    )
    _gate_strip(sheet, 109, depth + 4, depth - size["loop_depth"] / 2, size)
    _caption(sheet, 155, ["An arch, for a loop that the beams can't pass."])
    _gate_strip(sheet, 160, depth, depth - size["arch_beam"], size)
    _caption(
        sheet,
        206,
        ["Hoods: glue three of these outside each leg, with the holes in line. Then glue the sensors on."],
    )
    for x in (5, 45, 85):
        _cut(sheet, x, 211, size["beam_gap"] + 16, 14)
        for along in (8, 8 + size["beam_gap"]):
            _hole(sheet, x + along, 218, size["lens"])
    return sheet.svg()
