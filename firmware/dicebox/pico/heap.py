"""Keeps allocation quick, which MicroPython's first-fit heap does not do by itself.

Anything larger than one block, as most calls' frames are, is sought from the lowest free block upwards.
One small gap among the imported code makes each such search cross all of that code. On the emulated
chip that took half of the processor's time.
"""

import gc

import uctypes

_GARBAGE = 24_000  # bytes between two collections, while importing
_NO_GAP = 4096  # larger than any gap


def collect_often() -> None:
    """Importing leaves much garbage. Collected as it comes, it leaves few gaps."""
    gc.threshold(_GARBAGE)


class Gaps:
    """The gaps among all that is allocated so far. Make it after the last import."""

    def __init__(self) -> None:
        gc.threshold(-1)
        gc.collect()
        self._end = uctypes.addressof(bytearray(_NO_GAP))
        self._plugs: object = None
        self.plug()

    def plug(self) -> None:
        """Fills them for good. A collection may open another, so call it often, from the outermost loop."""
        plug = (self._plugs,)  # one block, which goes into the lowest gap
        while id(plug) < self._end:
            self._plugs = plug
            plug = (plug,)
