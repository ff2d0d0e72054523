"""Every sound, as notes and their lengths in ms. `-` is a rest. A piezo is loudest in octaves 6 and 7."""

from dicebox.clock import MS

_OCTAVE_7 = {"c": 2093, "d": 2349, "e": 2637, "f": 2794, "g": 3136, "a": 3520, "b": 3951}

# A tune is not cut short by one of a lower rank.
SOFT, PLAIN, NEWS, ALARM = 0, 1, 2, 3

_SCORES = {
    "refused": (SOFT, "e5:50 c5:70"),
    "tumble": (PLAIN, "g6:12 -:48 e6:12 -:58 a6:12 -:68 d6:12 -:88 f6:12 -:108 c6:12"),
    "roll": (PLAIN, "c6:35 g6:70"),
    "roll-1": (PLAIN, "c6:90"),
    "roll-2": (PLAIN, "c6:55 -:35 e6:90"),
    "roll-3": (PLAIN, "c6:55 -:35 e6:55 -:35 g6:90"),
    "roll-4": (PLAIN, "c6:55 -:35 e6:55 -:35 g6:55 -:35 c7:90"),
    "roll-5": (PLAIN, "c6:55 -:35 e6:55 -:35 g6:55 -:35 c7:55 -:35 e7:90"),
    "roll-6": (PLAIN, "c6:55 -:35 e6:55 -:35 g6:55 -:35 c7:55 -:35 e7:55 -:35 g7:90"),
    "roll-chef": (PLAIN, "g6:90 e6:90 g6:90 e6:140"),
    "roll-blank": (PLAIN, "g5:60 d6:60"),
    "ready": (PLAIN, "e7:25"),
    "hello": (PLAIN, "c6:90 e6:90 g6:90 c7:160"),
    "join": (PLAIN, "g6:50 c7:80"),
    "join-young": (PLAIN, "c7:50 e7:50 g7:80"),
    "leave": (PLAIN, "c7:50 g6:50 c6:80"),
    "next": (PLAIN, "a6:45"),
    "pause": (ALARM, "g6:110 -:40 g5:160"),
    "unpause": (ALARM, "g5:110 -:40 g6:160"),
    "start": (NEWS, "g6:110 -:20 g6:100 c7:100 e7:220"),
    "score": (NEWS, "e6:70 g6:70 e7:70 c7:70 d7:70 g7:160"),
    "undo": (NEWS, "g7:60 d7:60 g6:60 d6:120"),
    "thaw": (ALARM, "c6:90 f6:90 a6:90 c7:240"),
    "countdown": (NEWS, "c6:220 -:780 c6:220"),
    "count-1": (NEWS, "c6:220"),
    "count-2": (NEWS, "e6:220"),
    "count-3": (NEWS, "g6:220"),
    "count-4": (NEWS, "b6:220"),
    "photo-finish": (ALARM, "b7:20 -:50 g7:20 -:120 b7:20 -:50 g7:20"),
    "stuck": (NEWS, "a6:70 -:70 a6:70 -:70 a6:70 -:70 d7:160"),
    "stalled": (NEWS, "e6:50 g6:50 e6:50 g6:50 e6:50 g6:50 e6:50 g6:50"),
    "blocked": (NEWS, "d6:200 -:90 d6:200"),
    "battery": (NEWS, "g6:130 e6:190 c6:270 g5:400"),
    "two-bugs": (NEWS, "c7:70 e7:70 -:170 c7:70 e7:70"),
    "jammed": (NEWS, "f6:500 b5:120"),
    "chatter": (NEWS, "b6:25 -:25 b6:25 -:60 b6:25 -:25 b6:25 -:25 b6:25 -:90 b6:25"),
    "silent": (NEWS, "c6:120 -:380 f6:60 a6:160"),
    "go": (ALARM, "c7:400"),
    "stop": (ALARM, "a7:140 f7:140 d7:520"),
    "freeze": (ALARM, "g7:130 c7:130 g7:130 c7:130 g7:130 c7:130 g7:130 c7:200"),
    "win": (
        ALARM,
        "g6:120 c7:120 e7:120 g7:240 e7:120 g7:400 -:90 a7:140 g7:140 f7:140 e7:140 d7:140 g7:140 c7:520",
    ),
}


def _notes(score: str) -> tuple[int, ...]:
    """Pitch in Hz and end in ticks, by turns."""
    notes: list[int] = []
    end = 0
    for note in score.split():
        name, ms = note.split(":")
        end += int(ms) * MS
        notes += [0 if name == "-" else _OCTAVE_7[name[0]] >> (7 - int(name[1])), end]
    return tuple(notes)


TUNES = {name: (rank, _notes(score)) for name, (rank, score) in _SCORES.items()}
