"""The wiring pictures: each wire from the Pico's physical pins, and the insides of the plugs."""

from math import cos, radians, sin
from typing import NamedTuple

from dicebox import pins
from hardware import circuit
from hardware.circuit import CORES, DIN_ARC, FIRST, GROUND, LAMP, SECOND, SERIES, SUPPLY
from hardware.drawings.sheet import CIRCUIT_GREEN, FAINT, INK, PALE, Point, Sheet
from hardware.headers import PICO, signals

PITCH = 30


class Run(NamedTuple):
    """A wire from one of the Pico's pins: what it passes through, and where it ends."""

    colour: str
    through: tuple[str, ...]
    end: str


def signal_title(name: str) -> str:
    """A signal as the guide speaks of it: `got-it-2` is GOT IT 2, and `a-inner` is A inner."""
    words = name.replace("-", " ")
    if name in pins.INPUTS[: pins.FIRST_BEAM]:
        return words.upper()
    return words.capitalize() if name in pins.INPUTS else words


def runs() -> dict[str, Run]:
    """The finished box's wire for each signal."""
    found = {name: Run("grey", (), f"{name.upper()} button") for name in circuit.BOX_BUTTONS}
    for socket in circuit.SOCKETS:
        for pin, name in socket.signals.items():
            through = ("U2", SERIES) if pin == LAMP else ("filter",)
            found[name] = Run(CORES[pin], through, f"{socket.title} socket, pin {pin}")
    return found | {
        "buzzer": Run("violet", (SERIES,), "piezo"),
        "panels": Run("yellow", ("U1", SERIES), "die panel, DIN"),
    }


def _pico(sheet: Sheet, middle: float, top: float, wires: dict[int, Run]) -> None:
    rows = len(PICO) // 2
    sheet.box(middle - 100, top - 22, 200, rows * PITCH + 14, CIRCUIT_GREEN, rx=8)
    sheet.box(middle - 24, top - 34, 48, 34, "#c9ced3", rx=3)
    sheet.text(middle, top - 17, "USB", 13, "middle")
    sheet.text(middle, top + rows * PITCH / 2, "Pico, from above", 16, "middle", "white", upright=True)
    for pin, name in enumerate(PICO, 1):
        side, row = (-1, pin - 1) if pin <= rows else (1, len(PICO) - pin)
        inward, outward = ("start", "end") if side < 0 else ("end", "start")
        x, y = middle + side * 100, top + row * PITCH
        if run := wires.get(pin):
            sheet.wire([(x, y), (x + side * 200, y)], run.colour)
            sheet.text(x + side * 210, y, run.end, 14, outward)
            sheet.text(x + side * 20, y - 11, run.colour, 11, outward, FAINT)
            for place, label in enumerate(run.through):
                centre = x + side * (95 + 62 * place)
                sheet.box(centre - 26, y - 11, 52, 22, rx=4)
                sheet.text(centre, y, label, 13, "middle")
        sheet.disc(x, y, 12, "#ffd966" if run else "white")
        sheet.text(x, y, str(pin), 13, "middle", bold=bool(run))
        sheet.text(x - side * 18, y, name, 13, inward, "white", bold=bool(run))


def _by_pin(wires: dict[str, Run]) -> dict[int, Run]:
    return {PICO.index(f"GP{signals()[name]}") + 1: run for name, run in wires.items()}


def _panels(sheet: Sheet, left: float, top: float, names: tuple[str, ...]) -> None:
    size, gap = 152, 130
    for index, name in enumerate(names):
        x = left + index * (size + gap)
        sheet.box(x, top, size, size, "#2a2f35", rx=3)
        for led in range(64):
            fill = "#ffd966" if led == 0 else "#dfe3e7"
            sheet.box(x + 5 + led % 8 * 18.7, top + 5 + led // 8 * 18.7, 11, 11, fill, "none")
        sheet.text(x + size / 2, top + size + 16, name, 14, "middle", bold=True)
        for place, (pad, colour) in enumerate((("DIN", "yellow"), ("5V", "red"), ("GND", "black"))):
            y = top + 14 + 24 * place
            if index and pad == "DIN":
                out = top + size - 14
                sheet.wire([(x - gap, out), (x - 76, out), (x - 76, y), (x, y)], colour)
                sheet.text(x - gap + 6, out - 12, "DOUT", 12)
            else:
                sheet.wire([(x - 52, y), (x, y)], colour)
            sheet.text(x - 6, y - 11, pad, 12, "end")


def box() -> str:
    sheet = Sheet("Wiring of the box", 1120, 1010)
    sheet.heading(24, 30, "The box: every wire from the Pico, by physical pin number")
    named = {
        name: run._replace(end=f"{signal_title(name)}: {run.end}") if "socket" in run.end else run
        for name, run in runs().items()
    }
    power = {
        PICO.index("VBUS") + 1: Run("red", ("F1",), "5V rail: panels, U1, U2, C1"),
        PICO.index("3V3") + 1: Run("orange", (), "3V3 rail: pull-ups, F2"),
        3: Run("black", (), "low GND rail"),
        38: Run("black", (), "top GND rail"),
    }
    _pico(sheet, 560, 105, _by_pin(named) | power)
    sheet.heading(24, 750, "The panels, from above, as seat 1 sees them")
    _panels(sheet, 90, 790, ("die panel", "score panel"))
    sheet.notes(
        590,
        800,
        [
            "Each panel's first LED (yellow here) is at the far left corner.",
            "Go by the names printed beside the pads, not by their order here.",
            "",
            f"A filter is {SERIES} in line, {circuit.PULL} up to 3V3 and {circuit.FILTER} down to GND.",
            f"Pin {GROUND} of every socket goes to GND (black).",
            f"Pin {SUPPLY} of the two gate sockets goes to F2 (red).",
            "The other leg of MENU, UNDO and the piezo goes to GND (black).",
            "U1 and U2 are 74AHCT125s: they turn 3.3 V signals into 5 V ones.",
        ],
    )
    return sheet.svg()


def breadboard() -> str:
    sheet = Sheet("Wiring of the breadboard", 1120, 1030)
    sheet.heading(24, 30, "The breadboard: one panel and two seats")
    wires = {name: run for name, run in runs().items() if name in ("menu", "undo", "buzzer", "panels")}
    for socket in circuit.SEAT_SOCKETS[:2]:
        for pin, name in socket.signals.items():
            if pin == LAMP:
                wires[name] = Run(CORES[pin], (SERIES,), f"{signal_title(name)}: an LED's long leg")
            else:
                wires[name] = Run(CORES[pin], (), f"{signal_title(name)} button")
    power = {PICO.index("VBUS") + 1: Run("red", (), "5V rail"), 38: Run("black", (), "GND rail")}
    _pico(sheet, 560, 105, _by_pin(wires) | power)

    sheet.heading(24, 735, "U1, the 74AHCT125, from above")
    ends = {"GND": ("black", "GND"), "5V": ("red", "5V")}
    ends |= {"panels": ("yellow", f"GP{pins.PANELS}"), "panels.5v": ("yellow", SERIES)}
    nets = circuit.parts()["U1"].nets
    for pin in range(1, 15):
        x, side = (80 + 46 * (pin - 1), 1) if pin <= 7 else (80 + 46 * (14 - pin), -1)
        colour, label = ends[nets[pin]] if pin in nets else ("", "none")
        if colour:
            sheet.wire([(x, 870 + side * 30), (x, 870 + side * 70)], colour)
        sheet.text(x, 870 + side * 86, label, 13, "middle")
    sheet.box(52, 836, 332, 68, "#2a2f35", rx=4)
    sheet.disc(52, 870, 10, "white", "none")
    for pin in range(1, 15):
        x, y = (80 + 46 * (pin - 1), 890) if pin <= 7 else (80 + 46 * (14 - pin), 850)
        sheet.text(x, y, str(pin), 13, "middle", "white")
    _panels(sheet, 500, 790, ("die panel",))
    sheet.notes(
        690,
        800,
        [
            "The other leg of each button, LED and the piezo goes to GND.",
            f"U1's {SERIES} goes on to the panel's DIN.",
            f"Put {circuit.PULL} from U1's pin {circuit.PANEL_BUFFER[1]} to GND.",
            "Put 100 nF across the rails beside U1.",
            "Put 470 µF across the rails beside the panel's wires,",
            "with its striped leg in GND.",
        ],
    )
    return sheet.svg()


def _din(sheet: Sheet, x: float, y: float) -> dict[int, Point]:
    sheet.disc(x, y, 84, PALE)
    sheet.box(x - 84, y - 9, 20, 18, "#9aa1a8")
    angles = {pin: radians(45 * place - 90) for place, pin in enumerate(DIN_ARC)}
    return {pin: (x + 60 * cos(angle), y + 60 * sin(angle)) for pin, angle in angles.items()}


def _plug(sheet: Sheet, y: float, ends: dict[int, str]) -> None:
    for place, (pin, (pin_x, pin_y)) in enumerate(_din(sheet, 120, y).items()):
        level = y + 42 * (place - 2)
        if pin in ends:
            sheet.wire([(pin_x, pin_y), (pin_x + abs(level - pin_y), level), (360, level)], CORES[pin])
            sheet.text(295, level - 13, CORES[pin], 13, "middle", FAINT)
        sheet.disc(pin_x, pin_y, 12, "#ffd966" if pin in ends else "white")
        sheet.text(pin_x, pin_y, str(pin), 14, "middle", bold=True)
        sheet.text(
            374, level, ends.get(pin, f"pin {pin} stays empty"), 15, fill=INK if pin in ends else FAINT
        )


def plugs() -> str:
    sheet = Sheet("Wiring of the plugs", 860, 590)
    sheet.heading(24, 30, "A pod's cable (make four)")
    _plug(
        sheet,
        150,
        {
            FIRST: "ROLL: one switch tab",
            GROUND: "ROLL's other switch tab, its lamp's \N{MINUS SIGN} tab, and GOT IT's other tab",
            SECOND: "GOT IT: one switch tab",
            LAMP: "ROLL: the lamp's + tab",
        },
    )
    sheet.heading(24, 290, "A gate's cable (make two)")
    _plug(
        sheet,
        410,
        {
            SUPPLY: "the red wires of both emitters and both receivers",
            FIRST: "the inner receiver's signal wire (white or yellow)",
            GROUND: "the black wires of both emitters and both receivers",
            SECOND: "the outer receiver's signal wire",
        },
    )
    sheet.notes(
        24,
        535,
        [
            "A socket takes the same colours on the same pins. Pin 2 is the middle one, opposite the key.",
            "Go by the numbers moulded beside the pins: a plug and its socket are mirror images.",
        ],
    )
    return sheet.svg()
