"""What a game declares, the rules that it may replace, and the course of a roll that all games follow.

    ROLL -> `why_not_roll` -> `throw` -> the die tumbles -> `landed` -> a wait for the move -> "ready"
    GOT IT -> `why_not_score` -> `score`

A game is a subclass that fills in the declarations and `target`. With no more than that, the seats roll in
turn. CONTRIBUTING.md has an example.
"""

from collections import namedtuple

from dicebox import const
from dicebox.base.clock import MS, Clock
from dicebox.base.state import Stateful
from dicebox.pins import SEATS
from dicebox.referee.rolls import Rolls
from dicebox.referee.scores import Scores
from dicebox.referee.turns import Turns
from dicebox.view import CALM, GO, WIN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from dicebox.base.kinds import Setting, Settings, Setup
    from dicebox.base.sheets import Picture
    from dicebox.events import Event, Face
    from dicebox.input.gates import BugFollower
    from dicebox.input.inputs import Inputs
    from dicebox.referee.dice import Dice
    from dicebox.referee.layouts import Layout
    from dicebox.referee.manners import Manners
    from dicebox.view import View

    class GameHost(Protocol):
        """All that a game may use of the box."""

        settings: Settings
        manners: Manners
        layout: Layout
        dice: Dice
        clock: Clock
        inputs: Inputs

        def emit(self, event: Event) -> None: ...
        def fault(self, hint: str, part: str | None) -> None: ...


Option = namedtuple("Option", ("name", "values"))  # the first value is the default
# A sound that must be on time. `soonest` is by the box's clock. `event` is None while the alarm is only
# possible. Otherwise it is sure to come then, unless one of the `watched` pins changes first.
Alarm = namedtuple("Alarm", ("soonest", "event", "watched"))

SCORING = Option("scoring", ("on", "off"))
FEWEST_SEATS = const(2)


class Game(Stateful):
    NAME = ""  # in scenarios, logs and saves; also the name of its picture in the lobby
    TITLE = ""
    DICE: "dict[str, tuple[Face, ...]]" = {}  # every face that each die can have; each names a picture
    DIE = ""  # the die that moves the pieces, and so can be scored
    SECOND_DIE = ""  # a die that another seat throws, with CHEF on shared buttons
    OPTIONS: tuple[Option, ...] = (SCORING,)  # chosen in the lobby; each name and value names a picture
    # A setting called DIE_faces gives that die's sides, and DIE_again the faces that roll again.
    SETTINGS: "tuple[Setting, ...]" = ()
    HOUSE_RULES: dict[str, str] = {}  # for an option: the setting that takes its place, unless that is 0
    PICTURES: "dict[str, Picture]" = {}
    HAS_TURNS = True  # or else anyone rolls at any time, and nobody need join
    HURRIED = False  # nobody waits, and ROLL may be hammered
    KEEPS_ROLLS = True  # the last rolls outlast a power cut
    STEPS = 1  # how many steps a turn can have
    SAVED: tuple[str, ...] = ()  # its own attributes that outlast a power cut. Add to the end only
    STATE: tuple[str, ...] = ("clock", "turns", "rolls", "scores")

    def __init__(self, setup: "Setup", host: "GameHost") -> None:
        self.host = host
        self.emit = host.emit
        self.setup = setup
        self.clock = Clock()  # it stands still in the pause
        self.bug_follower: BugFollower | None = None  # for a game that uses the gates
        self.turns = Turns(setup)
        self.rolls = Rolls(self.clock, self.DIE, self._land, self.ready)
        keeps_score = SCORING in self.OPTIONS and setup["scoring"] == "on"
        self.scores = Scores(self.target() if keeps_score else 0, host.emit)

    # The rules that a game may replace.

    def target(self) -> int:
        """The score that wins."""
        raise NotImplementedError

    @staticmethod
    def fit(setup: "Setup") -> None:
        """Resets those of its options that don't suit the number of players."""

    @staticmethod
    def objection(setup: "Setup") -> str | None:
        """Why it can't be played with this set-up, if it can't."""
        return None

    def starters(self) -> list[int]:
        """The seats that may take the first turn."""
        seats: list[int] = self.setup["seats"]
        return seats

    def second_roller(self) -> int:
        """The seat that throws SECOND_DIE."""
        return 0

    def next_die(self) -> str:
        return self.DIE

    def why_not_roll(self, seat: int) -> str | None:
        if self.scores.winner():
            return "game-over"
        if seat != self.next_roller() if self.turns.seat else seat not in self.starters():
            return "not-your-turn"
        if self.rolls.tumble.running:
            return "tumbling"
        return "wait" if self.rolls.wait.running else None

    def would_tumble(self, seat: int) -> bool:
        """Whether that seat's ROLL would now set a die tumbling."""
        return not self.why_not_roll(seat)

    def throw(self, seat: int) -> None:
        self.turns.seat = self.turns.seat or seat
        self.rolls.tumble.start(self.host.settings["tumble_ms"] * MS)
        self.emit({"event": "tumble", "seat": seat, "die": self.next_die()})

    def landed(self, face: "Face") -> None:
        """Moves the turn on, after a face that doesn't roll again."""
        self.turns.pass_on()

    def why_not_score(self, seat: int) -> str | None:
        if self.scores.winner():
            return "game-over"
        return None if seat in self.scores.unscored and self.scores.target else "no-roll"

    def alarm(self) -> Alarm | None:
        """The next sound that must be on time, if there is any sign of one."""
        return None

    def is_possible(self) -> bool:
        """Whether its SAVED attributes, which have the right types, are ones that play could lead to."""
        return True

    # What happens to a game. It may add to each.

    def begin(self) -> None:
        self.announce()

    def resume(self) -> None:
        """The game goes on after a time in which the box saw nothing of the table."""
        self.void()
        self.announce()

    def void(self) -> None:
        """Takes back a die in the air, and ends any wait."""
        self.rolls.tumble.stop()
        self.rolls.wait.stop()

    def won(self) -> None:
        self.void()

    def reopen(self) -> None:
        """A win was taken back."""
        self.announce()

    def joined(self, seat: int) -> None:
        """A seat has joined in the pause."""

    def leaving(self, seat: int) -> None:
        """A seat is about to leave. This ends whatever it has under way, and nothing of anybody else's."""
        if self.turns.seat and seat in (self.turns.seat, self.next_roller()):
            self.rolls.tumble.stop()
        if seat == self.rolls.last_roller():
            self.rolls.wait.stop()

    def menu_tapped(self) -> None:
        pass

    # The course of play.

    def start(self) -> None:
        self.scores.give_head_start(self.setup["young"], self.host.settings["head_start"])
        starters = self.starters()
        # Where each seat has its own button, the players settle the start by who presses first.
        if self.HAS_TURNS and (len(starters) == 1 or not self.host.layout.owners):
            self.turns.give(starters[0])
        self.begin()

    def seat_in_turn(self) -> int:
        """Before the first roll has settled whose turn it is, the first seat that may start."""
        return self.turns.seat or (self.starters() or SEATS)[0]

    def next_roller(self) -> int:
        return self.turns.seat if self.next_die() == self.DIE else self.second_roller()

    def announce(self) -> None:
        if self.turns.seat and self.HAS_TURNS and not self.scores.winner():
            seat = self.next_roller()
            wait = self.why_not_roll(seat) is not None
            self.emit({"event": "turn", "seat": seat, "die": self.next_die(), "wait": wait})

    def roll(self, seat: int) -> None:
        if why := self.why_not_roll(seat):
            self.refuse(seat, why)
        else:
            self.throw(seat)

    def sides(self, die: str) -> "Sequence[Face]":
        sides: Sequence[Face] = self.host.settings.get(die + "_faces", self.DICE[die])
        return sides

    def draw(self, seat: int, die: str) -> "Face":
        face = self.host.dice.draw(die, self.sides(die))
        self.emit({"event": "roll", "seat": seat, "die": die, "face": face})
        return face

    def _land(self) -> None:
        seat, die = self.next_roller(), self.next_die()
        if die == self.DIE and seat not in self.scores.unscored:
            self.scores.unscored.append(seat)
        face = self.draw(seat, die)
        self.rolls.add(seat, die, face)
        if not self.HURRIED:
            self._wait_for_the_move(seat, die)
        if face not in self.host.settings.get(die + "_again", ()):
            self.landed(face)
        self.announce()

    def _wait_for_the_move(self, seat: int, die: str) -> None:
        manners = self.host.manners
        setting = manners.young_wait_setting if seat in self.setup["young"] else manners.wait_setting
        if setting and (die == self.DIE or manners.waits_for_second_die):
            self.rolls.wait.start(self.host.settings[setting] * MS)

    def ready(self) -> None:
        self.emit({"event": "ready"})

    def got_it(self, seat: int, held_for: int) -> None:
        """The seat claims a score, by a press whose first edge was `held_for` ago."""
        if why := self.why_not_score(seat):
            self.refuse(seat, why)
        else:
            self.scores.unscored.remove(seat)
            self.score(seat)

    def score(self, seat: int) -> None:
        self.scores.add(seat)
        if self.scores.winner():
            self.won()
            self.emit({"event": "win", "seat": seat})

    def refuse(self, seat: int, why: str) -> None:
        self.emit({"event": "refused", "seat": seat, "why": why})

    def describe(self, view: "View") -> None:
        rolls, scores = self.rolls, self.scores
        view.turn, view.winner, view.target = self.turns.seat, scores.winner(), scores.target
        view.second_die, view.waiting = self.SECOND_DIE, rolls.wait.running
        if view.turn:
            view.roller, view.next_die = self.next_roller(), self.next_die()
        for seat in SEATS:
            view.scores[seat - 1] = scores.total(seat)
            if not self.why_not_roll(seat):
                view.may_roll |= 1 << seat - 1
            if seat in scores.unscored:
                view.may_score |= 1 << seat - 1
        if rolls.tumble.running:
            view.die.show(view.roller, view.next_die, None, self.sides(view.next_die))
            rolls.show(view.before, 1)
        else:
            rolls.show(view.die, 1)
            rolls.show(view.before, 2)

        if view.winner:
            view.say("won", WIN, view.winner)
        elif view.die.tumbling:
            view.say("tumbling", GO, view.die.seat)
        elif view.waiting:
            view.say("wait_young" if view.die.seat in view.young else "wait_move", CALM, view.die.seat)
        elif view.turn:
            view.say("roll", GO, view.roller)
        else:
            view.say("first_starts" if self.HAS_TURNS else "anyone_rolls", GO)
