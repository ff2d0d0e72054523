"""The main loop. It imports no hardware, so it also runs on Blinka and in tests.

Each pass meets the edges and deadlines, and then does at most one small job. So nothing urgent waits
longer than one job, and a job that could make an alarm late is put off.
"""

import gc
from array import array

from dicebox import power
from dicebox.clock import MS, SECOND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, MutableSequence
    from typing import Protocol

    from dicebox.box import Box, Event
    from dicebox.program import Program
    from dicebox.show.frame import Frame

    class Board(Protocol):
        def sense(self, box: Box) -> int:
            """Gives the box each waiting edge, and returns a time up to which it has had them all."""

        def tone(self, hz: int, loudness: int) -> None: ...

        def lamps(self, seats: list[int]) -> None: ...

        def panels(self, leds: MutableSequence[int]) -> None:
            """Starts to send a 24-bit word to each LED. `leds` is left alone until the next frame."""

        def read(self) -> bytes:
            """A few of the bytes that the laptop has sent, or none. Never waits."""

        def write(self, data: memoryview) -> int:
            """Sends a few of the bytes, and says how many. Never waits."""

        def rest(self) -> None:
            """Nothing is due for 2 ms: it may sleep for 1 ms."""


FRAME = 28 * MS  # leaves room for a save and a collection in each second, and still makes 30 frames
COLLECT = 500 * MS  # keeps the heap far from full, so that no collection starts by itself at a bad time
PATIENCE = 500 * MS  # the longest that slow work waits for an alarm that may never come

# How near an alarm must not be, for a job to start. A beam is confirmed 4 ms after it is cut, and every
# small job is shorter than that.
SMALL_JOB = 35 * MS // 10
SLOW_JOB = 80 * MS


class Loop:
    def __init__(
        self, program: "Program", board: "Board", collect: "Callable[[], object]" = gc.collect
    ) -> None:
        self._program = program
        self._box = program.box
        self._board = board
        self._collect = collect
        self._leds = array("I", [0] * power.LEDS)
        self._frame: Frame | None = None  # drawn, and still to be sent
        self._frame_at = 0
        self._collect_at = COLLECT
        self._note_at: int | None = 0
        self._line = memoryview(b"")  # what is left to write of a line
        self._held_since: int | None = None
        program.box.listeners.insert(1, self._hear)  # straight after the show, which chooses the tune

    def step(self) -> None:
        box = self._box
        now = self._board.sense(box)
        box.advance(now)
        if self._note_at is not None and now >= self._note_at:
            self._sound(now)
        alarm = box.alarm()
        if alarm is None:
            self._held_since = None
            self._work(now, True)
        elif alarm - now >= SMALL_JOB or self._out_of_patience(now):
            self._work(now, alarm - now >= SLOW_JOB)

    def _hear(self, event: "Event") -> None:
        self._sound(event["t"])

    def _sound(self, now: int) -> None:
        hz, loudness, self._note_at = self._program.show.tone(now)
        self._board.tone(hz, loudness)

    def _out_of_patience(self, now: int) -> bool:
        if self._held_since is None:
            self._held_since = now
        return now - self._held_since >= PATIENCE

    def _work(self, now: int, at_leisure: bool) -> None:
        program = self._program
        save_at = program.saves.due
        if self._frame:
            self._send_frame(self._frame)
        elif now >= self._frame_at:
            self._draw(now)
        elif save_at is not None and now >= save_at + (0 if at_leisure else PATIENCE):
            program.saves.write(self._box)
        elif now >= self._collect_at + (0 if at_leisure else PATIENCE):
            self._collect_at = now + COLLECT
            self._collect()
        elif not self._talk(now, at_leisure or self._out_of_patience(now)):
            due = self._box.deadline()
            if at_leisure and (due is None or due - now > 2 * MS):
                self._board.rest()

    def _draw(self, now: int) -> None:
        show = self._program.show
        self._frame_at = (
            max(self._frame_at + FRAME, now + FRAME // 2) if not self._box.dim else now + SECOND // 10
        )
        self._board.lamps(show.lamps(now))
        self._frame = show.draw(now)

    def _send_frame(self, frame: "Frame") -> None:
        self._frame = None
        self._program.show.panels().encode(frame, self._leds)
        self._board.panels(self._leds)

    def _talk(self, now: int, at_leisure: bool) -> bool:
        """Reads and writes a little. False if there was nothing to do."""
        link = self._program.link
        data = self._board.read()
        if data:
            link.receive(data)
            self._sound(now)  # a test pattern has a tone, and no event
        if self._line:
            written = self._board.write(self._line)
            self._line = self._line[written:]
            return bool(data or written)
        if at_leisure or not link.bulky():
            self._line = memoryview(link.next_line())
        return bool(data or self._line)
