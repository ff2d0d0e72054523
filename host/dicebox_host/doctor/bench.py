"""A box on the bench: its game stands still, it shows what it is told to, and its pins can be watched."""

import time
from collections.abc import Callable
from typing import Any, Self

from dicebox import pins
from dicebox.box import Box
from dicebox_host.box_settings import check_answer
from dicebox_host.connection import Disconnected, Silent
from dicebox_host.errors import UserError
from dicebox_host.logs.mirror import Mirror
from dicebox_host.logs.records import Record
from dicebox_host.monitor.tether import Tether
from dicebox_sim.replica import ReplicaError

_RENEW_S = 1.0  # the box ends a test by itself after 5 s
_ANSWER_S = 1.2
_TRIES = 3


def pin_name(gpio: int) -> str:
    """On a Pico's header, every fifth pin from the third is ground."""
    return f"GP{gpio} (pin {gpio + 1 + (gpio + 2) // 4})"


def input_name(pin: int) -> str:
    """`pin` is a bit's place in `lows`."""
    return pin_name(pins.FIRST_INPUT + pin)


class Bench:
    """Any call may raise UserError, if the box goes away or falls silent."""

    def __init__(self, tether: Tether) -> None:
        self.hello: Record = {}
        self.lows = 0
        self.listeners: list[Callable[[Record], None]] = []
        self._tether = tether
        self._mirror = Mirror()
        self._pattern: dict[str, Any] | None = None
        self._renew_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pattern is not None:
            self._tether.send("test", pattern=None)

    @property
    def box(self) -> Box:
        """Its replica."""
        return self._mirror.replica.box

    def greet(self) -> None:
        until = time.monotonic() + 4.5
        while not (self.hello and self._mirror.replica.ready):
            self.poll()
            if time.monotonic() > until:
                raise Silent(f"The box on {self._tether.port} talks, but did not answer. Run: dicebox flash")

    def poll(self) -> list[Record]:
        if self._pattern is not None and time.monotonic() >= self._renew_at:
            self._renew_at = time.monotonic() + _RENEW_S
            self._tether.send("test", pattern=self._pattern)
        records = self._tether.poll()
        for record in records:
            self._take(record)
            for listener in self.listeners:
                listener(record)
        return records

    def listen(self, seconds: float) -> list[Record]:
        until, records = time.monotonic() + seconds, []
        while time.monotonic() < until:
            records += self.poll()
        return records

    def show(self, **pattern: Any) -> None:
        """Returns once the box shows it. With no fields, all is dark and silent."""
        self._pattern, self._renew_at = pattern, time.monotonic() + _RENEW_S
        self._command("test", pattern=pattern)

    def configure(self, changes: dict[str, Any]) -> None:
        self._command("configure", settings=changes)
        self.listen(0.1)  # the replica follows once the box has settled

    def _command(self, cmd: str, **fields: Any) -> None:
        asked = []
        for _ in range(_TRIES):
            asked.append(self._tether.send(cmd, **fields))
            until = time.monotonic() + _ANSWER_S
            while time.monotonic() < until:
                for record in self.poll():
                    if record["type"] in ("done", "error") and record.get("re") in asked:
                        return check_answer(record)
        raise Silent(f"The box on {self._tether.port} has stopped answering. Unplug it and plug it in again.")

    def _take(self, record: Record) -> None:
        kind = record["type"]
        if kind == "note" or (kind == "restart" and self._pattern is not None):
            raise Disconnected(
                f"The box on {self._tether.port} went away, fell silent or restarted. If that came with a "
                "press or a light, suspect a short circuit in that part, or a weak USB supply. If not, check "
                "the cable."
            )
        try:
            self._mirror.take(record)
        except ReplicaError as error:
            raise UserError(f"The box can't be followed, because {error}.") from None
        if kind == "hello":
            self.hello = record
        elif kind == "edge":
            self.lows = record["lows"]
        elif kind == "snapshot":
            self.lows = self.box.inputs.lows
