"""Chooses the tune for each event, and says what the buzzer plays at any time."""

from dicebox.show.tunes import SOFT, TUNES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dicebox.box import Event

SILENCE = (0, 0, None)
_SAME_AS = {
    "shrug": "refused",
    "choose": "next",
    "option": "next",
    "lobby": "hello",
    "resume": "hello",
    "wake": "hello",
}
_FOLLOWS = ("photo-finish",)  # it waits for "stop" to ring out


def tune_for(event: "Event") -> str:
    """A name in TUNES, or any other for silence."""
    kind: str = event["event"]
    if kind == "roll":
        name = "roll-" + str(event["face"])
        return name if name in TUNES else kind
    if kind == "refused":
        return "" if event["why"] == "tumbling" else kind
    if kind == "freeze":
        return "" if event.get("asking") else kind
    if kind == "hint":
        return str(event["hint"])
    if kind == "count":
        return "count-" + str(event["chefs"])
    if kind == "seat":
        return "join-young" if event["young"] else "join" if event["playing"] else "leave"
    return _SAME_AS.get(kind, kind)


class Sound:
    def __init__(self) -> None:
        self.name = ""
        self._rank = SOFT
        self._notes: tuple[int, ...] = ()
        self._since = 0
        self._until = 0

    def play(self, name: str, time: int) -> None:
        if name not in TUNES:
            return
        rank, notes = TUNES[name]
        if time < self._until:
            if rank < self._rank:
                return
            if name in _FOLLOWS:
                wait = self._until - self._since
                notes = self._notes + tuple(n + wait if at % 2 else n for at, n in enumerate(notes))
                time = self._since
        self.name, self._rank, self._notes = name, rank, notes
        self._since, self._until = time, time + notes[-1]

    def tone(self, time: int, volume: int) -> tuple[int, int, int | None]:
        """The pitch in Hz (0 is silence), the loudness from 0 to 5, and when that next changes."""
        if time >= self._until or not volume:
            return SILENCE
        notes, played, at = self._notes, time - self._since, 1
        while notes[at] <= played:
            at += 2
        return notes[at - 1], max(volume - 2, 1) if self._rank == SOFT else volume, self._since + notes[at]
