"""Captures every change of the input pins with its time.

PIO samples the pins once a tick and stamps each change; DMA queues the stamps in a ring. Both run on
while the processor erases flash or collects garbage, so a change keeps its true time however late it is read.
"""

import sys
import time
from array import array

import machine
import rp2
import uctypes

from dicebox import const, pins
from dicebox.pico.programs import SAMPLE_CYCLES, dma_control, stamp_changes, stop_dma

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_MACHINE = const(0)
_RX_REQUEST = const(4 + _MACHINE)  # DREQ_PIO0_RX0, on both chips
_RING_BITS = const(11)
_RING_BYTES = const(1 << _RING_BITS)
_RING = const(_RING_BYTES // 4)  # changes: enough for one in every tick for 50 ms
_TRANSFERS = const((1 << 28) - _RING)  # the most whole rounds of the ring that both chips can count
# The stamp counts down, and wraps in 6.5 s, which is longer than the watchdog lets the loop stall.
_STAMP = const(0xFFFF)
TICK_US = 100
_QUEUED_US = const(35)  # from the state machine's start until its first sample is in the ring
_NAP = const(12)  # ticks: the longest nap, and the look for a change before it
_EARLY = const(1000)  # a stamp may be this much later than the time that was read just before it


def _ring_memory() -> "array[int]":
    """A DMA ring must lie at a multiple of its size. Spacers, which are then dropped, push it there."""
    zeros, spacers = bytearray(_RING_BYTES), []
    for _ in range(3):
        words = array("I", zeros)
        skip = -uctypes.addressof(words) % _RING_BYTES
        if not skip:
            return words
        spacers.append((words, bytearray(_RING_BYTES + skip)))
    return array("I", bytearray(2 * _RING_BYTES))  # twice the room is sure to hold a ring


_WORDS = _ring_memory()
del _ring_memory

# `idle` ends at an interrupt or after 1 ms. But before MicroPython 1.24 it has no time limit, and in 1.29 it
# may never end on the RP2350 (pico-sdk issue 3078). There a short busy wait takes its place.
_CAN_IDLE = sys.implementation.version >= (1, 24) and "RP2040" in sys.implementation._machine
_nap = machine.idle if _CAN_IDLE else lambda: time.sleep_us(200)


class EdgeCapture:
    """The Pico's `Sampler`; hardware.py says what its methods promise."""

    def __init__(self) -> None:
        inputs = [
            machine.Pin(pins.FIRST_INPUT + line, machine.Pin.IN, machine.Pin.PULL_UP)
            for line in range(len(pins.INPUTS))
        ]
        time.sleep_ms(2)  # for the pull-ups to charge the filters
        self.lows = sum((1 - pin.value()) << line for line, pin in enumerate(inputs))
        self.previous = 0
        self._words = _WORDS
        address = uctypes.addressof(self._words)
        skip = -address % _RING_BYTES
        self._first = skip // 4
        self._left = _TRANSFERS  # DMA's count as of the last word that was read, which gives its place
        self._machine = rp2.StateMachine(
            _MACHINE, stamp_changes, freq=SAMPLE_CYCLES * 1_000_000 // TICK_US, in_base=inputs[0]
        )
        self._dma = rp2.DMA()
        control = dma_control(
            self._dma, inc_read=False, treq_sel=_RX_REQUEST, ring_size=_RING_BITS, ring_sel=True
        )
        self._dma.config(
            read=self._machine, write=address + skip, count=_TRANSFERS, ctrl=control, trigger=True
        )
        self._now = 0
        self._machine.active(1)
        # PIO and this timer divide one crystal, so they never drift apart.
        self._now_us = time.ticks_add(time.ticks_us(), _QUEUED_US)

    def sample(self, watched: int) -> int:
        now = self.now()
        unread = self._unread()
        if not unread:
            return now
        overrun = unread > _RING * 3 // 4
        if overrun:  # a storm is about to fill the ring: keep to its newer half
            self._take(unread - _RING // 2)
            unread = _RING // 2
        place = self._find_change(unread, watched)
        word = self._take(unread if place == unread else place + 1)
        self.lows = ~word >> 16 & pins.ALL_LINES
        if place < unread:
            now += _EARLY - ((now + _EARLY + (word & _STAMP) + 1) & _STAMP)  # the stamp is -1 - the time
        if not overrun:  # after an overrun, nothing is known of the time that was skipped
            self.previous = now - 1
        return now

    def latest(self) -> int:
        """Has a bit for each pin that is low now, and the bits above them set. It doesn't allocate."""
        left: int = self._dma.count  # type: ignore[attr-defined]  # the stubs lack it
        return ~self._words[self._first + (-left - 1) % _RING] >> 16

    def on_change(self, call: "Callable[[object], None] | None") -> None:
        """The call comes from a hard interrupt, which also ends a rest."""
        self._machine.irq(call, hard=True)

    def wait(self, until: int) -> bool:
        if until > self._now:
            due_us = time.ticks_add(self._now_us, (until - self._now) * TICK_US - _QUEUED_US)
            time.sleep_us(time.ticks_diff(due_us, time.ticks_us()))
        return True

    def rest(self, until: int) -> None:
        if until - self._now >= _NAP:
            last_us = time.ticks_add(self._now_us, (until - self._now - _NAP) * TICK_US)
            while time.ticks_diff(last_us, time.ticks_us()) >= 0 and not self._unread():
                _nap()

    def close(self) -> None:
        self._machine.active(0)
        self._machine.irq(None)
        stop_dma(self._dma)

    def now(self) -> int:
        ticks = time.ticks_diff(time.ticks_us(), self._now_us) // TICK_US
        self._now_us = time.ticks_add(self._now_us, ticks * TICK_US)
        self._now += ticks
        return self._now

    def _unread(self) -> int:
        if not self._left:
            self._left = _TRANSFERS
            self._dma.config(count=_TRANSFERS, trigger=True)
        left: int = self._dma.count  # type: ignore[attr-defined]  # the stubs lack it
        return self._left - left

    def _find_change(self, unread: int, watched: int) -> int:
        """The place of the first unread word in which a watched pin differs from `lows`, or else `unread`."""
        watched <<= 16
        words, first, start = self._words, self._first, -self._left
        known = (self.lows ^ pins.ALL_LINES) << 16 & watched
        for place in range(unread):
            if words[first + (start + place) % _RING] & watched != known:
                return place
        return unread

    def _take(self, count: int) -> int:
        """Marks some words as read, and returns the last of them."""
        self._left -= count
        return self._words[self._first + (-self._left - 1) % _RING]
