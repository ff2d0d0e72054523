"""Reads a log into records. The whole file is checked before any of it is used."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from dicebox_host.logs.records import VERSION, Record, flaw
from dicebox_sim.replica import NONSENSE, ReplicaError
from dicebox_sim.textfile import FileError, printable, read_text

LARGEST_BYTES = 64_000_000
_MOST_BRACKETS = 250  # a snapshot has about 60; far deeper nesting would overflow the stack
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


class Log(NamedTuple):
    name: str
    records: list[tuple[int, Record]]  # each with the number of its line
    cut_lines: list[int]  # lines that a power cut or a full disk left unfinished

    def remarks(self) -> list[str]:
        return [f"{self.name}, line {line}: cut off in mid-line, and left out." for line in self.cut_lines]

    @contextmanager
    def blaming(self, line: int) -> Iterator[None]:
        """Whatever the firmware can't make sense of meanwhile is the file's fault, at or before this line."""
        try:
            yield
        except ReplicaError as error:
            raise FileError(f"{self.name}, line {line}: {error}.") from None
        except NONSENSE as error:
            raise FileError(
                f"{self.name}, line {line}: no box can be in this state ({printable(repr(error), 200)}). "
                "Was this line edited, or the snapshot before it?"
            ) from None


def read(path: Path) -> Log:
    """Raises FileError."""
    return parse(read_text(path, LARGEST_BYTES), str(path))


def parse(text: str, name: str = "log") -> Log:
    log = Log(name, [], [])
    broken: tuple[int, str] | None = None
    # Whatever is replayed is in lower case, so this is all that it takes for letter case not to matter.
    for number, line in enumerate(text.lower().split("\n"), 1):
        if not (line := line.strip()) or line.startswith(("#", "//")):
            continue
        record = _record(line)
        heading = record is not None and record.get("type") == "log"
        if not log.records and not heading:
            break
        if broken and not heading:  # only a sitting's last line can have been cut off
            raise _wrong(name, broken[0], f"'{printable(broken[1], 60)}' is not a line of a log")
        if broken:
            log.cut_lines.append(broken[0])
        broken = (number, line) if record is None else None
        if record is not None:
            _check(record, name, number)
            log.records.append((number, record))
    if not log.records:
        raise FileError(
            f"{name}: this is {'not a dicebox log' if text.strip() else 'empty'}. "
            "Give a file that `dicebox monitor` wrote."
        )
    if broken and not broken[1].startswith("{"):
        raise _wrong(name, broken[0], f"'{printable(broken[1], 60)}' is not a line of a log")
    if broken:
        log.cut_lines.append(broken[0])
    return log


def _record(line: str) -> Record | None:
    if _brackets(line) > _MOST_BRACKETS and _brackets(_STRING.sub("", line)) > _MOST_BRACKETS:
        return None
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict):
        return None
    return _tidied(record) if " " in line or ".0" in line else record


def _tidied(value: Any) -> Any:
    """Without the spaces that a person adds, or the .0 that a JSON tool does."""
    if isinstance(value, dict):
        return {key.strip(): _tidied(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value.strip() if isinstance(value, str) else value


def _brackets(line: str) -> int:
    return line.count("[") + line.count("{")


def _check(record: Record, name: str, line: int) -> None:
    if mistake := flaw(record):
        raise _wrong(name, line, mistake)
    if record["type"] == "log" and record["version"] != VERSION:
        raise FileError(f"{name}, line {line}: this release reads logs of version {VERSION}. Update dicebox.")


def _wrong(name: str, line: int, mistake: str) -> FileError:
    return FileError(f"{name}, line {line}: {mistake}. Mend that line, or delete it.")
