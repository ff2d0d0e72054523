"""Claims the box's pins through Blinka, or says why it can't. No other file imports Blinka."""

import importlib
import importlib.util
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from dicebox import pins
from dicebox_host.errors import UserError

_NOT_INSTALLED = """\
dicebox run needs Adafruit's Blinka, which is not installed. In the project's folder, run:
  pip install '.[blinka]'
A Pico needs neither: use dicebox flash. With no board at all, try dicebox sim."""

_NO_BOARD = """\
dicebox run needs the pins of a Raspberry Pi, and Blinka finds {found} here.
- For a Pico, use dicebox flash: it then plays by itself.
- To use a Pico as a USB adapter, load the U2IF firmware on it and set BLINKA_U2IF=1.
- With no board at all, try dicebox sim."""

_ADVICE = (
    ("sudo", 'On a Raspberry Pi 4 or earlier, only root may drive the panels: sudo "$(which dicebox)" run'),
    (
        "busy",
        "Close any other dicebox run, and turn off I2C, SPI, 1-Wire and the serial port in raspi-config.",
    ),
    ("permission", "Join the gpio group (sudo usermod -aG gpio $USER), then log out and in again."),
    ("hid", "A USB adapter needs one more package: pip install hidapi"),
)


@dataclass(frozen=True)
class Header:
    """The pins have the pin map's numbers: GP2 of a Pico is GPIO 2 of a Raspberry Pi."""

    machine: str
    is_adapter: bool  # every call crosses USB, and only one may be under way
    inputs: list[Any]
    lamps: list[Any]
    buzzer: Any
    write_panels: Callable[[bytearray], None]


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Blinka and the libraries beneath it raise these for a missing package, a busy pin or a pulled cable."""
    try:
        yield
    except (ImportError, OSError, RuntimeError) as error:
        cause = f"{type(error).__name__}: {' '.join(str(error).split())}"
        advice = next((advice for word, advice in _ADVICE if word in cause.lower()), "See docs/blinka.md.")
        raise UserError(f"Blinka could not {doing} ({cause}).\n{advice}") from None


@contextmanager
def claim_header() -> Iterator[Header]:
    if importlib.util.find_spec("adafruit_blinka") is None:
        raise UserError(_NOT_INSTALLED)
    with explained("look for a board"):
        found = importlib.import_module("adafruit_blinka.agnostic").detector.board
        if not (found.any_raspberry_pi or found.pico_u2if):
            raise UserError(_NO_BOARD.format(found=found.id or "no board"))
    with ExitStack() as claimed:
        with explained("set up the pins"):
            header = _claim(claimed, str(found.id), bool(found.pico_u2if))
        yield header


def _claim(claimed: ExitStack, machine: str, is_adapter: bool) -> Header:
    board, digitalio, pwmio, neopixel = map(
        importlib.import_module, ("board", "digitalio", "pwmio", "neopixel_write")
    )

    def claim(kind: Callable[..., Any], gpio: int, **options: Any) -> Any:
        pin = kind(getattr(board, f"GP{gpio}" if is_adapter else f"D{gpio}"), **options)
        claimed.callback(_release, pin)
        return pin

    inputs = [claim(digitalio.DigitalInOut, pins.gpio(name)) for name in pins.INPUTS]
    for pin in inputs:
        pin.switch_to_input(digitalio.Pull.UP)
    *lamps, panels = outputs = [claim(digitalio.DigitalInOut, gpio) for gpio in (*pins.LAMPS, pins.PANELS)]
    for pin in outputs:
        pin.switch_to_output(False)
    buzzer = claim(pwmio.PWMOut, pins.BUZZER, frequency=1000, duty_cycle=0, variable_frequency=True)
    return Header(machine, is_adapter, inputs, lamps, buzzer, partial(neopixel.neopixel_write, panels))


def _release(pin: Any) -> None:
    with suppress(OSError, RuntimeError):  # an adapter that was unplugged has let go already
        pin.deinit()
