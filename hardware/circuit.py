"""The circuit as a list of parts and the nets that their pins join, built from the pin map."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dicebox import pins
from hardware.headers import PICO, signals

SERIES_OHMS = 330
PULL_OHMS = 10_000
FILTER_FARADS = 10e-9

SERIES = f"{SERIES_OHMS} Ω"
PULL = f"{PULL_OHMS // 1000} kΩ"
FILTER = f"{FILTER_FARADS * 1e9:.0f} nF"

# A DIN plug's pins lie on an arc in this order. Each has one job in every socket, and the supply and the
# lamp mirror each other, so that neither a wrong socket nor a plug wired back to front can do harm.
DIN_ARC = (1, 4, 2, 5, 3)
SUPPLY, GROUND, LAMP, FIRST, SECOND = 1, 2, 3, 4, 5
CORES = {SUPPLY: "red", GROUND: "black", LAMP: "blue", FIRST: "white", SECOND: "green"}

# The four buffers of a 74AHCT125, as its pins: enable (active low), input, output.
BUFFERS = ((1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11))
BUFFER_GROUND, BUFFER_SUPPLY = 7, 14
PANEL_BUFFER = BUFFERS[1]


@dataclass(frozen=True)
class Part:
    ref: str
    value: str
    nets: Mapping[int | str, str]  # by pin; a pin that is left out is not connected


@dataclass(frozen=True)
class Socket:
    ref: str
    title: str
    signals: Mapping[int, str]  # by DIN pin

    @property
    def nets(self) -> dict[int | str, str]:
        nets: dict[int | str, str] = {GROUND: "GND"}
        for pin, name in self.signals.items():
            nets[pin] = cable_side(name)
        return nets if LAMP in nets else nets | {SUPPLY: "BEAM_3V3"}


# Sockets are X1 to X6, because J1 is the name of a hole in the board.
SEAT_SOCKETS = tuple(
    Socket(
        f"X{seat}", f"seat {seat}", {FIRST: f"roll-{seat}", SECOND: f"got-it-{seat}", LAMP: f"lamp-{seat}"}
    )
    for seat in pins.SEATS
)
GATE_SOCKETS = tuple(
    Socket(f"X{number}", f"gate {gate.upper()}", {FIRST: f"{gate}-inner", SECOND: f"{gate}-outer"})
    for number, gate in enumerate(pins.GATES, len(SEAT_SOCKETS) + 1)
)
SOCKETS = SEAT_SOCKETS + GATE_SOCKETS
BOX_BUTTONS = {"menu": "SW1", "undo": "SW2"}
CABLED_INPUTS = tuple(name for name in pins.INPUTS if name not in BOX_BUTTONS)
LAMPS = tuple(socket.signals[LAMP] for socket in SEAT_SOCKETS)

# What each pin of a plug leads to.
POD_PLUG = {GROUND: "ground", LAMP: "lamp", FIRST: "switch", SECOND: "switch"}
GATE_PLUG = {GROUND: "ground", SUPPLY: "sensors", FIRST: "open collector", SECOND: "open collector"}


def cable_side(signal: str) -> str:
    """The net beyond a signal's series resistor."""
    return f"{signal}.out"


# The last two digits of these references are the signal's GP number.
def series_ref(signal: str) -> str:
    return f"R{100 + signals()[signal]}"


def pull_ref(signal: str) -> str:
    return f"R{200 + signals()[signal]}"


def filter_ref(signal: str) -> str:
    return f"C{100 + signals()[signal]}"


def _pico() -> Part:
    nets = {f"GP{gpio}": name for name, gpio in signals().items()} | {n: n for n in ("GND", "3V3", "VBUS")}
    return Part("A1", "Pico", {pin: nets[name] for pin, name in enumerate(PICO, 1) if name in nets})


def _buffer(ref: str, uses: Mapping[tuple[int, int, int], str]) -> Part:
    nets: dict[int | str, str] = {BUFFER_GROUND: "GND", BUFFER_SUPPLY: "5V"}
    for buffer in BUFFERS:
        enable, source, output = buffer
        nets[enable] = "GND"
        nets[source] = uses.get(buffer, "GND")  # a CMOS input must not float
        if buffer in uses:
            nets[output] = f"{uses[buffer]}.5v"
    return Part(ref, "74AHCT125", nets)


def _parts() -> Iterator[Part]:
    def between(ref: str, value: str, one: str, other: str) -> Part:
        return Part(ref, value, {1: one, 2: other})

    yield _pico()
    yield between("F1", "0.9 A", "VBUS", "5V")
    yield between("F2", "0.25 A", "3V3", "BEAM_3V3")
    yield between("C1", "470 µF", "5V", "GND")
    yield between("C2", "100 nF", "5V", "GND")
    yield between("C3", "100 nF", "5V", "GND")
    yield _buffer("U1", {PANEL_BUFFER: "panels"})
    yield _buffer("U2", dict(zip(BUFFERS, LAMPS, strict=True)))
    for name in CABLED_INPUTS:
        yield between(series_ref(name), SERIES, name, cable_side(name))
        yield between(pull_ref(name), PULL, cable_side(name), "3V3")
        yield between(filter_ref(name), FILTER, name, "GND")
    for name in (*LAMPS, "panels"):
        yield between(series_ref(name), SERIES, f"{name}.5v", cable_side(name))
    yield between(pull_ref("panels"), PULL, "panels", "GND")
    yield between(series_ref("buzzer"), SERIES, "buzzer", cable_side("buzzer"))
    yield between("BZ1", "piezo", cable_side("buzzer"), "GND")
    for name, ref in BOX_BUTTONS.items():
        yield between(ref, name.upper(), name, "GND")
    yield Part("DS1", "die panel", {"5V": "5V", "GND": "GND", "DIN": cable_side("panels"), "DOUT": "chain"})
    yield Part("DS2", "score panel", {"5V": "5V", "GND": "GND", "DIN": "chain"})
    for socket in SOCKETS:
        yield Part(socket.ref, socket.title, socket.nets)


def parts() -> dict[str, Part]:
    """Everything in the box, by reference."""
    return {part.ref: part for part in _parts()}
