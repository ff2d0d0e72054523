"""Kakerlakak by the advanced rules: cockroach and chef roll at once, until the buzzer says "stop".

COMMAND --chef's ROLL--> COUNTDOWN --2 s--> RUNNING --last chef--> STOPPED --1.5 s of quiet--> COMMAND
"""

from dicebox import const
from dicebox.base.clock import MS, SECOND, Timer
from dicebox.base.kinds import Setting, Whole
from dicebox.base.sheets import read_sheets
from dicebox.games.kitchen import MENUS, KitchenGame
from dicebox.referee.game import SCORING, Alarm, Option
from dicebox.view import CALM, GO, STOP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from dicebox.base.kinds import Setup
    from dicebox.events import Face
    from dicebox.referee.game import GameHost
    from dicebox.view import View

COMMAND, COUNTDOWN, RUNNING, STOPPED = "command", "countdown", "running", "stopped"
_REFUSALS = {COUNTDOWN: "false-start", STOPPED: "too-late"}  # of every ROLL and GOT IT
BEATS = 2 * SECOND
QUIET = 1500 * MS
NEAR = 300 * MS  # a GOT IT this close to "stop", on either side, is a photo finish


class Race(KitchenGame):
    NAME = "kakerlakak-race"
    TITLE = "Kakerlakak race"
    OPTIONS = (Option("chefs", (5, 3)), MENUS, SCORING)
    SETTINGS = KitchenGame.SETTINGS + (
        Setting("race_tumble_ms", 900, Whole(100, 5000), "How long a die tumbles in the race."),
        Setting("race_chefs", 0, Whole(0, 9), "House rule: the chefs that stop the race; 0 for the option."),
    )
    HOUSE_RULES = {"chefs": "race_chefs"}
    HURRIED = True
    KEEPS_ROLLS = False
    PICTURES = KitchenGame.PICTURES | read_sheets(b"""
        kakerlakak-race  beat-1      beat-2      stop        chefs
        wc.c.c..         ........    ..yyyy..    ..rrrr..    www..www
        w.w.w.w.         ........    .y....y.    .rrrrrr.    www..www
        wc.c.c..         ...yy...    y..yy..y    rrrrrrrr    .#....#.
        w.w.w.w.         ..y..y..    y.y..y.y    rwwwwwwr    ........
        wc.c.c..         ..y..y..    y.y..y.y    rwwwwwwr    ..www...
        w.......         ...yy...    y..yy..y    rrrrrrrr    ..www...
        w.......         ........    .y....y.    .rrrrrr.    ...#....
        w.......         ........    ..yyyy..    ..rrrr..    ........
    """)
    STATE = KitchenGame.STATE + ("phase", "chefs", "chef_face", "caught", "stopped_at", "scored_at")

    def __init__(self, setup: "Setup", host: "GameHost") -> None:
        super().__init__(setup, host)
        self.phase = COMMAND
        self.chefs = 0
        self.chef_face: Face | None = None
        self.caught = 0  # the cockroach of the round that was stopped last
        self.stopped_at: int | None = None  # when that was, if the cockroach could still have scored
        self.scored_at: int | None = None  # the first edge of this round's last score
        self._countdown = Timer(self.clock, "countdown", self._go)
        self._chef_tumble = Timer(self.clock, "chef", self._chef_lands)
        self._quiet = Timer(self.clock, "quiet", self._quiet_is_over)

    def next_die(self) -> str:
        return self.DIE if self.phase == RUNNING else self.SECOND_DIE

    def announce(self) -> None:
        if self.phase in (COMMAND, STOPPED):
            super().announce()

    def alarm(self) -> Alarm | None:
        if not self._chef_tumble.running or self.chefs + 1 < self._chefs_to_stop():
            return None
        if self.host.dice.foresee("chef", self.host.settings["chef_faces"]) != "chef":
            return None
        return Alarm(self.host.clock.now + self._chef_tumble.left(), "stop", 0)

    # Rolling.

    def roll(self, seat: int) -> None:
        if self.phase == STOPPED:
            self._quiet.start(QUIET)
        super().roll(seat)

    def why_not_roll(self, seat: int) -> str | None:
        if self.phase == RUNNING and seat == self.second_roller():
            return "tumbling" if self._chef_tumble.running else None
        return _REFUSALS.get(self.phase) or super().why_not_roll(seat)

    def would_tumble(self, seat: int) -> bool:
        return self.phase == RUNNING and super().would_tumble(seat)

    def throw(self, seat: int) -> None:
        cockroach, span = self.turns.seat, self.host.settings["race_tumble_ms"] * MS
        if not cockroach:
            self.turns.give(seat)
            self.announce()
        elif self.phase == COMMAND:
            self._command()
        elif seat == cockroach:
            self.rolls.tumble.start(span)
            self.emit({"event": "tumble", "seat": seat, "die": self.DIE})
        else:
            self._chef_tumble.start(span * 2 if cockroach in self.setup["young"] else span)
            self.emit({"event": "tumble", "seat": seat, "die": self.SECOND_DIE})

    def landed(self, face: "Face") -> None:
        pass  # the cockroach rolls on

    # Scoring. A press is judged against "stop" by its first edge, even if its hold ends afterwards.

    def got_it(self, seat: int, held_for: int) -> None:
        pressed_at = self.clock.now - held_for
        stopped_at = self.stopped_at if seat == self.caught else None
        if stopped_at is not None and pressed_at < stopped_at:
            self._photo_finish(stopped_at - pressed_at, True)
            self.score(seat)
            return
        if not self.why_not_score(seat):
            self.scored_at = pressed_at
        super().got_it(seat, held_for)
        if stopped_at is not None:
            self._photo_finish(pressed_at - stopped_at, False)

    def why_not_score(self, seat: int) -> str | None:
        if seat == self.caught:
            return "too-late"
        return _REFUSALS.get(self.phase) or super().why_not_score(seat)

    def _photo_finish(self, margin: int, counted: bool) -> None:
        if margin <= NEAR:
            self.stopped_at = None
            self.emit(
                {"event": "photo-finish", "seat": self.caught, "counted": counted, "margin_us": margin * 100}
            )

    # The changes of phase.

    def _command(self) -> None:
        self.void()
        self.phase = COUNTDOWN
        self._countdown.start(BEATS)
        self.emit({"event": "countdown", "seat": self.second_roller()})

    def _go(self) -> None:
        self.phase = RUNNING
        self.emit({"event": "go", "cockroach": self.turns.seat, "chef": self.second_roller()})

    def _chef_lands(self) -> None:
        self.chef_face = self.draw(self.second_roller(), self.SECOND_DIE)
        if self.chef_face == "chef":
            self.chefs += 1
            if self.chefs >= self._chefs_to_stop():
                self._stop()
            else:
                self.emit({"event": "count", "chefs": self.chefs})

    def _chefs_to_stop(self) -> int:
        chefs: int = self.host.settings[self.HOUSE_RULES["chefs"]] or self.setup["chefs"]
        return chefs

    def _stop(self) -> None:
        self.emit({"event": "stop"})
        self.stopped_at = None if self.why_not_score(self.turns.seat) else self.clock.now
        self.phase, self.caught, self.scores.unscored = STOPPED, self.turns.seat, []
        self._quiet.start(QUIET)
        if self.rolls.tumble.running:
            self.rolls.tumble.stop()
            self.emit({"event": "void", "seat": self.caught, "die": self.DIE})
        if self.scored_at is not None:
            self._photo_finish(self.clock.now - self.scored_at, True)
        self.turns.pass_on()
        self.announce()

    def _quiet_is_over(self) -> None:
        self.phase = COMMAND
        self.ready()

    def void(self) -> None:
        """The round starts again."""
        super().void()
        for timer in (self._countdown, self._chef_tumble, self._quiet):
            timer.stop()
        self.phase = COMMAND
        self.chefs = self.caught = self.rolls.earlier_mover = 0
        self.chef_face = self.stopped_at = self.scored_at = None
        self.scores.unscored, self.rolls.last = [], []

    def leaving(self, seat: int) -> None:
        if seat in (self.turns.seat, self.second_roller()):
            self.void()

    def describe(self, view: "View") -> None:
        super().describe(view)
        view.before.show(0, "", None)
        view.count, view.count_goal = self.chefs, self._chefs_to_stop()
        if view.winner or not view.turn:
            return
        chef = self.second_roller()
        if self.phase == RUNNING:
            view.racing = True
            view.say("race_running", GO, view.turn)
            if self._chef_tumble.running:
                view.rival.show(chef, "chef", None, self.sides("chef"))
            else:
                view.rival.show(chef, "chef", self.chef_face)
        elif self.phase == STOPPED:
            view.sign = "stop"
            view.say("race_stopped", STOP, self.caught)
        else:
            view.sign, view.sign_seat = view.wanted[view.turn - 1] or "bug", view.turn
            view.say("race_command" if self.phase == COMMAND else "race_countdown", CALM, chef)
            if self.phase == COUNTDOWN:
                view.notice = "beat-1" if self._countdown.left() > BEATS // 2 else "beat-2"


GAME = Race
