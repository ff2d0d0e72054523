"""The real board: its lamps, buzzer, panels and USB port, as the main loop wants them."""

import select
import sys

import machine
import rp2

from dicebox import pins
from dicebox.pico.edges import Edges
from dicebox.pico.programs import BIT_CYCLES, send_leds
from dicebox.show.sound import DUTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, MutableSequence

    from dicebox.box import Box

_MACHINE = 1
_TX_REQUEST = _MACHINE  # DREQ_PIO0_TX0 is 0, on both chips
_BITS_A_SECOND = 800_000
_BYTES_AT_ONCE = 32


class Pico:
    def __init__(self, feed_watchdog: "Callable[[], None]") -> None:
        self._feed_watchdog = feed_watchdog
        self._lamps = [machine.Pin(pin, machine.Pin.OUT, value=0) for pin in pins.LAMPS]
        self._buzzer = machine.PWM(machine.Pin(pins.BUZZER), freq=1000, duty_u16=0)
        self._hz = self._duty = 0
        self._machine = rp2.StateMachine(
            _MACHINE, send_leds, freq=BIT_CYCLES * _BITS_A_SECOND, sideset_base=machine.Pin(pins.PANELS)
        )
        self._machine.active(1)
        self._dma = rp2.DMA()
        self._control = self._dma.pack_ctrl(inc_write=False, treq_sel=_TX_REQUEST)
        self._input = bytearray(_BYTES_AT_ONCE)
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self.edges = Edges()

    def sense(self, box: "Box") -> int:
        self._feed_watchdog()
        return self.edges.sense(box)

    def steady(self, box: "Box", watched: int, until: int) -> bool:
        return self.edges.steady(box, watched, until)

    def tone(self, hz: int, loudness: int) -> None:
        duty = DUTY[loudness] if hz else 0
        if duty and hz != self._hz:
            self._hz = hz
            self._buzzer.freq(max(hz, 20))
        if duty != self._duty:
            self._duty = duty
            self._buzzer.duty_u16(duty)

    def lamps(self, seats: list[int]) -> None:
        for seat in pins.SEATS:
            self._lamps[seat - 1].value(seat in seats)

    def panels(self, leds: "MutableSequence[int]") -> None:
        self._dma.config(read=leds, write=self._machine, count=len(leds), ctrl=self._control, trigger=True)

    # A poll promises one byte and no more, either way. A longer read or write could wait.

    def read(self) -> bytes:
        count, poll, port, into = 0, self._readable.ipoll, sys.stdin.buffer, self._input
        while count < _BYTES_AT_ONCE and any(poll(0)):
            into[count] = port.read(1)[0]
            count += 1
        return bytes(into[:count]) if count else b""

    def write(self, data: memoryview) -> int:
        most, poll, port = min(len(data), _BYTES_AT_ONCE), self._writable.ipoll, sys.stdout.buffer
        for count in range(most):
            if not any(poll(0)):
                return count
            port.write(data, count, 1)  # offset and length: a slice would allocate
        return most

    def rest(self, until: int) -> None:
        self.edges.rest(until)

    def close(self) -> None:
        self.tone(0, 0)
        self.lamps([])
        self.edges.close()
        self._dma.close()
