"""Runs the firmware for a phone that lies among the pieces, as a box with shared buttons and no gates."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from dicebox import pins
from dicebox.base.modes import GAME, PAUSE, WON
from dicebox.games import setup as setups
from dicebox.games.registry import REFEREES
from dicebox.view import FULL_HOLD, View
from dicebox_host.page.fingers import Fingers
from dicebox_host.page.frame import Frame
from dicebox_host.page.house_rules import house_rules_of
from dicebox_host.page.messages import Message, Parts, Refusal
from dicebox_host.page.people import people_of, seat_words
from dicebox_host.page.phone import options
from dicebox_host.page.phone.scene import scene
from dicebox_host.page.sound import Sound, whole_tune
from dicebox_host.text import ENGLISH, Words
from dicebox_sim.board import VirtualBoard

if TYPE_CHECKING:
    from dicebox.base.kinds import Settings

VERSION = 1  # the fields of Kept
# A screen that dimmed would spend a child's next press on waking up.
BUILD = {"buttons": "shared", "manners": "family", "beams": 0, "dim_after_s": 24 * 60 * 60}
_PLAYING = (GAME, PAUSE, WON)
_BUTTONS = ("roll", "chef", "got-it")


@dataclass
class Kept:
    """What outlasts a killed tab, beside the firmware's own files."""

    options: dict[str, object] = field(default_factory=dict)  # for the next game
    players: dict[str, str] = field(default_factory=dict)  # of the last game: by seat, the name or ""
    # By seat: the wins in the box's tally that others made, before these people sat down.
    others_wins: list[int] = field(default_factory=lambda: [0] * len(pins.SEATS))
    unfinished: str = ""  # the game that was left for the chooser before anybody had won


class PhoneSession:
    """`obey` lists the messages that a page may send."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._people, self._rules = people_of(frame), house_rules_of(frame)
        try:
            self._kept = Kept(**frame.load("phone", VERSION))
        except TypeError:  # nothing is stored
            self._kept = Kept()
        self._fingers = Fingers(lambda button, down: self.board.set(pins.SHARED[button], down))
        self._language = ENGLISH
        self._sound = Sound()
        self.board = VirtualBoard(seed=frame.seed, storage=frame.storage("phone"))
        self._configure(BUILD | self._rules.settings())
        self.board.listeners.append(self._sound.hear)
        frame.record(self.board, self._names_for_history)

    def pass_time(self, ticks: int) -> None:
        self.board.advance(self.board.now + ticks)
        self._save_game()
        if self.board.box.place() not in _PLAYING:
            self._people.follow_names()

    def parts(self, language: str) -> Parts:
        self._language = language
        view = self.board.box.view()
        words = self._words(view)
        screen = self._game(view, words) if view.place in _PLAYING else self._chooser(view, words)
        return self._sound.parts(self.board.program.show, view, words) | screen

    def _game(self, view: View, words: Words) -> Parts:
        wins = [max(0, now - others) for now, others in zip(view.wins, self._kept.others_wins, strict=True)]
        seats = [int(seat) for seat in self._kept.players]
        return {
            "scene": scene(view, words, seats, wins),
            "hold": round(view.hold / FULL_HOLD, 2),
            "triggers": self._triggers(view),
        }

    def _triggers(self, view: View) -> Parts:
        """By button or action, the tune that a touch would start now.

        The page starts it without waiting for an answer, as the Pico's interrupt handler does.
        """
        show, names = self.board.program.show, {}
        if show and show.sound.gives_way("tumble", view.now):
            rolling = self.board.box.roll_pins()
            names = {key: "tumble" for key in _BUTTONS if rolling >> pins.INPUTS.index(pins.SHARED[key]) & 1}
        if view.place == GAME and view.has_bug and not self.board.box.bug_is_up():
            names["flip_bug"] = "freeze"
        volume = view.settings["volume"]
        return {touch: whole_tune(name, volume) for touch, name in names.items() if volume}

    def _chooser(self, view: View, words: Words) -> Parts:
        unfinished = self._kept.unfinished if view.can_resume else ""
        return {
            "scene": None,
            "triggers": {},
            "games": [{"game": game, "title": words.term("game", game)} for game in setups.GAMES],
            "unfinished": unfinished and words.term("game", unfinished),
            "lost": bool(self.board.program.problems) and not view.can_resume,
            "people": self._people.part(words),
            "options": options.form(self._kept.options, words),
            "form": self._rules.part(words),
        }

    def obey(self, visitor: object, message: Message) -> None:
        match message:
            case {"do": "press", "button": str(button), "down": bool(down)} if button in _BUTTONS:
                self._fingers.press(visitor, button, down)
            case {"do": "act", "action": str(action), "seat": int(seat)} if seat in (0, *pins.SEATS):
                self._act(action, seat)
            case {"do": "start", "game": str(game)} if game in setups.GAMES:
                self._start(game)
            case {"do": "option", "key": str(name), "value": value} if options.is_offered(name, value):
                self._kept.options[name] = value
            case _ if self._rules.obey(message):
                self._configure(self._rules.settings())
            case _ if not self._people.obey(message):
                raise Refusal("The page can't do that. Reload it.")
        self._frame.save("phone", VERSION, asdict(self._kept))
        self._save_game()

    def leave(self, visitor: object) -> None:
        self._fingers.lift(visitor)

    def _act(self, action: str, seat: int) -> None:
        view = self.board.box.view()
        if action == "to_lobby" and view.place in _PLAYING:
            self._kept.unfinished = view.game if view.seats and not view.winner else ""
        self.board.box.act(action, seat)

    def _start(self, game: str) -> None:
        people, box = self._people, self.board.box
        seats = people.seats() if REFEREES[game].HAS_TURNS else []
        chosen = {
            name: value for name, value in self._kept.options.items() if name in setups.GAME_OPTIONS[game]
        }
        try:
            young = [seat for seat in people.young() if seat in seats]
            setup = setups.make(chosen | {"game": game, "seats": seats, "young": young})
        except setups.SetupError as error:
            why = "too-few" if len(seats) < setups.FEWEST_SEATS else "options"
            raise Refusal(f"That game can't be played: {error}.", f"phone.refusal.{why}") from None

        players = {str(seat): people.names().get(seat, "") for seat in seats}
        same_people = (players, people.colours()) == (self._kept.players, box.settings["seat_colours"])
        self._configure(self._rules.settings() | {"seat_colours": people.colours()})
        self._kept.players, self._kept.unfinished = players, ""
        box.start(setup)
        if not same_people:  # the box knows only seats, and would give them the wins of those who sat there
            self._kept.others_wins = list(box.view().wins)

    def _configure(self, settings: "Settings") -> None:
        box = self.board.box
        if changes := {key: value for key, value in settings.items() if box.settings[key] != value}:
            box.configure(changes)

    def _save_game(self) -> None:
        """A real box waits a second to spare its flash. A tab needn't, and may be killed at any moment."""
        if self.board.program.saves.due is not None:
            self.board.save_now()

    def _words(self, view: View) -> Words:
        names = {int(seat): name for seat, name in self._kept.players.items() if name}
        return seat_words(self._language, names, view.settings["seat_colours"])

    def _names_for_history(self) -> dict[int, str]:
        words = self._words(self.board.box.view())
        return {int(seat): words.seat(int(seat)) for seat in self._kept.players}
