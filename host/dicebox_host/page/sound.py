"""What a page plays and says: the tunes of the firmware's buzzer, and the voice."""

from functools import cache
from itertools import accumulate, count

from dicebox.base.clock import MS
from dicebox.show import Show, tunes
from dicebox.view import View
from dicebox_host.page.messages import Parts
from dicebox_host.page.voice import Voice
from dicebox_host.text import Words

_STALE = 500 * MS  # a tune that ended longer ago is not worth playing late

Note = tuple[int, int, int]  # pitch in Hz, loudness, and the time of its end


class Sound:
    """Give `hear` every event of the box."""

    def __init__(self) -> None:
        self._voice = Voice()
        self.hear = self._voice.hear
        self._numbers = count(1)
        self._notes: list[Note] = []
        self._tune: Parts | None = None

    def parts(self, show: Show | None, view: View, words: Words) -> Parts:
        if show:
            self._listen(show, view.now)
        return {"tune": self._tune, "voice": self._voice.calls(view, words)}

    def _listen(self, show: Show, now: int) -> None:
        """A tune is sent whole, so that the browser's audio clock times its notes and no frame rate does."""
        notes = _latest_tune(show)
        if notes == self._notes:
            return
        self._notes = notes
        if not notes or notes[-1][2] < now - _STALE:
            return
        # A tune that follows on from another has the rest of that one before it.
        start = min(now, notes[-1][2] - sum(ms for _, ms in tunes.notes(show.sound.name)) * MS)
        self._tune = {
            "n": next(self._numbers),
            "name": show.sound.name,
            "notes": [[hz, loudness, (end - start) / MS] for hz, loudness, end in notes if end > start],
        }


@cache
def whole_tune(name: str, volume: int) -> Parts:
    """In the form of the part "tune"."""
    pitches, lengths = zip(*tunes.notes(name), strict=True)
    loudness = tunes.loudness(name, volume)
    notes = [[hz, loudness, end] for hz, end in zip(pitches, accumulate(lengths), strict=True)]
    return {"name": name, "notes": notes}


def _latest_tune(show: Show) -> list[Note]:
    """Asked about a time before its tune, the show gives the tune's first note."""
    notes = []
    hz, loudness, end = show.tone(0)
    while end is not None:
        notes.append((hz, loudness, end))
        hz, loudness, end = show.tone(end)
    return notes
