"""One run of the doctor: asks the builder while it keeps up with the box, and counts what it finds."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from dicebox_host.doctor.bench import Bench
from dicebox_host.doctor.builder import FAULT, MENDED, Builder
from dicebox_host.settings_file import spell

_Choice = TypeVar("_Choice")

SKIP = ("s", "skip")
YES_NO = {"y": True, "yes": True, "n": False, "no": False}


class Skipped(Exception):
    """The builder has not built that part yet."""


class Findings:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.counts: Counter[str] = Counter()

    def tell(self, mark: str, text: str) -> None:
        self.counts[mark] += 1
        self.builder.tell(mark, text)


class Visit:
    def __init__(self, bench: Bench, findings: Findings) -> None:
        self.bench = bench
        self.builder = findings.builder
        self.tell = findings.tell
        self._counts = findings.counts

    @property
    def settings(self) -> dict[str, Any]:
        return self.bench.box.settings

    def line(self, question: str) -> str:
        """Raises Skipped."""
        self.builder.prompt(question)
        while (answer := self.builder.answer()) is None:
            self.bench.poll()
        if answer in SKIP:
            raise Skipped
        return answer

    def choose(self, question: str, choices: Mapping[str, _Choice]) -> _Choice:
        """Asks until the answer is one of the choices. Raises Skipped."""
        while (answer := self.line(question)) not in choices:
            pass
        return choices[answer]

    def offer(self, changes: dict[str, Any], faults: int) -> bool:
        """Offers the settings that mend this many of the faults found. True if they were made."""
        wording = ", ".join(f"{key} = {spell(value)}" for key, value in changes.items())
        try:
            wanted = self.choose(f"A setting mends that: {wording}. Set it now? [y/n]", YES_NO)
        except Skipped:
            wanted = False
        if wanted:
            self.bench.configure(changes)
            self._counts[FAULT] -= faults
            self.tell(MENDED, wording)
        return wanted
