"""The one schema: every event and every message on the wire, with its fields.

The firmware is type-checked against it. The laptop reads it as it runs, to check scenarios and logs and to
write the docs' tables, where a class's docstring says when it comes. This file never goes onto the Pico.

A release may add events, messages and fields, but never changes one.
"""

from typing import Annotated, Literal, NotRequired, TypedDict

Seat = Annotated[int, "seat"]  # 1 to 4
Ticks = Annotated[int, "ticks"]  # of 100 µs since power-on
Lows = Annotated[int, "lows"]  # a bit for each input pin that is low
Face = int | str
SettingValues = Annotated[dict[str, object], "settings"]
SetupValues = Annotated[dict[str, object], "setup"]

# The values of `why` in a refusal, of `hint`, and of `option` besides the games' own options.
WHYS = (
    "game-over",
    "frozen",
    "false-start",
    "too-late",
    "wait",
    "not-your-turn",
    "tumbling",
    "no-roll",
    "full",
    "hammering",
    "holding",
    "leaning",
    "players-stay",
)
HINTS = (
    "stuck",
    "stalled",
    "blocked",
    "battery",
    "two-bugs",
    "jammed",
    "chatter",
    "silent",
    "unplugged",
    "beam-stuck",
    "blinded",
)


class Pattern(TypedDict):
    """What a laptop has the box show while it tests the wiring."""

    lamps: list[Seat]
    tone: int
    pictures: list[str]
    red: list[int]
    green: list[int]
    blue: list[int]
    duty: NotRequired[int]


class _Timed(TypedDict):
    t: NotRequired[Ticks]  # the box fills it in


class StartEvent(_Timed):
    """A game starts; `setup` holds all its options."""

    event: Literal["start"]
    game: str
    seats: list[Seat]
    setup: SetupValues


class ResumeEvent(_Timed):
    """A saved game goes on."""

    event: Literal["resume"]
    game: str


class DealEvent(_Timed):
    """A menu is dealt."""

    event: Literal["deal"]
    seat: Seat
    menu: list[str]


class HeadStartEvent(_Timed):
    """A young player starts with `total` points, by the house rule."""

    event: Literal["head-start"]
    seat: Seat
    total: int


class TurnEvent(_Timed):
    """This seat is to roll next; in the race, to give the command. `wait` is true if it may not do so yet.
    Said again after a thaw or a pause."""

    event: Literal["turn"]
    seat: Seat
    die: str
    wait: NotRequired[bool]


class TumbleEvent(_Timed):
    """A die is thrown."""

    event: Literal["tumble"]
    seat: Seat
    die: str


class RollEvent(_Timed):
    """It lands. `face` is a number or a word."""

    event: Literal["roll"]
    seat: Seat
    die: str
    face: Face


class VoidEvent(_Timed):
    """A freeze or "stop" caught it in the air."""

    event: Literal["void"]
    seat: Seat
    die: str


class RefusedEvent(_Timed):
    """A press is refused."""

    event: Literal["refused"]
    seat: Seat
    why: str


class FreezeEvent(_Timed):
    """The bug is up. `gate` is null if no gate saw it; `asking` is true at a start or a resume."""

    event: Literal["freeze"]
    gate: str | None
    asking: bool


class ThawEvent(_Timed):
    """The bug is down."""

    event: Literal["thaw"]
    gate: str | None


class CountdownEvent(_Timed):
    """The chef gives the command."""

    event: Literal["countdown"]
    seat: Seat


class GoEvent(_Timed):
    """The race is on."""

    event: Literal["go"]
    cockroach: Seat
    chef: Seat


class CountEvent(_Timed):
    """A chef is rolled that is not the last."""

    event: Literal["count"]
    chefs: int


class StopEvent(_Timed):
    """The last chef is rolled."""

    event: Literal["stop"]


class PhotoFinishEvent(_Timed):
    """GOT IT came within 300 ms of "stop"."""

    event: Literal["photo-finish"]
    seat: Seat
    counted: bool
    margin_us: int


class ReadyEvent(_Timed):
    """A wait is over: for a move, for the touch check, or for quiet after "stop"."""

    event: Literal["ready"]


class ScoreEvent(_Timed):
    """A seat scores."""

    event: Literal["score"]
    seat: Seat
    total: int


class UndoEvent(_Timed):
    """A score is taken back."""

    event: Literal["undo"]
    seat: Seat
    total: int


class WinEvent(_Timed):
    """A seat wins."""

    event: Literal["win"]
    seat: Seat


class HintEvent(_Timed):
    """Something seems wrong with the bug, or with the button, beam or gate named by `part`."""

    event: Literal["hint"]
    hint: str
    part: NotRequired[str]


class SeatEvent(_Timed):
    """A seat joins or leaves."""

    event: Literal["seat"]
    seat: Seat
    playing: bool
    young: bool


class SelectEvent(_Timed):
    """In the pause, shared buttons now correct this seat."""

    event: Literal["select"]
    seat: Seat


class HoldEvent(_Timed):
    """An input is being held, and acts in `ms` more. `seat` is null if it is for no seat."""

    event: Literal["hold"]
    input: str
    seat: Seat | None
    ms: int


class LetGoEvent(_Timed):
    """It is let go before that."""

    event: Literal["let-go"]
    input: str


class ChooseEvent(_Timed):
    """The lobby offers another game."""

    event: Literal["choose"]
    game: str


class OptionEvent(_Timed):
    """An option is shown or changed."""

    event: Literal["option"]
    option: str
    value: int | str | None


class SettingsEvent(_Timed):
    """Settings have changed."""

    event: Literal["settings"]
    keys: list[str]


class PauseEvent(_Timed):
    """The pause begins."""

    event: Literal["pause"]


class UnpauseEvent(_Timed):
    """It ends."""

    event: Literal["unpause"]


class LobbyEvent(_Timed):
    """The box is back in the lobby."""

    event: Literal["lobby"]


class ShrugEvent(_Timed):
    """A press had nothing to do, such as UNDO with no score."""

    event: Literal["shrug"]


class DimEvent(_Timed):
    """The lights dim."""

    event: Literal["dim"]


class WakeEvent(_Timed):
    """They come back."""

    event: Literal["wake"]


class CheckEvent(_Timed):
    """The wiring check begins."""

    event: Literal["check"]


class TriedEvent(_Timed):
    """In the wiring check a button is pressed, or a beam that was blocked is clear again."""

    event: Literal["tried"]
    input: str


class CheckedEvent(_Timed):
    """The wiring check ends. It is `complete` if every button and beam was tried."""

    event: Literal["checked"]
    complete: bool


Event = (
    StartEvent
    | ResumeEvent
    | DealEvent
    | HeadStartEvent
    | TurnEvent
    | TumbleEvent
    | RollEvent
    | VoidEvent
    | RefusedEvent
    | FreezeEvent
    | ThawEvent
    | CountdownEvent
    | GoEvent
    | CountEvent
    | StopEvent
    | PhotoFinishEvent
    | ReadyEvent
    | ScoreEvent
    | UndoEvent
    | WinEvent
    | HintEvent
    | SeatEvent
    | SelectEvent
    | HoldEvent
    | LetGoEvent
    | ChooseEvent
    | OptionEvent
    | SettingsEvent
    | PauseEvent
    | UnpauseEvent
    | LobbyEvent
    | ShrugEvent
    | DimEvent
    | WakeEvent
    | CheckEvent
    | TriedEvent
    | CheckedEvent
)
RETIRED_EVENTS = ("move",)  # older releases had these


# From the box to the laptop. On the wire each also has `seq`, and an event has `"type": "event"`.


class Identity(TypedDict):
    board: str
    machine: str
    micropython: str | None
    crash: str | None


class BootMessage(TypedDict):
    """Sent unasked at each start: say hello again."""

    type: Literal["boot"]


class HelloMessage(Identity):
    """What is connected. `boot` differs at each start, `problems` are sentences, `crash` is the last
    traceback, and in the first 10 s `opening` has the events that came before any hello could."""

    type: Literal["hello"]
    protocol: int
    firmware: str
    boot: str
    problems: list[str]
    opening: list[Event]


class Snapshot(TypedDict):
    version: int
    settings: SettingValues
    box: dict[str, object]
    game: dict[str, object] | None


class SnapshotMessage(Snapshot):
    """The whole state at `t`, timers and gates included."""

    type: Literal["snapshot"]
    t: Ticks


class EdgeMessage(_Timed):
    """The input pins changed. Bit 0 is set when GP2 is low, bit 13 when GP15 is."""

    type: Literal["edge"]
    lows: Lows


class DrawMessage(_Timed):
    """A face was drawn. Dealing draws the "dice" `green` (a seat) and `card`."""

    type: Literal["draw"]
    die: str
    face: Face


class ConfigureMessage(_Timed):
    """Settings were changed from outside."""

    type: Literal["configure"]
    settings: SettingValues


class PatternMessage(_Timed):
    """A test pattern was set or ended."""

    type: Literal["test"]
    pattern: Pattern | None


class StartMessage(_Timed):
    """A game was started from outside, which only the simulator can do."""

    type: Literal["start"]
    setup: SetupValues


class ActMessage(_Timed):
    """An action of the button map was done with no button, which only the simulator and the page can do."""

    type: Literal["act"]
    action: str
    seat: int


class TimeMessage(TypedDict):
    """Everything up to `t` has been sent. It follows each burst, and comes at least once a second."""

    type: Literal["time"]
    t: Ticks


class ProblemMessage(TypedDict):
    """A file could not be written."""

    type: Literal["problem"]
    text: str


class DoneMessage(TypedDict):
    """The command whose `seq` was `re` is carried out. For `configure`, `stored` says if it is in flash."""

    type: Literal["done"]
    re: int | None
    stored: NotRequired[bool]


class ErrorMessage(TypedDict):
    """It is not, and nothing has changed."""

    type: Literal["error"]
    re: int | None
    text: str


# All that a game depends on. A snapshot and these replay it exactly.
JournalEntry = EdgeMessage | DrawMessage | ConfigureMessage | PatternMessage | StartMessage | ActMessage
BoxMessage = (
    BootMessage
    | HelloMessage
    | SnapshotMessage
    | JournalEntry
    | TimeMessage
    | ProblemMessage
    | DoneMessage
    | ErrorMessage
)


# From the laptop to the box. On the wire each also has `seq`.


class HelloCommand(TypedDict):
    """`hello`, then `snapshot`, and from then on everything that happens."""

    cmd: Literal["hello"]


class SnapshotCommand(TypedDict):
    """`snapshot`; ten a second at most."""

    cmd: Literal["snapshot"]


class ConfigureCommand(TypedDict):
    """`done` once the given keys are changed, or `error`."""

    cmd: Literal["configure"]
    settings: SettingValues


class PatternCommand(TypedDict):
    """`done` or `error`. A null pattern ends the test."""

    cmd: Literal["test"]
    pattern: Pattern | None


class ByeCommand(TypedDict):
    """Nothing, and it sends nothing more until the next `hello`."""

    cmd: Literal["bye"]


LaptopCommand = HelloCommand | SnapshotCommand | ConfigureCommand | PatternCommand | ByeCommand
