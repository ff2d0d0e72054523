"""The main loop's timing, on a board where every job takes about the time that it takes on a Pico."""

from itertools import pairwise

import pytest

from dicebox import pins
from dicebox.base.clock import MS, SECOND
from dicebox.games import setup
from dicebox.program import Program
from dicebox.runtime.loop import COLLECTION, RECEIVERS_SETTLE, SAVE_DELAY, SLOW_WORK, MainLoop
from dicebox.serial import wire
from dicebox.show.tunes import first_pitch
from dicebox.store.saves import GATHER
from dicebox_sim.board import MemoryStorage


def bit(name):
    return 1 << pins.INPUTS.index(name)


class SlowBoard:
    """A board, which is its own sampler and buzzer. It fires no trigger unless a test does that."""

    def __init__(self, game, room=32, **settings):
        self.time, self.edges, self.room = 0, [], room
        self.log, self.events, self.incoming, self.outgoing = [], [], b"", b""
        self.lows = self.previous = self.triggered = self.released = 0
        self.sampler = self.buzzer = self
        self.beam_edge = 7  # ticks that it takes
        storage = MemoryStorage()
        storage.write = lambda name, data: self.spend("save", 55 * MS)
        self.program = Program(storage, b"", {})
        if settings:
            self.program.box.configure(settings)
        self.loop = MainLoop(self.program, self, lambda: self.spend("collect", 25 * MS))
        self.loop.power_on()
        self.program.box.listeners.append(self.events.append)
        self.program.box.start(setup.make({"game": game, "seats": [1, 2], "chefs": 3}))

    # For the tests.

    def spend(self, job, ticks):
        self.log.append((self.time, job))
        self.time += ticks

    def pulse(self, name, at, span=60 * MS):
        self.edges = sorted([*self.edges, (at, name), (at + span, name)])

    def run(self, until):
        while self.time < until:
            self.loop.step()

    def times(self, job):
        return [at for at, done in self.log if done == job]

    def sounded(self, tune, after=0):
        return [at for at in self.times(first_pitch(tune)) if at >= after]

    # For the loop.

    def sample(self, watched):
        self.time += 4
        if not self.edges or self.edges[0][0] > self.time:
            return self.time
        at, name = self.edges.pop(0)
        self.lows, self.previous = self.lows ^ bit(name), at - 1
        self.time += self.beam_edge if name[1] == "-" else 25
        return at

    def now(self):
        return self.time

    def wait(self, until):
        self.time = max(self.time, until)
        return True

    def rest(self, until):
        self.time = max(self.time, min([until] + [at for at, _ in self.edges[:1]]))

    def watch(self, triggers):
        self.freeze, self.roll = triggers

    def release(self, triggered):
        self.released = triggered

    def prepare(self, hz):
        self.time, self.prepared = self.time + 1, hz

    def start(self, loudness):
        self.spend(self.prepared, 1)

    def tone(self, hz, loudness):
        if self.released == self.triggered:
            self.spend(hz, 1)

    def wire(self, outputs):
        self.outputs = outputs

    def carrier(self, percent):
        self.spend(f"carrier {percent}", 1)

    def lamps(self, seats):
        self.spend("lamps", 1)

    def panels(self, leds):
        self.spend("frame", 30)

    def read(self):
        data, self.incoming = self.incoming[:32], self.incoming[32:]
        self.time += len(data) + 4 * MS * data.count(b"}")  # a whole command is decoded and obeyed
        return data

    def write(self, data):
        taken = bytes(data[: self.room])
        self.outgoing += taken
        self.time += len(taken) * 2 // 3
        return len(taken)


def thawed(**options):
    board = SlowBoard("kakerlaloop", **options)
    board.pulse("menu", 100 * MS)
    board.incoming = wire.encode({"cmd": "hello"})
    return board


@pytest.mark.parametrize("room", [32, 0], ids=["host reads", "host does not"])
def test_the_freeze_is_armed_before_the_fastest_bug_reaches_the_outer_beam(room):
    for inner in range(1000 * MS, 1600 * MS, 171):
        board = thawed(room=room)
        board.pulse("a-inner", inner, 200 * MS)
        board.run(inner - MS)
        assert board.freeze.pins == 0
        board.run(inner + 75 * MS)
        assert board.freeze.pins == bit("a-outer")


def test_the_rattle_is_armed_only_for_the_next_roller_and_not_under_a_tune_that_outranks_it():
    board = SlowBoard("kakerlakak")
    board.pulse("roll-1", SECOND)
    board.pulse("got-it-1", 2 * SECOND)
    armed = []
    for ms in (900, 1300, 1900, 2100, 2900):
        board.run(ms * MS)
        armed.append(board.roll.pins)
    assert armed == [bit("roll-1") | bit("roll-2"), 0, bit("roll-1"), 0, bit("roll-1")]


def test_a_tone_that_the_board_started_is_not_broken_off_by_edges_from_before_it():
    board = thawed()
    board.pulse("a-inner", SECOND, SECOND)
    board.run(1100 * MS)
    board.pulse("roll-4", board.time + 1)
    board.pulse("a-outer", board.time + 10, SECOND)
    board.time, board.triggered, board.log = board.time + 10 + 4 * MS, 1, []
    board.run(1200 * MS)
    assert {job for _, job in board.log if type(job) is int} == {board.freeze.hz}


def test_after_a_glitch_the_loop_has_the_buzzer_again_and_sounds_no_alarm():
    board = thawed()
    board.pulse("a-inner", SECOND, SECOND)
    board.run(1100 * MS)
    board.pulse("a-outer", board.time, 39)
    board.time, board.triggered = board.time + 39, 1
    board.run(1200 * MS)
    assert (board.released, board.sounded("freeze"), board.freeze.pins) == (1, [], bit("a-outer"))


def test_a_board_with_no_triggers_still_sounds_the_freeze():
    board = thawed()
    board.pulse("a-inner", SECOND, SECOND)
    board.pulse("a-outer", 1100 * MS, SECOND)
    board.run(1200 * MS)
    assert 1104 * MS <= board.sounded("freeze")[0] < 1112 * MS


@pytest.mark.parametrize(
    ("pulse", "delay"),
    [
        (("roll-1", 700 * MS), 0),
        (("undo", 700 * MS), SAVE_DELAY),
        (("a-inner", 700 * MS, 9 * SECOND), 2 * SAVE_DELAY),
    ],
    ids=["a die tumbles", "a ROLL may come", "a freeze may come"],
)
def test_a_save_waits_for_a_quiet_moment_but_not_for_ever(pulse, delay):
    board = thawed()
    board.pulse(*pulse)
    board.run(2 * SECOND)
    assert 0 <= board.times("save")[0] - GATHER - delay < 20 * MS


def to_the_stop(stop):
    board = SlowBoard("kakerlakak-race")
    board.program.box.dice.loaded = {"chef": ["chef"] * 3}
    for name, second in (("roll-1", 1), ("roll-2", 2), ("roll-1", 5), ("roll-2", 5), ("roll-2", 6)):
        board.pulse(name, second * SECOND)
    board.pulse("roll-2", stop - 900 * MS)
    return board


@pytest.mark.parametrize(("margin", "counted"), [(-1, True), (0, False)])
def test_a_late_loop_changes_neither_the_time_of_stop_nor_who_won(margin, counted):
    stop = 7900 * MS
    board = to_the_stop(stop)
    board.pulse("got-it-1", stop + margin)
    board.run(9 * SECOND)
    assert board.sounded("stop", after=5 * SECOND)[0] == stop
    assert [event["counted"] for event in board.events if event["event"] == "photo-finish"] == [counted]
    assert [at for at in board.times("save") if 4 * SECOND <= at <= stop] == []
    assert [stop - SLOW_WORK < at < stop - COLLECTION for at in board.times("collect")] == [True]


@pytest.mark.parametrize("lead", range(MS, 200 * MS, 257))
def test_stop_is_on_time_whenever_a_command_comes(lead):
    stop = 7900 * MS
    board = to_the_stop(stop)
    board.run(stop - lead)
    board.incoming = wire.encode({"cmd": "hello"}) * 4
    board.run(stop + 200 * MS)
    assert board.sounded("stop", after=5 * SECOND)[0] == stop
    assert b'"hello"' in board.outgoing


def test_no_save_starts_once_stop_is_sure():
    stop = 7900 * MS
    board = to_the_stop(stop)
    board.pulse("got-it-1", 6400 * MS)  # its save falls due in the last chef's tumble
    board.run(10 * SECOND)
    assert [at > stop for at in board.times("save") if at > 7 * SECOND][:1] == [True]


def test_a_board_that_cannot_wait_still_sounds_stop():
    stop = 7900 * MS
    board = to_the_stop(stop)
    board.wait = lambda until: False
    board.run(stop + 200 * MS)
    assert stop <= board.sounded("stop", after=5 * SECOND)[0] < stop + 10 * MS


def test_modulated_gates_are_read_with_the_carrier_off_and_then_on():
    board = SlowBoard("kakerlaloop", beam_carrier="38khz", beam_polarity="high")
    (lit,) = board.times("carrier 25")
    assert RECEIVERS_SETTLE <= lit <= board.time - RECEIVERS_SETTLE
    assert "gate test" in board.program.problems[0]  # these receivers never answer


def test_a_beam_that_is_left_blocked_while_it_is_muted_is_seen_afterwards():
    board = thawed()
    board.run(SECOND)
    board.program.box.inputs.mute(pins.INPUTS.index("a-inner"))
    board.pulse("a-inner", board.time + 1, 60 * SECOND)  # before the loop has heard of the muting
    board.run(30 * SECOND)
    assert board.program.box.inputs.lows == bit("a-inner")


def test_the_triggers_are_not_armed_again_while_the_boards_own_tone_is_unanswered():
    board = thawed()
    board.run(2 * SECOND)
    board.roll.pins, board.triggered = 0, 1
    board.loop._arm(board.time)
    assert board.roll.pins == 0
    board.run(3 * SECOND)
    assert board.roll.pins


def test_it_draws_30_frames_a_second_and_fewer_when_it_dozes():
    board = thawed()
    board.program.box.configure({"dim_after_s": 30})
    board.run(40 * SECOND)
    frames = [sum(second <= at / SECOND < second + 1 for at in board.times("frame")) for second in range(40)]
    assert min(frames[:30]) >= 30
    assert max(frames[32:]) <= 11


def test_a_beam_that_swamps_a_slow_board_is_muted_and_the_laptop_gets_a_snapshot():
    """Its 200 edges a second are too few for the core's own count."""
    board = thawed()
    board.beam_edge = 6 * MS
    board.edges = [(at, "b-outer") for at in range(SECOND, 3 * SECOND, 5 * MS)]
    board.run(5 * SECOND)
    hints = [(event["hint"], event["part"]) for event in board.events if event["event"] == "hint"]
    assert hints == [("chatter", "b-outer")]
    assert max(after - before for before, after in pairwise(board.times("frame"))) < 500 * MS
    snapshots = [each for each in map(wire.decode, board.outgoing.splitlines()) if each["type"] == "snapshot"]
    assert snapshots[-1]["box"]["inputs"]["muted"] == bit("b-outer")


def test_a_board_that_is_too_slow_for_its_frames_still_saves_and_answers():
    board = SlowBoard("kakerlakak")
    board.panels = lambda leds: board.spend("frame", 40 * MS)
    board.incoming = wire.encode({"cmd": "hello"})
    board.run(3 * SECOND)
    assert board.times("save")
    assert b'"type":"hello"' in board.outgoing


def test_a_busy_loop_blames_no_beam_that_is_calm():
    board = thawed()
    board.pulse("a-inner", SECOND)
    board.run(1100 * MS)
    board.edges = [(at, "roll-4") for at in range(1100 * MS, 3 * SECOND, 2 * MS)]
    board.run(4 * SECOND)
    assert not board.program.box.inputs.muted


def test_a_host_gets_whole_lines_and_a_test_tone_at_once():
    board = thawed()
    board.incoming += wire.encode({"cmd": "test", "pattern": {"tone": 777}})
    board.run(900 * MS)
    assert {wire.decode(line)["type"] for line in board.outgoing.splitlines()} >= {
        "hello",
        "done",
        "snapshot",
    }
    assert board.times(777)[0] < 100 * MS


def test_swapped_pins_move_the_filter_with_the_button():
    board = thawed()
    board.program.box.configure({"pin_swaps": [[pins.gpio("undo"), pins.gpio("a-inner")]]})
    board.pulse("a-inner", SECOND, 2)
    board.pulse("a-inner", 2 * SECOND, 4)
    board.run(3 * SECOND)
    assert [event["t"] for event in board.events if event["event"] == "shrug"] == [2 * SECOND]


def test_a_held_button_that_is_swapped_away_is_let_go_at_once():
    board = thawed()
    board.pulse("menu", SECOND, SECOND)
    board.run(1500 * MS)
    board.program.box.configure({"pin_swaps": [[pins.gpio("menu"), pins.gpio("undo")]]})
    assert [event["event"] for event in board.events[-2:]] == ["freeze", "settings"]
