"""The main loop. It imports no hardware, so it also runs under Blinka and in tests.

Each pass brings the core up to date with the pins and the time, and then does at most one small job.
The core takes about 3 ms to handle an edge, and the roll, freeze and stop tones must start sooner than that.
So the core says beforehand which pins would start a roll or a freeze, and the board's interrupt handler
starts those tones itself. The time of "stop" is known in advance, so the loop waits for it. The core catches
up afterwards, since edges carry their times.
"""

import gc
from array import array

from dicebox import const, pins
from dicebox.base.clock import MS, earliest
from dicebox.input.beams import BLOCKED_AFTER
from dicebox.input.wiring import idle_lows
from dicebox.runtime.debounce import PRESS, ContactFilter
from dicebox.runtime.hardware import Outputs, Trigger, outputs_of
from dicebox.show.lamps import lit_seats
from dicebox.show.tunes import first_pitch, loudness

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from dicebox.events import Event
    from dicebox.program import Program
    from dicebox.referee.game import Alarm
    from dicebox.runtime.hardware import Board
    from dicebox.show.frame import Frame

FRAME = 28 * MS  # leaves room for a collection and a save, and still makes 30 frames a second
DOZING_FRAME = 100 * MS
# If frames have left no time for other jobs for this long, the next frame waits, so that a slow board saves.
STARVED = 200 * MS
NAP = 10 * MS  # the longest rest, since a byte on the serial port doesn't end one
BEAM_EDGES = 6  # taken in one pass, so that the core soon has enough to mute a beam that never rests
# If a noisy beam keeps the loop from its other jobs for this long, the loop mutes it. This is longer than the
# second over which the core counts edges, so that the core gets the first chance to do so.
OVERLOADED = 1300 * MS
RECEIVERS_SETTLE = 5 * MS  # after the carrier is switched
SAVE_DELAY = 400 * MS  # the longest that a save is put off while ROLL may be pressed; twice that for an alarm

# How far off an alarm must be for work to start. Each is twice what the work takes on the emulated chip,
# which is quicker than a real one.
SMALL_WORK = 14 * MS  # an edge and a deadline
DRAWING = 28 * MS
COLLECTION = 90 * MS
SLOW_WORK = 180 * MS  # a save with its erase, or whatever a laptop asks for


class MainLoop:
    def __init__(
        self, program: "Program", board: "Board", collect: "Callable[[], object]" = gc.collect
    ) -> None:
        self._program = program
        self._box = program.box
        self._show = program.show
        self._board = board
        self._sampler = board.sampler
        self._buzzer = board.buzzer
        self._collect = collect
        self._contacts = ContactFilter(self._sampler.lows, 0)
        self._freeze = Trigger(first_pitch("freeze"), BLOCKED_AFTER - 1)
        self._roll = Trigger(first_pitch("tumble"), PRESS)
        self._triggers = (self._freeze, self._roll)
        self._answered = 0  # how many of the board's own tones the core has caught up with
        self._outputs: Outputs | None = None
        self._leds = array("I")
        self._frame: Frame | None = None  # drawn, and still to be sent
        self._frame_at = 0
        self._note_at: int | None = 0
        self._deadline: int | None = 0
        self._alarm_at: int | None = None  # the soonest that an alarm may come
        self._sure_alarm = ""  # its tune, if no pin can prevent it
        self._triggers_stale = True  # the triggers are behind the core
        self._had_events = True  # since the last frame was drawn
        self._lamps_due = False
        self._lit = self._duty = 0
        self._collected_at = -SLOW_WORK
        self._sounded_at = 0
        self._caught_up_at = 0
        self._unwritten = memoryview(b"")
        self._follow_settings()
        program.box.listeners.append(self._hear)

    def power_on(self) -> None:
        """Tests modulated gates, and starts the firmware. Call it once, before the first step."""
        dark_lows = None
        if self._show.carrier():
            dark_lows = self._settled_lows()
            self._set_carrier(self._show.carrier())
            self._contacts = ContactFilter(self._settled_lows(), self._contacts.buttons)
        self._program.power_on(self._contacts.lows, dark_lows)

    def step(self) -> None:
        if self._settings is not self._box.settings:
            self._follow_settings()
        if self._sure_alarm and self._alarm_at is not None:
            self._sound_alarm_on_time(self._alarm_at, self._sure_alarm)
        contacts, triggered = self._contacts, self._buzzer.triggered
        edged = self._sense()
        now = contacts.time
        if now - self._caught_up_at >= OVERLOADED:
            self._mute_noisy_beam(now)
        if triggered != self._answered and not (edged or contacts.pressing):
            self._resume_tunes(triggered)
        if self._note_at is not None and now >= self._note_at:
            self._sound(now)
        overdue = now >= self._frame_at + DOZING_FRAME
        if (edged and not overdue) or (self._sure_alarm and self._spare(now) < DRAWING):
            return  # keep the time free for the alarm, or for the next edge unless a frame is overdue
        if self._triggers_stale and not overdue:
            self._arm(now)
        elif self._frame or now >= self._frame_at:
            self._animate(now)
        elif not self._work(now):
            self._rest(now)

    # The pins.

    def _sense(self) -> bool:
        """Brings the core up to the next edge of a button, or to the present. True if more may wait."""
        box, sampler, contacts = self._box, self._sampler, self._contacts
        watched = pins.ALL_LINES & ~(contacts.muted | contacts.resting)
        for _ in range(BEAM_EDGES):
            before = sampler.lows
            contacts.sample(sampler.sample(watched), sampler.lows, sampler.previous)
            edges = (sampler.lows ^ before) & watched
            if not edges or edges & contacts.buttons:
                break
        changed = self._deadline is not None and self._deadline <= contacts.sampled_at
        while contacts.take():
            box.sense(contacts.time, contacts.lows)
            changed = True
        box.advance(contacts.time)
        if changed:
            contacts.muted = box.inputs.muted
            if contacts.lows != box.inputs.lows:  # a pin may have changed while it was muted
                box.sense(contacts.time, contacts.lows)
            self._deadline, self._triggers_stale = box.deadline(), True
            self._note_alarm(box.alarm())
        return edges != 0

    def _mute_noisy_beam(self, now: int) -> None:
        """Mutes a noisy beam when the loop falls behind, and so the core sees too few edges to mute it."""
        self._caught_up_at = now
        pin = self._box.inputs.restless_beam()
        if pin is not None:
            self._program.link.start_afresh()  # no entry of the journal tells a laptop of this
            self._box.inputs.mute(pin)
            self._core_changed()

    def _settled_lows(self) -> int:
        sampler = self._sampler
        until = sampler.now() + RECEIVERS_SETTLE
        while sampler.sample(pins.ALL_LINES) < until:
            sampler.rest(until)
        return sampler.lows

    def _set_carrier(self, duty: int) -> None:
        if duty != self._duty:
            self._duty = duty
            self._board.carrier(duty)

    def _rest(self, now: int) -> None:
        due = earliest(earliest(self._deadline, self._note_at), self._contacts.due)
        until = min(now + NAP, self._frame_at)
        self._sampler.rest(until if due is None else min(until, due))

    # The buzzer.

    def _hear(self, event: "Event") -> None:
        """Only sets flags, since it is called from deep in the core, where little of the stack is left."""
        self._core_changed()
        if event["event"] == "tumble":
            self._lamps_due = True  # all else can wait for the next frame

    def _core_changed(self) -> None:
        """Makes the next pass ask the core again for its view, its tone and its next deadline."""
        self._had_events = True
        self._note_at = self._deadline = 0

    def _sound(self, now: int) -> None:
        hz, level, self._note_at = self._show.tone(now)
        self._buzzer.tone(hz, level)
        if self._note_at is None:
            self._triggers_stale = True  # the roll's trigger may have been off while this tune played

    def _arm(self, now: int) -> None:
        self._triggers_stale = False
        self._set_carrier(self._show.carrier())
        if self._buzzer.triggered == self._answered:
            self._freeze.pins = self._box.freeze_pins()
            self._roll.pins = self._box.roll_pins() if self._show.sound.gives_way("tumble", now) else 0
        if self._lamps_due:
            self._lamps_due = False
            self._light(self._show.lamp_bits(now))

    def _resume_tunes(self, triggered: int) -> None:
        self._answered = triggered
        self._buzzer.release(triggered)
        self._note_at = 0
        self._triggers_stale = True

    def _note_alarm(self, alarm: "Alarm | None") -> None:
        self._alarm_at = alarm.soonest if alarm else None
        self._sure_alarm = alarm.event if alarm and alarm.event and not alarm.watched else ""

    def _spare(self, now: int) -> int:
        return SLOW_WORK if self._alarm_at is None else self._alarm_at - now

    def _sound_alarm_on_time(self, time: int, tune: str) -> None:
        """Waits for an alarm whose time is known, if that is near, and sounds it."""
        if time <= self._sounded_at or time - self._sampler.now() >= SMALL_WORK:
            return
        buzzer, hz, level = self._buzzer, first_pitch(tune), self._freeze.loudness
        self._sounded_at = time
        self._roll.pins = 0
        self._resume_tunes(buzzer.triggered)
        buzzer.prepare(hz)
        if self._sampler.wait(time):
            buzzer.start(level)
            self._show.sound.play(tune, time)

    # The settings.

    def _follow_settings(self) -> None:
        self._settings = settings = self._box.settings
        outputs = outputs_of(settings)
        for trigger in self._triggers:
            trigger.pins, trigger.idle_lows = 0, idle_lows(settings)
        self._freeze.loudness = loudness("freeze", settings["volume"])
        self._roll.loudness = loudness("tumble", settings["volume"])
        if outputs != self._outputs:
            self._outputs, self._frame, self._lit, self._duty = outputs, None, 0, 0
            self._board.wire(outputs)
            self._leds = array("I", bytearray(4 * outputs.leds))
        buttons = pins.ALL_LINES & ~self._box.inputs.beam_pins
        if buttons != self._contacts.buttons:
            self._contacts = ContactFilter(self._contacts.lows, buttons)

    # Jobs.

    def _animate(self, now: int) -> None:
        """Draws a frame, or sends the one that is drawn."""
        if self._frame:
            late = self._sampler.now() - now  # the frames go by the core's time, which may lag
            self._show.panels().encode(self._frame, self._leds)
            self._board.panels(self._leds)
            self._frame = None
            if now - self._caught_up_at > STARVED:
                self._frame_at = max(self._frame_at, self._sampler.now() - late + 2 * FRAME)
        else:
            period = DOZING_FRAME if self._box.dim else FRAME
            self._frame_at = max(self._frame_at + period, now + FRAME // 2)
            self._buzzer.watch(self._triggers)
            self._frame, self._had_events = self._show.redraw(now, self._had_events), False
            self._light(self._show.drawn_lamps)

    def _light(self, bits: int) -> None:
        if bits != self._lit:
            self._lit = bits
            self._board.lamps(lit_seats(bits))

    def _work(self, now: int) -> bool:
        """Does one job that can wait. False if there was none."""
        saves, spare = self._program.saves, self._spare(now)
        self._caught_up_at = now
        if spare < SLOW_WORK and self._sure_alarm:
            if spare < COLLECTION or now - self._collected_at < SLOW_WORK:
                return False
            self._collected_at = now
            self._collect()  # or the heap might fill, and be collected just as the alarm is due
        elif saves.due is not None and not self._sure_alarm and now >= saves.due + self._save_delay(spare):
            saves.write(self._box)
        else:
            return self._talk(now)
        return True

    def _save_delay(self, spare: int) -> int:
        """An erase holds up even the board's own tones, so a save waits for a moment when none can come."""
        if spare < SLOW_WORK or self._freeze.pins:
            return 2 * SAVE_DELAY
        return SAVE_DELAY if self._roll.pins else 0

    def _talk(self, now: int) -> bool:
        """Reads and writes a little. False if there was nothing to do."""
        link, board = self._program.link, self._board
        data = board.read()
        if data:
            link.receive(data)
            if b"\n" in data:  # a test pattern brings no event
                self._core_changed()
        if self._unwritten:
            written = board.write(self._unwritten)
            self._unwritten = self._unwritten[written:]
            return bool(data or written)
        if piece := link.next_piece():
            self._unwritten = memoryview(piece)
        return bool(data or self._unwritten)
