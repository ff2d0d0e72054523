"""Timed trials of the firmware on the emulated Pico. The benchmark runs hundreds of each; the tests, a few.

All run under the same load: the display animating, tunes playing, a child hammering, a laptop that reads
everything and asks for snapshots, garbage collections, and saves that pay for their erases.
"""

import ast
import importlib.util
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from dicebox import pins
from dicebox import settings as all_settings
from dicebox.base.clock import MS, SECOND
from dicebox.input.beams import BLOCKED_AFTER
from dicebox.pico.files import DATA
from dicebox.referee.manners import MANNERS
from dicebox.runtime.debounce import RELEASE
from dicebox.show.tunes import first_pitch as pitch
from dicebox_host.flash import bundle
from tests.emulator.chip_box import SPARE_PIN, ChipBox, before_launch, on_spare_pin, saved_files
from tests.emulator.installed import present_firmware, uploaded_flash

ANSWER_PIN = 26
_FAMILY = MANNERS["family"]
_KAKERLALOOP = "game kakerlaloop players=2; press menu; press 1 roll; wait 600"  # seat 2 is to roll
_PICOZERO = f"""
import picozero
answer = machine.Pin({ANSWER_PIN}, machine.Pin.OUT)
button = picozero.Button({SPARE_PIN}, bounce_time=None)
button.when_pressed = lambda: answer.toggle()
"""
# The first write to a file system that was made on a laptop takes two erases, once in the board's life.
_FIRST_WRITE = f"""
import os
open("{DATA}/first", "w").close()
os.remove("{DATA}/first")
"""


def clock_starting_at(ticks):
    """Code for `before_launch`. The time is rounded down to a whole round of the edges' 16-bit stamps."""
    return (
        "from dicebox.pico.edges import EdgeCapture\nbegin = EdgeCapture.__init__\n"
        f"def late(self):\n    begin(self)\n    self._now = {ticks >> 16 << 16}\n"
        "EdgeCapture.__init__ = late\n"
    )


def _picozero():
    """Its Button and what that needs, unchanged. The rest would crowd the firmware's heap."""
    needed = r"from |class (PinMixin|InputDevice|DigitalInputDevice|Switch|Button)\b|Button\."
    package = Path(importlib.util.find_spec("picozero").submodule_search_locations[0])
    statements = map(ast.unparse, ast.parse((package / "picozero.py").read_text("utf-8")).body)
    source = "\n".join(statement for statement in statements if re.match(needed, statement))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "picozero.py").write_text(source, "utf-8")
        subprocess.run([sys.executable, "-m", "mpy_cross", "picozero.py"], cwd=folder, check=True)
        return {"picozero.mpy": Path(folder, "picozero.mpy").read_bytes()}


def _hammer(box, rng, name, until_ms):
    """About five presses a second."""
    at = box.ms + rng.uniform(25, 200)
    while at < until_ms - 70:
        box.press(name, 60, at)
        at += rng.uniform(120, 280)


def _load(box, began_ms, busy_ms, results):
    """Adds the figures of the run as a whole."""
    frames = [frame.ms for frame in box.frames if frame.ms >= began_ms]
    ends = range(round(began_ms) + 1000, round(box.ms), 1000)
    results["frames in a second"] += [sum(end - 1000 <= ms < end for ms in frames) for end in ends]
    results["erases"] += [
        each.ms for each in box.flash_operations if each.kind == "erase" and each.ms >= began_ms
    ]
    results["awake"].append((box.busy_ms - busy_ms) / (box.ms - began_ms))
    results["messages lost"].append(box.messages[-1]["seq"] - len(box.messages))
    assert len(box.starts) == 1, box.text
    return results


def _kakerlaloop_cycle(box, rng, seat, case=None):
    """Schedules two rolls, a passage up in the second's tumble, a passage down, and a hammering child.

    Returns each roll's seat and time, when the last beam is cut on the way up, and when it is all over.
    """
    # Where in the thaw's tune the roll falls varies, and so does the bug's speed: 60 to 250 mm/s.
    rolled, apart = box.ms + rng.uniform(0, 500), 20_000 / rng.uniform(60, 250)
    again = rolled + rng.uniform(720, 800)
    if box.shared:  # and so family manners, with their waits
        rolled += _FAMILY.touch_check / MS
        again += _FAMILY.touch_check / MS + all_settings.defaults()[_FAMILY.wait_setting]
    rolls = (seat, rolled), (3 - seat, again)
    for roller, at in rolls:
        box.press("roll" if box.shared else f"roll-{roller}", 60, at)
    up, down, cut = rng.choice("ab"), rng.choice("ab"), again + rng.uniform(50, 500)
    if case in ("one-beam", "beetle"):
        up, down = (f"{up}-inner", down) if case == "one-beam" else ("a-outer", "b")
        box.press(up, apart * 45 / 20, cut)
    else:
        box.passage(up, True, cut - apart, apart)
    end = box.passage(down, False, cut + apart * 45 / 20 + 50, 80) + 280
    _hammer(box, rng, "chef" if box.shared else "roll-4", end)
    return rolls, cut, end


def freezes(count, seed, build="hand-wired", case=None, speed=1):
    """Kakerlaloop, with gates. The delays are from the beam's confirmation, and from ROLL's first edge."""
    rng, results = random.Random(seed), defaultdict(list)
    settings = {"beams": 1 if case == "one-beam" else 2}
    files = saved_files(_KAKERLALOOP, settings, build)
    code = (
        _FIRST_WRITE
        + _PICOZERO
        + (clock_starting_at(30 * 3600 * SECOND + (1 << 16)) if case == "30-hours" else "")
    )
    with ChipBox(files | _picozero() | before_launch(code), build, seed=seed, speed=speed).started() as box:
        box.watch(ANSWER_PIN)
        box.ask("hello", "snapshot")
        if case == "30-hours":
            box.tap("menu", 600)  # only wakes it
        if case == "beetle":
            box.set_pin(pins.gpio("a-inner"), 0)
        box.tap("menu", 200)
        began, busy, seat = box.ms, box.busy_ms, 2
        for cycle in range(count):
            rolls, cut, end = _kakerlaloop_cycle(box, rng, seat, case)
            pokes = _poke_picozero(box, rng, end)
            if cycle % 3 == 0:
                box.run(rng.uniform(0, end - box.ms))
                box.command("snapshot")
            box.listen(end - box.ms)
            results["freeze"].append(box.first_tone(pitch("freeze"), cut) - cut - BLOCKED_AFTER / MS)
            results["picozero"] += [_next_edge(box, ANSWER_PIN, poke) - poke for poke in pokes]
            results["roll"] += [_answer(box, roller, pressed) - pressed for roller, pressed in rolls]
            seat = 3 - seat
        box.listen(300)
        assert max(results["roll"] + results["freeze"]) < 500, "the game has left its script"
        assert len(box.edges[ANSWER_PIN]) >= len(results["picozero"]), (
            "a missed callback would count as a slow one"
        )
        return _load(box, began, busy, results)


def _poke_picozero(box, rng, until_ms):
    pokes = [start + rng.uniform(0, 150) for start in range(round(box.ms) + 1, round(until_ms) - 400, 400)]
    box.schedule([(poke + delay, SPARE_PIN, level) for poke in pokes for delay, level in ((0, 0), (200, 1))])
    return pokes


def _next_edge(box, gpio, after_ms):
    return next(edge.ms for edge in box.edges[gpio] if edge.ms >= after_ms)


def _answer(box, seat, pressed):
    """The sooner of the rattle and of the seat's lamp going out."""
    rattles = [tone.ms for tone in box.tones if tone.ms >= pressed and abs(tone.hertz - pitch("tumble")) < 5]
    darkenings = [
        edge.ms for edge in box.edges[pins.LAMPS[seat - 1]] if edge.ms >= pressed and not edge.level
    ]
    return min(rattles + darkenings)


def stops(count, seed, build="hand-wired", speed=1, margin_ms=0.2):
    """The race, to three chefs. The cockroach hammers ROLL, and calls GOT IT just before or after "stop"."""
    rng, results, tumble = random.Random(seed), defaultdict(list), 250
    settings = {"chef_faces": ["chef", "chef"], "race_tumble_ms": tumble}
    files = saved_files("game kakerlakak-race players=2 chefs=3; press 1 roll", settings, build)
    with ChipBox(files, build, seed=seed, speed=speed) as box:
        box.started().ask("hello", "snapshot")
        began, busy, cockroach, calls = box.ms, box.busy_ms, 1, []
        for _ in range(count):
            pods = f"roll-{3 - cockroach}", f"roll-{cockroach}", f"got-it-{cockroach}"
            chef, roll, got_it = ("chef", "roll", "got-it") if box.shared else pods
            box.tap(chef, 1900 + rng.uniform(0, 100))
            throws = [box.ms + 150 + throw * (tumble + 40) + rng.uniform(0, 30) for throw in range(3)]
            stop, early = throws[-1] + tumble, rng.random() < 0.5
            for throw in throws:
                box.press(chef, 60, throw)
            box.press(
                got_it,
                60 + box.shared * _FAMILY.hurried_hold / MS,
                stop + (-margin_ms if early else margin_ms),
            )
            _hammer(box, rng, roll, stop + 80)
            box.press("undo", 1050, stop + 500)  # long enough for family manners
            box.run(rng.uniform(0, 900))
            box.command("snapshot")
            box.listen(stop + 1600 - box.ms)
            results["stop"].append(box.first_tone(pitch("stop"), stop - 1) - stop)
            calls.append((stop, early))
            cockroach = 3 - cockroach
        box.listen(500)
        _load(box, began, busy, results)
        latest = box.ms + 10_000  # a slow chip still has messages waiting
        while len(box.events("photo-finish")) < count and box.ms < latest:
            box.listen(500)
        # A finish that the laptop misses counts as wrong. The box's clock starts near its first frame.
        photos = [(each["t"] / MS + box.frames[0].ms, each["counted"]) for each in box.events("photo-finish")]
        results["judged right"] = [
            [counted for ms, counted in photos if abs(ms - stop) < 1000] == [early] for stop, early in calls
        ]
        return results


def edges_in_a_stall(count, seed):
    """Edges while interrupts are off for 400 ms. Returns, for each that reached the core, its error in ms."""
    hook = (
        "from dicebox.box import Box\ngot, sense = [], Box.sense\n"
        "def logged(box, when, lows):\n    got.append((when, lows))\n"
        "    sense(box, when, lows)\nBox.sense = logged\n"
    ) + on_spare_pin(
        "state, began = machine.disable_irq(), time.ticks_us()\n"
        "while time.ticks_diff(time.ticks_us(), began) < 400_000: pass\nmachine.enable_irq(state)"
    )
    rng, sent, lows = random.Random(seed), defaultdict(list), 0
    with ChipBox(before_launch(hook)).started() as box:
        box.poke()
        at, step, changed_at = box.ms + 30, 360 / count, [0] * len(pins.INPUTS)
        for _ in range(count):
            line = rng.choice([line for line, ms in enumerate(changed_at) if at - ms > RELEASE / MS + 1])
            lows ^= 1 << line
            changed_at[line] = at + rng.uniform(0, step - 0.2)
            box.set_pin(pins.FIRST_INPUT + line, not lows >> line & 1, changed_at[line])
            releases = line < pins.FIRST_BEAM and not lows >> line & 1
            sent[line].append(changed_at[line] + releases * RELEASE / MS)
            at += step
        box.run(400)
        assert not [frame for frame in box.frames if at - 360 < frame.ms < at], "it did not stall"
        box.run(2500)  # the core takes over a second to catch up
        got = json.loads(box.exec("import json, sys; json.dump(got, sys.stdout)"))
    assert got == sorted(got, key=lambda edge: edge[0]), "the core got them out of order"
    errors = [
        ticks / MS - sent[line].pop(0)
        for (_, before), (ticks, lows) in pairwise([(0, 0), *got])
        for line in sent
        if (lows ^ before) >> line & 1
    ]
    return [error - min(errors) for error in errors]  # the chip's clock has a zero of its own


def power_on(build, speed=1):
    """The ms from power to the first frame, in a saved game that then takes a roll at once."""
    files = saved_files("game kakerlakak players=4", build=build)
    flash = uploaded_flash(bundle.installed(present_firmware()) | files)
    with ChipBox(files, build, flash=flash, speed=speed) as box:
        box.started()
        playable = max([box.frames[0].ms] + [box.edges[gpio][0].ms for gpio in pins.LAMPS if box.edges[gpio]])
        pressed = box.ms
        box.tap("roll-1", 600)
        assert box.first_tone(pitch("tumble"), pressed)
        return playable


def free_heap(games, build="hand-wired"):
    """Bytes free after a collection in the middle of each of some games, with a laptop listening."""
    hook = on_spare_pin("gc.collect()\nprint('\\nfree', gc.mem_free())")
    settings = {"tumble_ms": 100, "chef_faces": ["chef", "chef"], "manners": "quick"}
    files = saved_files("game kakerlakak players=2", settings, build)
    with ChipBox(files | before_launch(hook), build).started() as box:
        box.ask("hello", "snapshot")
        for game in range(1, games + 1):
            for turn in range(5):
                seat = turn % 2 + 1
                pods = f"roll-{seat}", f"got-it-{seat}", f"roll-{3 - seat}"
                roll, got_it, chef = ("roll", "got-it", "chef") if box.shared else pods
                for name in (roll, got_it, roll, got_it, chef):
                    box.tap(name, 160)
                    if len(box.events("win")) == game:
                        break
                if turn == 3:
                    box.run(500)
                    box.poke()
                    box.run(100)
            box.listen(300)
            assert len(box.events("win")) == game
            box.tap("menu")
            box.tap("got-it-1")
        return [int(line.split()[1]) for line in box.text if line.startswith("free")]


# Adds up what the heap has grown by before each collection, whether the firmware asks for it or a poke.
_COUNT_GARBAGE = """
made = kept = 0
def collect():
    global made, kept
    made += gc.mem_alloc() - kept
    gc.collect()
    kept = gc.mem_alloc()
class Counting:
    collect, threshold, mem_free = collect, gc.threshold, gc.mem_free
sys.modules["gc"] = Counting
""" + on_spare_pin("collect()\nprint('\\nmade', made)")


def garbage(cycles, build="hand-wired"):
    """Garbage a second in Kakerlaloop with no laptop."""
    rng, files = random.Random(0), saved_files(_KAKERLALOOP, {"beams": 2}, build)
    with ChipBox(files | before_launch(_COUNT_GARBAGE), build).started() as box:
        box.tap("menu", 200)
        began = box.ms
        for cycle in range(cycles):
            _, cut, end = _kakerlaloop_cycle(box, rng, 2 - cycle % 2)
            while box.ms < end:  # often enough that the heap never fills between two pokes
                box.poke()
                box.listen(min(250, end + 2 - box.ms))
            assert box.first_tone(pitch("freeze"), cut)
        box.run(100)
        box.poke()
        box.listen(100)
        first, *_, last = (int(line.split()[1]) for line in box.text if line.startswith("made"))
        return (last - first) / (box.ms - 100 - began) * 1000
