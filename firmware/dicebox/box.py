"""The core. It does no I/O: give it edges, advance it to a time, and ask for its next deadline and its view.

A game is a function of the calls to `sense`, `start`, `act`, `configure` and `test`, and of the faces drawn.
All of those go to the `journal`, so that a snapshot and the journal after it replay the game exactly.

Each part declares the little that it needs of the box as a protocol, and is type-checked against that.
"""

from dicebox import const
from dicebox import settings as all_settings
from dicebox.base.clock import SECOND, Clock, Timer, earliest
from dicebox.base.modes import CHECK, GAME, LOBBY, OPTIONS, PAUSE, WON
from dicebox.base.state import Stateful, copy
from dicebox.control.controls import Controls
from dicebox.control.lobby import Lobby
from dicebox.control.wiring_check import WiringCheck
from dicebox.cues import HINT_SPAN, Cues
from dicebox.games import setup as setups
from dicebox.games.registry import REFEREES
from dicebox.input.buttons import PRESSED
from dicebox.input.inputs import Inputs
from dicebox.referee.layouts import LAYOUTS
from dicebox.referee.manners import MANNERS
from dicebox.referee.tally import Tally
from dicebox.view import CALM, View

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from dicebox.base.kinds import Settings, Setup
    from dicebox.base.state import State
    from dicebox.events import Event as Event
    from dicebox.events import Face, HintEvent, JournalEntry, Pattern
    from dicebox.input.gates import BugFollower, Gate
    from dicebox.referee.dice import Dice
    from dicebox.referee.game import Alarm, Game

SNAPSHOT_VERSION = 2
TEST_LAPSES = 5 * SECOND  # so that a laptop that vanishes in a test can't leave the buttons dead


class Box(Stateful):
    STATE: tuple[str, ...] = ("clock", "mode", "dim", "pattern", "held_hints", "selected", "game_number")
    STATE += ("tally", "inputs", "lobby", "wiring_check", "controls")

    def __init__(self, settings: "Settings", dice: "Dice") -> None:
        self._follow(all_settings.defaults() | settings)
        self.dice = dice
        self.listeners: list[Callable[[Event], None]] = []
        self.journal: Callable[[JournalEntry], None] | None = None
        self.clock = Clock()
        self.mode = LOBBY
        self.dim = False
        self.pattern: Pattern | None = None  # what a laptop shows while it tests the wiring
        self.held_hints: list[HintEvent] = []  # still to be given
        self.game: Game | None = None  # kept in the lobby too, until another starts
        self.game_number = 0  # rises with each game, so that a laptop can tell one game from the next
        self.selected = 0  # in the pause, the seat that shared buttons correct
        self.tally = Tally()
        self.lobby: Lobby = Lobby(self)
        self.inputs: Inputs = Inputs(self.clock, self)
        self.wiring_check: WiringCheck = WiringCheck(self)
        self.controls: Controls = Controls(self)
        self._cues = Cues()
        self._view = View(self.settings, self.lobby.setup)
        self._idle = Timer(self.clock, "idle", self._doze)
        self._testing = Timer(self.clock, "test", self._end_test)
        self._hinting = Timer(self.clock, "next hint", self._give_next_hint)
        dice.on_draw = self._drawn
        self.wake()

    # Driving it.

    def sense(self, time: int, lows: int) -> None:
        """The input pins changed at `time`. `lows` has a bit for each that is low now."""
        self.advance(time)
        if (lows ^ self.inputs.lows) & ~self.inputs.muted:
            if self.journal:  # with no laptop listening, the entry isn't even allocated
                self._note({"type": "edge", "lows": lows})
            self.inputs.sense(lows)
            if self.inputs.reports:
                self._take_reports()
                self.advance(time)  # a die that was due as the pause began lands as the pause ends

    def advance(self, time: int) -> None:
        """Meets every deadline up to `time`, in order."""
        clock = self.clock
        while True:
            due = self.deadline()
            until = time if due is None or due > time else due
            if until > clock.now:
                if self.game and self._running():
                    self.game.clock.now += until - clock.now
                clock.now = until
            if until != due:
                return
            if clock.due == due or not self.game:
                clock.fire()
                self._take_reports()
            else:
                self.game.clock.fire()

    def deadline(self) -> int | None:
        game = self.game
        if game and game.clock.due is not None and self._running():
            return earliest(self.clock.due, game.clock.due - game.clock.now + self.clock.now)
        return self.clock.due

    def alarm(self) -> "Alarm | None":
        """Warns of a freeze or a "stop", if there is any sign of one."""
        return self.game.alarm() if self.game and self._running() else None

    def roll_pins(self) -> int:
        """The pins whose press would now throw a die. With them a board can start the rattle at once."""
        if self.game and self._running() and not self.dim:
            return self.inputs.pins_of(self.controls.rolling_lines(self.game))
        return 0

    def freeze_pins(self) -> int:
        """The same for a freeze: the clear beams of which any one would bring it, once it is blocked."""
        game = self.game
        if not (game and game.bug_follower and self._running()) or self.bug_is_up() or game.scores.winner():
            return 0
        return self.inputs.pins_of(self.inputs.opening_lines())

    def start(self, setup: "Setup") -> None:
        """Starts a game as if it had been chosen in the lobby."""
        self._note({"type": "start", "setup": copy(setup)})
        self.wake()
        self.lobby.setup = setups.default() | copy(setup)
        self.begin(copy(self.lobby.setup))

    def act(self, action: str, seat: int = 0) -> None:
        """Does an action of the button map with no gesture, for a page that has ordinary controls."""
        self._note({"type": "act", "action": action, "seat": seat})
        self.wake()
        self.controls.act(action, seat)
        self.advance(self.clock.now)

    def adopt(self, lows: int) -> None:
        """Takes the pins as they are found, at power-on or with new wiring. That presses nothing."""
        self.inputs.adopt(lows)
        self._take_reports()

    def configure(self, changes: "Settings") -> None:
        """Makes all of the changes, or raises SettingError and makes none."""
        all_settings.changed(self.settings, changes)
        self._note({"type": "configure", "settings": copy(changes)})
        self.change_settings(changes)

    def test(self, pattern: "Pattern | None") -> None:
        """Shows a test pattern, or ends the test. Meanwhile the inputs play no game."""
        self._note({"type": "test", "pattern": pattern})
        if pattern:
            self.wake()
            self.pattern = pattern
            self._testing.start(TEST_LAPSES)
        elif self.pattern:
            self._end_test()

    def test_gates(self, dark_lows: int, lit_lows: int) -> list[tuple[str, str]]:
        """At power-on: judges the gates by the pins with the carrier off and on, and names each fault."""
        faults = self.inputs.test_gates(dark_lows, lit_lows)
        for hint, part in faults:
            self.held_hints.append({"event": "hint", "hint": hint, "part": part})
        self._give_next_hint()
        return faults

    # Looking at it.

    def place(self) -> str:
        """The mode, or WON."""
        return WON if self.mode == GAME and self.game and self.game.scores.winner() else self.mode

    def game_in_play(self) -> "Game | None":
        return self.game if self.mode == GAME or self.mode == PAUSE else None

    def view(self, now: int | None = None) -> View:
        """What the players are to know. A `now` ahead of the clock only ages the cues."""
        view, game = self._view, self.game_in_play()
        view.clear()
        view.now = self.clock.now if now is None else now
        view.settings, view.place = self.settings, self.place()
        view.dim, view.pattern = self.dim, self.pattern
        view.setup = game.setup if game else self.lobby.setup
        view.title = REFEREES[view.game].TITLE
        view.can_resume = self.game is not None
        self.inputs.describe_beams(view.beams)
        self._cues.describe(view)
        (game or self.lobby).describe(view)
        self.controls.describe(view)
        self.tally.count(self.game, view.wins)
        if self.mode == CHECK:
            self.wiring_check.describe(view)
            view.say("check", CALM)
        elif self.mode == PAUSE and view.shared:
            view.selected = self.selected
        if self.pattern:
            view.say("test", CALM)
        elif self.dim and not view.winner:
            view.say("dozing", CALM)
        elif self.mode == PAUSE:
            view.say("paused", CALM, view.selected)
        return view

    def aged_view(self, now: int) -> View:
        """The last view, with only its time and its cues brought up to date."""
        self._view.now = now
        self._cues.describe(self._view)
        return self._view

    def snapshot(self) -> "State":
        return {
            "version": SNAPSHOT_VERSION,
            "settings": copy(self.settings),
            "box": self.capture(),
            "game": self.game.capture() | {"setup": copy(self.game.setup)} if self.game else None,
        }

    def take_up(self, snapshot: "State") -> None:
        """Makes a new box the box of a snapshot of this version. A game added since takes its defaults."""
        self._follow(all_settings.defaults() | copy(snapshot["settings"]))
        self.inputs.wire(self.settings)
        self.restore(snapshot["box"])
        self.lobby.setup = setups.default() | self.lobby.setup
        self.game = None
        if snapshot["game"]:
            self.game = self.referee(setups.default() | copy(snapshot["game"]["setup"]))
            self.game.restore(snapshot["game"])

    # Changing its mode. Nothing else does.

    def begin(self, setup: "Setup") -> None:
        self._enter(GAME)
        self.tally.next_game(self.game, setup["seats"])
        self.game = self.referee(setup)
        self.game_number += 1
        self.emit(
            {"event": "start", "game": setup["game"], "seats": list(setup["seats"]), "setup": copy(setup)}
        )
        self.game.start()

    def resume(self) -> None:
        if not self.game:
            self.shrug()
            return
        self._enter(GAME)
        self.emit({"event": "resume", "game": self.game.NAME})
        self.game.resume()

    def pause(self) -> None:
        assert self.game
        self.selected = self.game.seat_in_turn()
        self._enter(PAUSE)
        self.emit({"event": "pause"})

    def go_on(self) -> None:
        assert self.game
        self._enter(GAME)
        self.emit({"event": "unpause"})
        self.game.announce()
        self.give_held_hints()

    def open_options(self) -> None:
        self._enter(OPTIONS)
        self.lobby.first_option()

    def open_wiring_check(self) -> None:
        self._enter(CHECK)
        self.wiring_check.begin()

    def to_lobby(self) -> None:
        game = self.game_in_play()
        if game:
            self.lobby.offer_rematch(game.setup)
        self._enter(LOBBY)
        self.emit({"event": "lobby"})
        self.give_held_hints()

    def _enter(self, mode: str) -> None:
        if self.mode == CHECK:
            self.wiring_check.end()
        self.mode = mode
        self.controls.mode_changed()

    # For its parts.

    def emit(self, event: "Event") -> None:
        event["t"] = self.clock.now
        self._cues.hear(event)
        for listener in self.listeners:
            listener(event)

    def shrug(self) -> None:
        self.emit({"event": "shrug"})

    def referee(self, setup: "Setup") -> "Game":
        """A new game that is not yet begun."""
        return REFEREES[setup["game"]](setup, self)

    def change_settings(self, changes: "Settings") -> None:
        self._follow(all_settings.changed(self.settings, changes))
        self.inputs.wire(self.settings)
        self.adopt(self.inputs.lows)
        self.emit({"event": "settings", "keys": sorted(changes)})

    def fault(self, hint: str, part: str | None) -> None:
        """Gives a hint, or keeps it until the pause is over."""
        event: HintEvent = {"event": "hint", "hint": hint}
        if part:
            event["part"] = part
        if self.mode != PAUSE:
            self.emit(event)
        elif event not in self.held_hints:
            self.held_hints.append(event)

    def give_held_hints(self) -> None:
        while self.held_hints:
            self.emit(self.held_hints.pop(0))

    def wake(self) -> bool:
        """Restarts the idle timer. Returns True if the lights were dimmed."""
        self._idle.start(self.settings["dim_after_s"] * SECOND)
        if not self.dim:
            return False
        self.dim = False
        self.emit({"event": "wake"})
        return True

    # From the gates. The game follows the bug through a pause, so that it goes on in the right state.

    def bug_is_up(self) -> bool:
        follower = self.game.bug_follower if self.game else None
        return follower is not None and follower.bug_is_up()

    def bug_seen(self, gate: "Gate") -> None:
        if follower := self._bug_follower():
            follower.bug_seen(gate)
        self.wake()

    def bug_left(self, gate: "Gate", up: bool) -> None:
        for other in self.inputs.gates:
            other.bug_elsewhere()
        if follower := self._bug_follower():
            follower.bug_left(gate, up)
        self.wake()

    def beam_changed(self, gate: "Gate") -> None:
        if follower := self._bug_follower():
            follower.beam_changed(gate)
        elif self.mode == CHECK and not self.pattern:
            self.wiring_check.beam_changed(gate)

    def _bug_follower(self) -> "BugFollower | None":
        game = self.game_in_play()
        return game.bug_follower if game and not self.pattern else None

    def _follow(self, settings: "Settings") -> None:
        self.settings = settings
        self.manners = MANNERS[settings["manners"]]
        self.layout = LAYOUTS[settings["buttons"]]

    def _take_reports(self) -> None:
        reports = self.inputs.reports
        while reports:
            line, change = reports.pop(0)
            self.controls.button(line, change)
            if change == PRESSED:
                self.dice.stir(self.clock.now)

    def _running(self) -> bool:
        return self.mode == GAME and not self.pattern

    def _give_next_hint(self) -> None:
        """One at a time, so that each can be seen."""
        if self.held_hints and self.mode != PAUSE:
            self.emit(self.held_hints.pop(0))
            self._hinting.start(HINT_SPAN)

    def _doze(self) -> None:
        self.dim = True
        self.emit({"event": "dim"})

    def _end_test(self) -> None:
        self._testing.stop()
        self.pattern = None
        if self.game_in_play():
            self.resume()

    def _drawn(self, die: str, face: "Face") -> None:
        self._note({"type": "draw", "die": die, "face": face})

    def _note(self, entry: "JournalEntry") -> None:
        if self.journal:
            entry["t"] = self.clock.now
            self.journal(entry)
