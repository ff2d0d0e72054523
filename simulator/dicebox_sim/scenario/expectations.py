"""Holds a scenario's `expect` lines against the events that happened."""

from typing import Any, NamedTuple

Event = dict[str, Any]

# Every event, with its fields.
EVENTS = {
    "start": "game seats setup",
    "resume": "game",
    "turn": "seat die",
    "tumble": "seat die",
    "roll": "seat die face",
    "void": "seat die",
    "refused": "seat why",
    "freeze": "gate asking",
    "thaw": "gate",
    "countdown": "seat",
    "go": "cockroach chef",
    "count": "chefs",
    "stop": "",
    "photo-finish": "seat counted margin_us",
    "ready": "",
    "score": "seat total",
    "undo": "seat total",
    "win": "seat",
    "hint": "hint part",
    "deal": "seat menu",
    "seat": "seat playing young",
    "choose": "game",
    "option": "option value",
    "settings": "keys",
    "pause": "",
    "unpause": "",
    "lobby": "",
    "shrug": "",
    "dim": "",
    "wake": "",
}


def spell(value: Any) -> str:
    """A field's value as a scenario writes it."""
    if isinstance(value, list):
        return ",".join(map(spell, value))
    return "null" if value is None else str(value).lower()


def as_words(event: Event) -> str:
    """An event as an `expect` line would name it."""
    fields = [name for name in event if name not in ("t", "event", "setup") and spell(event[name])]
    return " ".join([event["event"]] + [f"{name}={spell(event[name])}" for name in fields])


class Expectation(NamedTuple):
    absent: bool
    event: str
    fields: dict[str, str]

    def matches(self, event: Event) -> bool:
        return event["event"] == self.event and all(
            _same(event.get(name), wanted) for name, wanted in self.fields.items()
        )

    def __str__(self) -> str:
        return " ".join([self.event] + [f"{name}={value}" for name, value in self.fields.items()])


def _same(value: Any, wanted: str) -> bool:
    if type(value) in (int, float):
        try:
            return bool(value == float(wanted))
        except ValueError:
            return False
    return spell(value) == ("null" if wanted == "none" else wanted)


class Checker:
    def __init__(self) -> None:
        self._events: list[Event] = []
        self._matched = 0  # `expect` looks from here
        self._block_ended = 0  # `expect no` looks from here
        self._in_block = False

    def hear(self, event: Event) -> None:
        self._events.append(event)

    def end_block(self) -> None:
        """Call it before each step that is no `expect`."""
        if self._in_block:
            self._in_block = False
            self._block_ended = len(self._events)

    def failure(self, expected: Expectation) -> str | None:
        """Why the expectation is not met, if it isn't."""
        self._in_block = True
        events = self._events
        for at in range(self._block_ended if expected.absent else self._matched, len(events)):
            if expected.matches(events[at]):
                if expected.absent:
                    return f"expected no {expected}, but at {events[at]['t']} ms came: {as_words(events[at])}"
                self._matched = at + 1
                return None
        if expected.absent:
            return None
        since = events[self._matched :]
        alike = [event for event in since if event["event"] == expected.event] or since
        seen = "; ".join(as_words(event) for event in alike[-5:])
        return f"expected {expected}, but " + (f"there was only: {seen}" if seen else "nothing has happened")
