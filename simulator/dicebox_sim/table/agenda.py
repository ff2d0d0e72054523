"""What is going to happen on the table, in order of time."""

import heapq
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from dicebox_sim.table.players import Pace

Deed = Callable[[], None]


class Wish(NamedTuple):
    """Something that a bot, or a helping hand, means to do. It is dropped if its reason goes first."""

    key: Hashable  # a wish with the same key is the same wish, and keeps its time
    pace: Pace
    deed: Deed


class Agenda:
    def __init__(self, random: Random) -> None:
        self.is_stale = True  # something has happened since the wishes were last made
        self._random = random
        self._entries: list[tuple[int, int, Deed]] = []
        self._order = count()  # breaks ties, first come first served
        self._wished: dict[Hashable, tuple[int, int, Deed]] = {}

    def add(self, time: int, deed: Deed) -> None:
        heapq.heappush(self._entries, (time, next(self._order), deed))

    def wish(self, now: int, wishes: Iterable[Wish]) -> None:
        """From now on these are the wishes, and no others."""
        self.is_stale = False
        wanted = {wish.key: wish for wish in wishes}
        for key in [key for key in self._wished if key not in wanted]:
            self._entries.remove(self._wished.pop(key))
        for key, wish in wanted.items():
            if key not in self._wished:
                time = now + wish.pace.draw(self._random)
                self._wished[key] = time, next(self._order), partial(self._fulfil, wish)
                self._entries.append(self._wished[key])
        heapq.heapify(self._entries)

    def next_time(self) -> int | None:
        return self._entries[0][0] if self._entries else None

    def take_due(self, now: int) -> Deed | None:
        return heapq.heappop(self._entries)[2] if self._entries and self._entries[0][0] <= now else None

    def _fulfil(self, wish: Wish) -> None:
        del self._wished[wish.key]
        wish.deed()
        self.is_stale = True
