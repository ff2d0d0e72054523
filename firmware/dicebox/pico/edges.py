"""Captures every change of the inputs with its time.

PIO samples the pins once a tick and stamps each change; DMA queues the stamps in a ring. Both run on
while the processor erases flash or collects garbage, so no edge is lost or late in the telling.
"""

import time
from array import array

import machine
import rp2
import uctypes

from dicebox import pins
from dicebox.pico.programs import SAMPLE_CYCLES, stamp_changes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dicebox.box import Box

_MACHINE = 0
_RX_REQUEST = 4 + _MACHINE  # DREQ_PIO0_RX0, on both chips
_RING_BITS = 12
_RING_BYTES = 1 << _RING_BITS
_RING = _RING_BYTES // 4  # a change in every tick for 0.1 s; a child's hammering for minutes
_TRANSFERS = (1 << 28) - 1  # the most that both chips can count
_STAMP = 0xFFFF  # the stamp counts down, and wraps in 6.5 s: longer than the watchdog lets the loop stall
_TICK_US = 100
_NAP = 12  # ticks: a sleep of 1 ms, and the look for an edge before it
_EARLY = 1000  # a stamp may be this much later than the time that was read just before it


class Edges:
    def __init__(self) -> None:
        inputs = [
            machine.Pin(pins.FIRST_INPUT + line, machine.Pin.IN, machine.Pin.PULL_UP)
            for line in range(len(pins.INPUTS))
        ]
        time.sleep_ms(2)  # for the pull-ups to charge the filters
        self.first_lows = sum((1 - pin.value()) << line for line, pin in enumerate(inputs))
        # A DMA ring must lie at a multiple of its size, and only twice the room is sure to hold one.
        self._words = array("I", bytearray(2 * _RING_BYTES))
        address = uctypes.addressof(self._words)
        skip = -address % _RING_BYTES
        self._first = skip // 4
        self._taken = 0  # of the words that this DMA run has written
        self._next = 0  # the place in the ring
        self._machine = rp2.StateMachine(
            _MACHINE, stamp_changes, freq=SAMPLE_CYCLES * 1_000_000 // _TICK_US, in_base=inputs[0]
        )
        self._machine.exec("mov(osr, null)")
        self._machine.exec("mov(x, invert(null))")  # like no levels, so the first sample is stamped
        self._dma = rp2.DMA()
        control = self._dma.pack_ctrl(
            inc_read=False, treq_sel=_RX_REQUEST, ring_size=_RING_BITS, ring_sel=True
        )
        self._dma.config(
            read=self._machine, write=address + skip, count=_TRANSFERS, ctrl=control, trigger=True
        )
        self._now = 0
        self._machine.active(1)
        self._now_us = time.ticks_us()  # PIO and this timer divide one crystal, so they never drift apart

    def sense(self, box: "Box") -> int:
        now = self._time()
        waiting = self._waiting()
        if waiting > _RING * 3 // 4:  # a storm is about to lap the ring: keep to its newer half
            self._take(waiting - _RING // 2)
            waiting = _RING // 2
        place = self._change(box, waiting, pins.ALL_LINES)
        if place == waiting:
            if waiting:
                self._take(waiting)
            return now
        word = self._words[self._first + (self._next + place) % _RING]
        self._take(place + 1)
        # The stamp is minus the time, less one.
        box.sense(now + _EARLY - ((now + _EARLY + word + 1) & _STAMP), ~word >> 16 & pins.ALL_LINES)
        return box.clock.now

    def steady(self, box: "Box", watched: int, until: int) -> bool:
        while True:
            over, waiting = self._time() >= until, self._waiting()
            if watched and waiting and self._change(box, waiting, watched) < waiting:
                return False
            if over:
                return True

    def rest(self, until: int) -> None:
        for _ in range((until - self._time()) // _NAP):
            if self._waiting():
                return
            time.sleep_ms(1)

    def _time(self) -> int:
        ticks = time.ticks_diff(time.ticks_us(), self._now_us) // _TICK_US
        self._now_us = time.ticks_add(self._now_us, ticks * _TICK_US)
        self._now += ticks
        return self._now

    def _waiting(self) -> int:
        if self._taken == _TRANSFERS:
            self._taken = 0
            self._dma.config(count=_TRANSFERS, trigger=True)
        left: int = self._dma.count  # type: ignore[attr-defined]  # the stubs lack it
        return _TRANSFERS - left - self._taken

    def _change(self, box: "Box", waiting: int, watched: int) -> int:
        """The place of the first waiting word in which a watched pin is not as the box knows it."""
        words, first, start = self._words, self._first, self._next
        watched = (watched & ~box.inputs.muted) << 16
        known = (box.inputs.lows ^ pins.ALL_LINES) << 16 & watched
        for place in range(waiting):
            if words[first + (start + place) % _RING] & watched != known:
                return place
        return waiting

    def _take(self, count: int) -> None:
        self._taken += count
        self._next = (self._next + count) % _RING

    def close(self) -> None:
        """DMA must not go on writing to memory that is about to be freed."""
        self._machine.active(0)
        self._dma.close()
