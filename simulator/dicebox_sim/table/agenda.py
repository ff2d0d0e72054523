"""What is going to happen on the table, in order of time."""

import heapq
from collections.abc import Callable
from itertools import count

Deed = Callable[[], None]


class Agenda:
    def __init__(self) -> None:
        self._entries: list[tuple[int, int, Deed]] = []
        self._order = count()  # breaks ties, first come first served

    def add(self, time: int, deed: Deed) -> None:
        heapq.heappush(self._entries, (time, next(self._order), deed))

    def remove(self, deed: Deed) -> None:
        self._entries = [entry for entry in self._entries if entry[2] is not deed]
        heapq.heapify(self._entries)

    def next_time(self) -> int | None:
        return self._entries[0][0] if self._entries else None

    def take_due(self, now: int) -> Deed | None:
        return heapq.heappop(self._entries)[2] if self._entries and self._entries[0][0] <= now else None
