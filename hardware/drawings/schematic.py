"""The schematic, drawn with schemdraw. Nets with the same name are joined."""

# Some of schemdraw's symbols have no annotations.
# mypy: allow-untyped-calls

import re
from itertools import pairwise
from typing import Literal

import schemdraw
from schemdraw import elements as elm
from schemdraw.elements import Element

from hardware import circuit
from hardware.circuit import FIRST, GROUND, LAMP, SECOND, SUPPLY, Socket, filter_ref, pull_ref, series_ref
from hardware.drawings.sheet import Point
from hardware.headers import PICO, signals

Align = Literal["left", "center", "right"]

NET = "#1b55b3"
POINTS_PER_UNIT = 36
LABEL_OFFSET = 0.1  # schemdraw moves a label this far up and to the right
WIDTH, HEIGHT = 31, 43


class Schematic:
    """Places parts by their coordinates, taking each value from the circuit. `y` runs down the page."""

    def __init__(self) -> None:
        self.drawing = schemdraw.Drawing(canvas="svg", show=False, lw=1.3)
        self.parts = circuit.parts()

    def put(self, element: Element, x: float, y: float) -> None:
        self.drawing.add(element.at((x, -y)).theta(0))

    def text(
        self, x: float, y: float, words: str, align: Align = "left", colour: str = "black", size: int = 11
    ) -> None:
        label = elm.Label().label(
            words, halign=align, valign="center", color=colour, fontsize=size + 2, ofst=0
        )
        self.put(label, x - LABEL_OFFSET, y + LABEL_OFFSET)

    def heading(self, x: float, y: float, words: str) -> None:
        self.text(x, y, words, size=16)

    def net(self, x: float, y: float, name: str, align: Align = "right") -> None:
        self.text(x + (0.15 if align == "left" else -0.15), y, name, align, NET)

    def wire(self, *points: Point) -> None:
        for start, end in pairwise(points):
            self.span(elm.Line(), start, end)

    def span(self, element: elm.Element2Term, start: Point, end: Point) -> None:
        self.drawing.add(element.endpoints((start[0], -start[1]), (end[0], -end[1])))

    def part(self, element: elm.Element2Term, ref: str, start: Point, end: Point, label: str = "") -> None:
        self.span(element, start, end)
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        words = label or f"{ref}  {self.parts[ref].value}"
        if start[0] == end[0]:
            self.text(x + 0.45, y, words)
        else:
            self.text(x, y - (0.8 if isinstance(element, elm.Button) else 0.62), words, "center")

    def dot(self, x: float, y: float) -> None:
        self.put(elm.Dot(), x, y)

    def ground(self, x: float, y: float) -> None:
        self.put(elm.Ground(), x, y)

    def supply(self, x: float, y: float, name: str) -> None:
        self.put(elm.Vdd(), x, y)
        self.text(x, y - 0.7, name, "center", NET)

    def frame(self, left: float, top: float, right: float, bottom: float) -> None:
        self.wire((left, top), (right, top), (right, bottom), (left, bottom), (left, top))

    def buffer(self, x: float, y: float, ref: str, numbers: tuple[int, int, int]) -> None:
        """One buffer of a 74AHCT125, 2 units long, with its enable grounded."""
        enable, source, output = numbers
        self.wire((x, y), (x + 0.5, y))
        self.wire((x + 0.5, y - 0.55), (x + 1.5, y), (x + 0.5, y + 0.55), (x + 0.5, y - 0.55))
        self.wire((x + 1.5, y), (x + 2, y))
        self.put(elm.Dot(open=True), x + 1, y + 0.38)
        self.wire((x + 1, y + 0.46), (x + 1, y + 0.6))
        self.ground(x + 1, y + 0.6)
        self.text(x + 1, y - 0.8, ref, "center")
        for number, dx, dy in ((source, 0.25, -0.22), (output, 1.7, -0.22), (enable, 1.35, 0.6)):
            self.text(x + dx, y + dy, str(number), "center", size=9)


def _pico(s: Schematic, x: float, y: float) -> None:
    s.heading(x - 2.5, y - 1, "A1  Raspberry Pi Pico")
    rows, nets = len(PICO) // 2, s.parts["A1"].nets
    s.frame(x, y, x + 3.6, y + 0.56 * rows + 0.4)
    for pin, name in enumerate(PICO, 1):
        left = pin <= rows
        level = y + 0.48 + 0.56 * (pin - 1 if left else len(PICO) - pin)
        edge, side = (x, -1) if left else (x + 3.6, 1)
        s.wire((edge, level), (edge + 0.8 * side, level))
        s.text(edge + 0.4 * side, level - 0.18, str(pin), "center", size=9)
        s.text(edge - 0.15 * side, level, name, "left" if left else "right", size=10)
        if pin in nets:
            s.net(edge + 0.8 * side, level, nets[pin], "right" if left else "left")


def _power(s: Schematic, x: float, y: float) -> None:
    s.heading(x, y - 1.5, "Power: resettable fuses, and the panels' reservoir")
    s.net(x + 1.2, y, "VBUS")
    s.part(elm.Fuse(), "F1", (x + 1.2, y), (x + 4, y))
    s.wire((x + 4, y), (x + 12.4, y))
    s.net(x + 12.4, y, "5V", "left")
    for place, ref in enumerate(("C1", "C2", "C3")):
        at = x + 4.6 + 3.4 * place
        s.dot(at, y)
        s.part(elm.Capacitor2(polar=True) if ref == "C1" else elm.Capacitor(), ref, (at, y), (at, y + 1.5))
        s.ground(at, y + 1.5)
    s.net(x + 1.2, y + 3, "3V3")
    s.part(elm.Fuse(), "F2", (x + 1.2, y + 3), (x + 4, y + 3))
    s.net(x + 4, y + 3, "BEAM_3V3", "left")
    s.text(x + 7.4, y + 2.9, "U1, U2: 74AHCT125. Pin 14 to 5V, pin 7 to GND.")
    s.text(x + 7.4, y + 3.4, "C2 is beside U1, and C3 beside U2.")
    s.text(x + 7.4, y + 3.9, "U1's unused inputs and enables go to GND.")


def _panels(s: Schematic, x: float, y: float) -> None:
    s.heading(x, y - 2.3, "Panels: level shifter, data resistor and pull-down")
    s.net(x + 1.4, y, "panels")
    s.wire((x + 1.4, y), (x + 4.4, y))
    s.dot(x + 1.8, y)
    s.part(elm.ResistorIEC(), pull_ref("panels"), (x + 1.8, y), (x + 1.8, y + 1.7))
    s.ground(x + 1.8, y + 1.7)
    s.buffer(x + 4.4, y, "U1", circuit.PANEL_BUFFER)
    s.part(elm.ResistorIEC(), series_ref("panels"), (x + 6.4, y), (x + 9.4, y))
    for ref, left in (("DS1", x + 9.4), ("DS2", x + 13.6)):
        s.frame(left, y - 0.6, left + 3.2, y + 1.6)
        s.text(left + 0.15, y, "DIN", size=10)
        s.text(left + 3.05, y, "DOUT", "right", size=10)
        s.text(left + 1.6, y + 0.65, f"{ref}  {s.parts[ref].value}", "center")
        s.text(left + 1.6, y + 1.15, "64 WS2812B", "center", size=10)
        s.supply(left + 1.6, y - 0.6, "5V")
        s.ground(left + 1.6, y + 1.6)
    s.wire((x + 12.6, y), (x + 13.6, y))


def _inside_box(s: Schematic, x: float, y: float) -> None:
    s.heading(x, y - 1.4, "Buzzer, and the box's own buttons (on the Pico's pull-ups)")
    s.net(x + 1.6, y, "buzzer")
    s.part(elm.ResistorIEC(), series_ref("buzzer"), (x + 1.6, y), (x + 4.6, y))
    s.part(elm.Crystal(), "BZ1", (x + 4.6, y), (x + 7.6, y))
    s.ground(x + 7.6, y)
    for place, (name, ref) in enumerate(circuit.BOX_BUTTONS.items()):
        left = x + 12 + 8.5 * place
        s.net(left, y, name)
        s.part(elm.Button(), ref, (left, y), (left + 3, y))
        s.ground(left + 3, y)


def _filter(s: Schematic, x: float, y: float, name: str, end: float) -> None:
    s.net(x, y, name)
    s.wire((x, y), (x + 2.4, y))
    s.dot(x + 0.6, y)
    s.part(elm.Capacitor(), filter_ref(name), (x + 0.6, y), (x + 0.6, y + 1.2))
    s.ground(x + 0.6, y + 1.2)
    s.part(elm.ResistorIEC(), series_ref(name), (x + 2.4, y), (x + 5.4, y))
    s.wire((x + 5.4, y), (end, y))
    s.dot(x + 6, y)
    s.wire((x + 6, y), (x + 6, y + 1.2))
    s.part(elm.ResistorIEC(), pull_ref(name), (x + 6, y + 1.2), (x + 9, y + 1.2))
    s.net(x + 9, y + 1.2, "3V3", "left")


def _socket(s: Schematic, x: float, socket: Socket, levels: dict[int, float], end: float) -> None:
    """The socket, the filters before it, and the cable after it, as far as `end`."""
    for pin in (FIRST, SECOND):
        _filter(s, 2.6, levels[pin], socket.signals[pin], x)
    top, bottom = min(levels.values()), max(levels.values())
    s.frame(x, top - 0.5, x + 1.2, bottom + 0.5)
    s.text(x + 0.6, top - 0.85, f"{socket.ref}  DIN 5, keyed", "center")
    s.wire((x - 1, levels[GROUND]), (x, levels[GROUND]))
    s.ground(x - 1, levels[GROUND])
    for pin, y in levels.items():
        s.text(x + 0.6, y, str(pin), "center")
        s.wire((x + 1.2, y), (end, y))
        s.text(x + 1.5, y - 0.3, f"{circuit.CORES[pin]}, 1 m", size=10)


def _seat(s: Schematic, y: float) -> None:
    socket = circuit.SEAT_SOCKETS[0]
    s.heading(
        0.5, y - 1.8, f"Seat 1 and its pod. The other seats are alike. Pin {SUPPLY} is empty on both sides."
    )
    levels = {FIRST: y, SECOND: y + 2.6, LAMP: y + 6.1, GROUND: y + 7.7}
    _socket(s, 13.6, socket, levels, 18.5)
    name = socket.signals[LAMP]
    s.net(2.6, levels[LAMP], name)
    s.buffer(2.6, levels[LAMP], "U2", circuit.BUFFERS[0])
    s.part(elm.ResistorIEC(), series_ref(name), (4.6, levels[LAMP]), (8.4, levels[LAMP]))
    s.wire((8.4, levels[LAMP]), (13.6, levels[LAMP]))
    for pin, element, label in (
        (FIRST, elm.Button(), "ROLL"),
        (SECOND, elm.Button(), "GOT IT"),
        (LAMP, elm.LED(), ""),
    ):
        s.span(element, (18.5, levels[pin]), (22, levels[pin]))
        s.text(20.25, levels[pin] + 0.6, label or "ROLL's lamp", "center")
        if pin != FIRST:
            s.dot(22, levels[pin])
    s.wire((22, y), (22, levels[GROUND]), (18.5, levels[GROUND]))
    _alike(s, 23.2, y, circuit.SEAT_SOCKETS)


def _gate(s: Schematic, y: float) -> None:
    socket = circuit.GATE_SOCKETS[0]
    s.heading(0.5, y - 1.8, f"Gate A and its clip. Gate B is alike. Pin {LAMP} is empty on both sides.")
    levels = {SUPPLY: y, FIRST: y + 1.6, SECOND: y + 4.2, GROUND: y + 6.8}
    _socket(s, 13.6, socket, levels, 17.6)
    s.net(12.6, y, "BEAM_3V3")
    s.wire((12.6, y), (13.6, y))
    s.net(17.6, y, "+", "left")
    s.net(17.6, levels[GROUND], "\N{MINUS SIGN}", "left")
    for pin, beam in ((FIRST, "inner"), (SECOND, "outer")):
        s.frame(17.6, levels[pin] - 0.9, 22.4, levels[pin] + 0.9)
        s.text(20, levels[pin] - 0.5, f"{beam} beam", "center")
        s.text(20, levels[pin], "open collector: low if blocked", "center", size=10)
        s.text(20, levels[pin] + 0.5, "both halves on + and \N{MINUS SIGN}", "center", size=10)
    _alike(s, 23.2, y, circuit.GATE_SOCKETS)


def _alike(s: Schematic, x: float, y: float, sockets: tuple[Socket, ...]) -> None:
    """The references of the channels that are not drawn."""
    for index, socket in enumerate(sockets):
        for pin, name in socket.signals.items():
            if pin == LAMP:
                _, source, output = circuit.BUFFERS[index]
                refs = f"{series_ref(name)}, U2 {source} to {output}"
            else:
                refs = f"{series_ref(name)}, {pull_ref(name)}, {filter_ref(name)}"
            s.text(x, y, f"{socket.ref}.{pin}", size=10)
            s.text(x + 1, y, name, colour=NET, size=10)
            s.text(x + 2.6, y, f"GP{signals()[name]}", size=10)
            s.text(x + 3.9, y, refs, size=10)
            y += 0.5
        y += 0.35


def draw() -> str:
    schemdraw.svgconfig.text = "text"
    s = Schematic()
    _pico(s, 3, 2)
    _power(s, 12.5, 2.5)
    _panels(s, 12.5, 10.6)
    _inside_box(s, 0.5, 17)
    _seat(s, 21.8)
    _gate(s, 34.2)
    svg = s.drawing.get_imagedata("svg").decode()
    # schemdraw sizes the page by measuring the text, and its last digits vary with the maths library.
    body = svg[svg.index(">", svg.index("<svg")) + 1 :].replace("><", ">\n<").replace(">\n<tspan", "><tspan")
    # Not every viewer honours dominant-baseline, so centre each line by moving it.
    body = body.replace(' dominant-baseline="central"', "").replace(
        '"sans"', '"Helvetica, Arial, sans-serif"'
    )
    body = re.sub(r'dy="(\d+)"', lambda size: f'dy="{int(size[1]) * 1.35}"', body)
    body = re.sub(r"-?\d+\.\d+(e-\d+)?", lambda number: f"{round(float(number[0]), 2) + 0.0:g}", body)
    width, height = WIDTH * POINTS_PER_UNIT, HEIGHT * POINTS_PER_UNIT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}">\n'
        f'<title>Schematic of the dice box</title>\n<rect width="{width}" height="{height}" fill="white"/>'
        f"\n{body}\n"
    )
