"""Turns each press into a gesture, works out which seat it is for, and finds its action in the button map."""

from dicebox import const, pins
from dicebox.base.clock import MS
from dicebox.base.modes import CHECK, GAME, OPTIONS, PAUSE
from dicebox.base.state import Stateful
from dicebox.control.actions import ACTIONS, CORRECTIONS
from dicebox.control.button_map import GESTURES, GOT_IT, GOT_IT_HELD, MANNERS_OPTION, MAPS, MENU_TAP
from dicebox.control.press import DOWN, HELD, HELD_LONG, HOLDING, JAMMED, MENU_HOLD, UP, Press
from dicebox.input.buttons import PRESSED, RELEASED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from dicebox.control.actions import Controlled
    from dicebox.referee.game import Game
    from dicebox.view import View

_ROLLS = ("roll", "roll_chef")  # the actions that throw a die


class Controls(Stateful):
    STATE = ("presses", "waiting")

    def __init__(self, host: "Controlled") -> None:
        self._host = host
        self.presses = tuple(Press(line, host.clock, self._reached) for line in range(pins.FIRST_BEAM))
        # By line: a gesture that acts when its button is let go, unless it becomes a longer one first.
        self.waiting = [""] * len(self.presses)

    def row(self) -> dict[str, str]:
        """The row of the button map that applies."""
        host, place = self._host, self._host.place()
        if place == OPTIONS and host.lobby.option == "manners":
            place = MANNERS_OPTION
        return MAPS[host.settings["buttons"]][host.settings["manners"]][place]

    def button(self, line: int, change: str) -> None:
        press = self.presses[line]
        if change == RELEASED:
            self._released(press)
        elif line not in self._host.layout.buttons:
            pass
        elif change == PRESSED:
            self._pressed(press, self._host.layout.buttons[line])
            self._reached(press)
        else:
            press.found_down()

    def act(self, action: str, seat: int) -> None:
        """Does an action with no gesture. Seat 0 stands for the seat that a shared button would act for."""
        host = self._host
        allowed = action in self.row().values() or (action in CORRECTIONS and host.game_in_play())
        if not allowed or host.pattern or (seat and seat not in pins.SEATS):
            host.shrug()
            return
        button = "chef" if action == "roll_chef" else "got-it" if action == "score" else "roll"
        ACTIONS[action](host, seat or self._shared_seat(button), 0)

    def mode_changed(self) -> None:
        """A press acts only in the mode in which it began."""
        for press in self.presses:
            press.spent = True
            self._end_ring(press, True)

    def rolling_lines(self, game: "Game") -> int:
        """A bit for each line whose press would now set a die tumbling."""
        buttons, lines = self._host.layout.buttons, 0
        for line in range(pins.FIRST_GOT_IT):
            stage = self.presses[line].stage
            if line in buttons and stage < DOWN:
                seat = self._seat_of(line)
                if seat and game.would_tumble(seat) and not self._why_hold_back(game, stage == UP):
                    lines |= 1 << line
        return lines

    def describe(self, view: "View") -> None:
        view.buttons = self.row()
        if view.shared:
            view.scorer = self._shared_seat("got-it")
        if view.buttons.get(GOT_IT_HELD) == "score":
            view.hold_ms = self._hold_of("got-it") // MS

    # From a press to a gesture.

    def _pressed(self, press: Press, button: str) -> None:
        host = self._host
        press.begin(self._hold_of(button))
        press.seat, press.beside = self._seat_of(press.line), self._beside(press).time_down()
        press.spent = host.wake() or host.pattern is not None
        if host.mode == CHECK and not press.spent:
            host.wiring_check.note(press.line)

    def _reached(self, press: Press) -> None:
        """The press has reached a stage."""
        host, line, stage = self._host, press.line, press.stage
        button = host.layout.buttons.get(line)
        if stage != HOLDING:
            self.waiting[line] = ""
            self._end_ring(press, False)
        if button and stage == JAMMED:
            self._jammed(line)
        elif button and not (press.spent or host.pattern):
            row, length = self.row(), 2 if stage == HELD_LONG else 1 if stage == HELD else 0
            gesture, longer = GESTURES[button][length], GESTURES[button][length + 1]
            if longer in row:
                self.waiting[line] = gesture
                self._show_hold(press, row[longer])
            elif gesture == MENU_TAP:
                self.waiting[line] = gesture
            elif stage != HOLDING:
                self._act(press, gesture)

    def _released(self, press: Press) -> None:
        host, gesture = self._host, self.waiting[press.line]
        self.waiting[press.line] = ""
        self._end_ring(press, True)
        press.end(host.manners.rest if press.line < pins.FIRST_GOT_IT else 0)
        if gesture and not (press.spent or host.pattern):
            self._act(press, gesture)

    def _hold_of(self, button: str) -> int:
        host = self._host
        if button == "menu":
            return MENU_HOLD
        hold: int = host.manners.hurried_hold if button == "got-it" and self._hurried() else host.manners.hold
        return hold

    def _show_hold(self, press: Press, action: str) -> None:
        """A score's ring begins at the first edge, if the seat can score. Any other begins after a tap."""
        host, game = self._host, self._host.game
        if press.shown or press.line == pins.MENU or not host.manners.careful:
            return
        begins = not game.why_not_score(press.seat) if game and action == "score" else press.stage != DOWN
        if begins:
            press.shown, name = True, pins.INPUTS[press.line]
            left = press.time_to_next_stage() // MS
            host.emit({"event": "hold", "input": name, "seat": press.seat or None, "ms": left})

    def _end_ring(self, press: Press, early: bool) -> None:
        if press.shown and early:
            self._host.emit({"event": "let-go", "input": pins.INPUTS[press.line]})
        press.shown = False

    def _jammed(self, line: int) -> None:
        # A jammed MENU has held the box into the pause or the options, and can't be used to leave them.
        host = self._host
        if line == pins.MENU and host.mode == PAUSE:
            host.go_on()
        elif line == pins.MENU and host.mode in (OPTIONS, CHECK):
            host.to_lobby()
        host.fault("jammed", pins.INPUTS[line])

    # Whose press it is.

    def _seat_of(self, line: int) -> int:
        """The seat that the button acts for. That is settled as it goes down, whatever comes after."""
        layout = self._host.layout
        seat: int = layout.owners.get(line, 0) if layout.owners else self._shared_seat(layout.buttons[line])
        return seat

    def _shared_seat(self, button: str) -> int:
        host, game = self._host, self._host.game_in_play()
        if host.mode == PAUSE:
            return host.selected
        if not game or button in ("menu", "undo"):
            return 0
        if button == "chef":
            return game.second_roller()
        mover = game.rolls.mover(host.manners.mover_lag) if button == "got-it" else 0
        return mover or game.seat_in_turn()

    # From a gesture to its action, unless a child's hand has made it by accident.

    def _act(self, press: Press, gesture: str) -> None:
        host, game, seat = self._host, self._host.game, press.seat
        action = self.row().get(gesture)
        why = None
        if game and gesture == GOT_IT and host.mode == GAME and self._stands_in(game, seat):
            return
        if game and action in _ROLLS and seat:
            why = self._why_hold_back(game, press.rested)
            if why and game.why_not_roll(seat):
                why = None  # the game gives its own reason
        elif action and press.stage == HELD and self._is_leaning(press):
            why = "leaning"
        if why:
            host.emit({"event": "refused", "seat": seat or pins.SEATS[0], "why": why})
        elif action:
            ACTIONS[action](host, seat, press.age())

    def _why_hold_back(self, game: "Game", rested: bool) -> str | None:
        """Why a roll that the game allows is refused all the same."""
        if game.HURRIED:
            return None
        if not self._host.layout.owners and self.presses[pins.FIRST_GOT_IT].shown:
            return "holding"
        return None if rested else "hammering"

    def _is_leaning(self, press: Press) -> bool:
        """Whether the ROLL beside a held button was down for half of the hold, as under a leaning palm."""
        beside = self._beside(press)
        if beside is press or beside.stage == JAMMED or self._hurried() or not self._host.manners.careful:
            return False
        return 2 * (beside.time_down() - press.beside) >= press.hold

    def _beside(self, press: Press) -> Press:
        """The ROLL beside a large button. A small button has none, and gives itself."""
        if press.line >= pins.MENU:
            return press
        seat: int = self._host.layout.owners.get(press.line, 1)
        return self.presses[pins.FIRST_ROLL + seat - 1]

    def _hurried(self) -> bool:
        game = self._host.game
        return game is not None and game.HURRIED and self._host.mode == GAME

    def _stands_in(self, game: "Game", seat: int) -> bool:
        """A tap on GOT IT rolls in place of a jammed button, whenever that button could. True if it did."""
        layout = self._host.layout
        for line in range(pins.FIRST_GOT_IT):
            if line in layout.buttons and self.presses[line].stage == JAMMED:
                roller = self._seat_of(line)
                if roller and layout.owners.get(line, seat) == seat and not game.why_not_roll(roller):
                    game.roll(roller)
                    return True
        return False
