"""Says each event in a few words, for the terminal and the page."""

from typing import Any

GAME_TITLES = {
    "kakerlaloop": "Kakerlaloop",
    "kakerlakak": "Kakerlakak",
    "kakerlakak-race": "Kakerlakak race",
    "dice": "Plain die",
}
HINTS = {
    "stuck": "the bug has been up for long: nudge it, or put it back on its feet",
    "stalled": "the bug has been down for long: shake it out of the loop",
    "blocked": "something lies in the gate",
    "battery": "the bug has slowed down: give it a new battery",
    "two-bugs": "two bugs seem to be running: take one out",
    "jammed": "a button is stuck down",
    "chatter": "an input never settles: check its cable, its aim and the sunlight",
    "silent": "a gate sees nothing: check its plug",
}
_REFUSALS = {
    "game-over": "the game is over",
    "frozen": "the bug is up",
    "false-start": "false start",
    "too-late": "too late",
    "not-your-turn": "not its turn",
    "tumbling": "the die is still tumbling",
    "wait": "wait for the young player",
    "no-roll": "nothing to score",
}
_SENTENCES = {
    "start": "{game} starts, with seats {seats}",
    "resume": "{game} goes on",
    "turn": "Seat {seat} is to roll the {die} die",
    "tumble": "Seat {seat} throws the {die} die",
    "roll": "Seat {seat} rolls {face}",
    "void": "Seat {seat}'s die is void",
    "refused": "Seat {seat} is refused: {why}",
    "freeze": "Freeze! The bug is up{gate}",
    "thaw": "Thaw: the bug is down{gate}",
    "countdown": "Seat {seat} gives the command",
    "go": "Go!",
    "count": "Chefs: {chefs}",
    "stop": "Stop!",
    "ready": "Ready for the next roll",
    "score": "Seat {seat} scores, and has {total}",
    "undo": "Seat {seat}'s score is taken back, leaving {total}",
    "win": "Seat {seat} wins!",
    "hint": "Hint: {hint}{part}",
    "deal": "Seat {seat}'s menu: {menu}",
    "choose": "On offer: {game}",
    "option": "Option {option}: {value}",
    "settings": "Settings changed: {keys}",
    "pause": "Pause",
    "unpause": "The pause is over",
    "lobby": "In the lobby",
    "shrug": "Nothing to do",
    "dim": "The lights dim",
    "wake": "The lights wake",
}
_WORDS = {"game": GAME_TITLES, "hint": HINTS, "why": _REFUSALS, "face": {"any": "the question mark"}}


def narrate(event: dict[str, Any]) -> str:
    """An event that this release doesn't know is given by its fields."""
    kind = str(event.get("event"))
    fields = {name: _in_words(name, value) for name, value in event.items() if name not in ("t", "event")}
    try:
        return _sentence(kind, event).format_map({"gate": "", "part": ""} | fields)
    except KeyError:
        return " ".join([kind] + [f"{name}={value}" for name, value in fields.items()])


def _sentence(kind: str, event: dict[str, Any]) -> str:
    if kind == "freeze" and event.get("asking"):
        return "Frozen until the bug is pushed into a loop"
    if kind == "option" and event["value"] is None:
        return "Option {option}"
    if kind == "seat":
        joins = "Seat {seat} plays as a young player" if event["young"] else "Seat {seat} joins"
        return joins if event["playing"] else "Seat {seat} leaves"
    if kind == "photo-finish":
        return "Photo finish: seat {seat} was " + ("just in time" if event["counted"] else "just too late")
    return _SENTENCES[kind]


def _in_words(name: str, value: Any) -> str:
    if name in ("gate", "part"):
        return "" if value is None else f" (gate {value})" if name == "gate" else f" ({value})"
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return _WORDS.get(name, {}).get(str(value), str(value))
