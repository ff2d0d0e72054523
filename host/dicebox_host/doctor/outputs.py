"""Checks the lamps and the buzzer, by asking the builder what they see and hear."""

import re

from dicebox import pins
from dicebox_host.doctor.bench import pin_name
from dicebox_host.doctor.builder import FAULT, NOTE, OK, SKIPPED
from dicebox_host.doctor.visit import YES_NO, Skipped, Visit

_HIGH_HZ, _LOW_HZ = 2600, 1300


def check_lamps(visit: Visit) -> None:
    for seat, gpio in zip(pins.SEATS, pins.LAMPS, strict=True):
        visit.bench.show(lamps=[seat])
        try:
            lit = _lit_lamps(visit, seat)
        except Skipped:
            visit.tell(SKIPPED, f"Seat {seat}'s lamp")
            continue
        name = f"Seat {seat}'s lamp, on {pin_name(gpio)}"
        others = " and ".join(f"seat {other}'s ({pin_name(pins.LAMPS[other - 1])})" for other in lit - {seat})
        if lit == {seat}:
            visit.tell(OK, name)
        elif not lit:
            visit.tell(
                FAULT,
                f"{name}, stays dark. Most likely its LED is in backwards. If not, check its plug, its "
                "resistor, and the 5 V on its 74AHCT125.",
            )
        elif seat in lit:
            visit.tell(FAULT, f"{name}, lights with {others}. Their wires touch, or that one is on 5 V.")
        else:
            visit.tell(FAULT, f"{name}, is dark while {others} is lit. Swap their plugs, or their wires.")


def check_buzzer(visit: Visit) -> None:
    name = f"The buzzer, on {pin_name(pins.BUZZER)}"
    visit.bench.show(tone=_HIGH_HZ)
    if not visit.choose("Do you hear a tone? [y/n, s to skip]", YES_NO):
        visit.tell(FAULT, f"{name}, is silent. Check that it lies between that pin's resistor and ground.")
        return
    visit.bench.show(tone=_LOW_HZ)
    if not visit.choose("Is the tone lower now? [y/n]", YES_NO):
        visit.tell(FAULT, f"{name}, has only one pitch, so it is an active buzzer. Fit a passive piezo.")
        return
    visit.tell(OK, name)
    if not visit.settings["volume"]:
        visit.tell(
            NOTE, "Games are silent, because the volume is 0. To hear them: dicebox config set volume 3"
        )


def _lit_lamps(visit: Visit, seat: int) -> set[int]:
    question = f"Seat {seat}'s lamp should be lit. Which seats' lamps are? [1 to 4, n for none, s to skip]"
    while True:
        answer = visit.line(question)
        if answer in ("n", "no", "none", "0"):
            return set()
        if answer in ("y", "yes"):
            return {seat}
        if re.fullmatch(r"[1-4][1-4, ]*", answer):
            return set(map(int, re.findall("[1-4]", answer)))
