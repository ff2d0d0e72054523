"""The hole that each leg and wire goes into, on a board with the pattern of a 60-column breadboard."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hardware import circuit
from hardware.circuit import BUFFER_SUPPLY, BUFFERS, filter_ref, pull_ref, series_ref
from hardware.headers import PICO, physical, signals

COLUMNS = 60
TOP_GND, RAIL_3V3, LOW_GND, RAIL_5V = "top GND", "3V3", "low GND", "5V"
UPPER, LOWER = "JIHGF", "EDCBA"
ROWS = (TOP_GND, RAIL_3V3, *UPPER, *LOWER, LOW_GND, RAIL_5V)

# First columns. The chips keep clear of the screw between columns 30 and 31.
LAMP_CHIP, PANEL_CHIP, FILTERS = 22, 33, 46


class Hole(NamedTuple):
    row: str
    column: int

    def __str__(self) -> str:
        return f"{self.row}{self.column}" if len(self.row) == 1 else f"{self.row} rail {self.column}"

    @property
    def strip(self) -> tuple[str, int]:
        """The copper that this hole shares with others."""
        if len(self.row) > 1:
            return self.row, 0
        return (UPPER if self.row in UPPER else LOWER), self.column


class Link(NamedTuple):
    """An insulated wire between two holes."""

    start: Hole
    end: Hole
    colour: str
    purpose: str


class Lead(NamedTuple):
    """A wire from a hole to a part that is off the board."""

    hole: Hole
    ref: str
    pin: int | str
    colour: str


@dataclass
class Layout:
    legs: dict[str, dict[int, Hole]] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    leads: list[Lead] = field(default_factory=list)

    def place(self, ref: str, *holes: Hole) -> None:
        self.legs[ref] = dict(enumerate(holes, 1))

    def link(self, start: Hole, end: Hole, colour: str, purpose: str) -> None:
        self.links.append(Link(start, end, colour, purpose))

    def lead(self, hole: Hole, ref: str, pin: int | str, colour: str) -> None:
        self.leads.append(Lead(hole, ref, pin, colour))

    def beside(self, ref: str, pin: int, upper: str, lower: str) -> Hole:
        """A free hole on the strip of a part's leg: in row `upper` or `lower`, whichever is on its side."""
        leg = self.legs[ref][pin]
        return Hole(upper if leg.row in UPPER else lower, leg.column)

    def at_pico(self, signal: str) -> Hole:
        return self.beside("A1", physical(signals()[signal]), "J", "A")

    def ground(self, ref: str, pin: int) -> None:
        hole = self.beside(ref, pin, "J", "A")
        rail = TOP_GND if hole.row in UPPER else LOW_GND
        self.link(hole, Hole(rail, hole.column), "black", f"{ref} pin {pin} to GND")


def _two_rows(first: int, count: int, lower: str, upper: str) -> list[Hole]:
    """Pins numbered anticlockwise from the lower left, as on a chip with its notch to the left."""
    columns = range(first, first + count // 2)
    return [Hole(lower, column) for column in columns] + [Hole(upper, column) for column in reversed(columns)]


def _pico_and_power(board: Layout) -> None:
    board.place("A1", *_two_rows(1, len(PICO), "C", "H"))
    board.ground("A1", 3)
    board.ground("A1", 38)
    out_3v3 = board.beside("A1", PICO.index("3V3") + 1, "J", "A")
    board.link(out_3v3, Hole(RAIL_3V3, out_3v3.column), "orange", "3V3 to its rail")
    board.link(board.beside("A1", PICO.index("VBUS") + 1, "J", "A"), Hole("E", 42), "red", "VBUS to F1")
    board.place("F1", Hole("C", 42), Hole("C", 44))
    board.link(Hole("A", 44), Hole(RAIL_5V, 44), "red", "F1 to the 5V rail")
    board.place("C1", Hole(RAIL_5V, 60), Hole(LOW_GND, 60))


def _chip(board: Layout, ref: str, first: int, capacitor: str) -> None:
    board.place(ref, *_two_rows(first, 14, "E", "F"))
    for pin, net in sorted(circuit.parts()[ref].nets.items()):
        if net == "GND":
            board.ground(ref, int(pin))
    board.link(Hole(RAIL_5V, first), board.beside(ref, BUFFER_SUPPLY, "J", "A"), "red", f"5V to {ref}")
    # The pin next to the supply is an enable, and so is grounded: the nearest place for the capacitor.
    board.place(capacitor, Hole("H", first), Hole("H", first + 1))


def _panels_and_buzzer(board: Layout) -> None:
    _chip(board, "U1", PANEL_CHIP, "C2")
    _, source, output = circuit.PANEL_BUFFER
    board.link(board.at_pico("panels"), board.beside("U1", source, "G", "D"), "yellow", "panels")
    pulled = board.beside("U1", source, "H", "C")
    board.place(pull_ref("panels"), pulled, Hole(LOW_GND, pulled.column))
    board.place(series_ref("panels"), board.beside("U1", output, "I", "B"), Hole("B", 41))
    board.lead(Hole("A", 41), "DS1", "DIN", "yellow")
    for ref, column in (("DS1", 40), ("DS2", 42)):
        board.lead(Hole(RAIL_5V, column), ref, "5V", "red")
        board.lead(Hole(LOW_GND, column), ref, "GND", "black")
    board.link(board.at_pico("buzzer"), Hole("G", 41), "violet", "buzzer")
    board.place(series_ref("buzzer"), Hole("H", 41), Hole("H", 44))
    board.lead(Hole("J", 44), "BZ1", 1, "violet")
    board.lead(Hole(TOP_GND, 43), "BZ1", 2, "black")


def _lamps(board: Layout) -> None:
    _chip(board, "U2", LAMP_CHIP, "C3")
    free_columns = (21, 30, 31, 21)
    for socket, (_, source, output), column in zip(circuit.SEAT_SOCKETS, BUFFERS, free_columns, strict=True):
        name, colour = socket.signals[circuit.LAMP], circuit.CORES[circuit.LAMP]
        board.link(board.at_pico(name), board.beside("U2", source, "G", "D"), colour, name)
        start = board.beside("U2", output, "I", "B")
        board.place(series_ref(name), start, Hole(start.row, column))
        board.lead(Hole("J" if start.row in UPPER else "A", column), socket.ref, circuit.LAMP, colour)


def _inputs(board: Layout) -> None:
    for index, socket in enumerate(circuit.SOCKETS):
        for column, pin in enumerate((circuit.FIRST, circuit.SECOND), FILTERS + 2 * index):
            name, colour = socket.signals[pin], circuit.CORES[pin]
            board.link(board.at_pico(name), Hole("C", column), colour, name)
            board.place(filter_ref(name), Hole("A", column), Hole(LOW_GND, column))
            board.place(series_ref(name), Hole("E", column), Hole("F", column))
            board.place(pull_ref(name), Hole("H", column), Hole(RAIL_3V3, column))
            board.lead(Hole("G", column), socket.ref, pin, colour)
        board.lead(Hole(TOP_GND, FILTERS + 2 * index), socket.ref, circuit.GROUND, "black")
    board.place("F2", Hole(RAIL_3V3, 59), Hole("J", 59))
    for socket, row in zip(circuit.GATE_SOCKETS, "HG", strict=True):
        board.lead(Hole(row, 59), socket.ref, circuit.SUPPLY, circuit.CORES[circuit.SUPPLY])
    for name, ref in circuit.BOX_BUTTONS.items():
        board.lead(board.at_pico(name), ref, 1, "grey")
        board.lead(Hole(LOW_GND, board.at_pico(name).column), ref, 2, "black")


def layout() -> Layout:
    board = Layout()
    for section in (_pico_and_power, _panels_and_buzzer, _lamps, _inputs):
        section(board)
    return board
