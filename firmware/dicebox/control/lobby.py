"""The lobby and its options: where the next game is chosen, with no word to read."""

from dicebox import const
from dicebox.base.kinds import Choice, Whole
from dicebox.base.modes import OPTIONS
from dicebox.base.state import Stateful, copy
from dicebox.games import setup as setups
from dicebox.games.registry import REFEREES
from dicebox.pins import SEATS
from dicebox.settings import KINDS
from dicebox.view import CALM

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol, TypeVar

    from dicebox.base.kinds import Settings, Setup
    from dicebox.events import Event
    from dicebox.referee.manners import Manners
    from dicebox.view import View

    Value = TypeVar("Value")

    class LobbyHost(Protocol):
        """All that the lobby may use of the box."""

        settings: Settings
        manners: Manners

        def emit(self, event: Event) -> None: ...
        def shrug(self) -> None: ...
        def open_wiring_check(self) -> None: ...
        def change_settings(self, changes: Settings) -> None: ...


BEAM_CHECK, WIRING_CHECK = "beam-check", "wiring-check"
BOX_OPTIONS = ("beams", "volume", "brightness", BEAM_CHECK, "manners", WIRING_CHECK)


def _after(value: "Value", values: "Sequence[Value]") -> "Value":
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def _values_of(setting: str) -> "Sequence[object]":
    kind = KINDS[setting]
    if isinstance(kind, Whole):
        return list(range(kind.least, kind.most + 1))
    assert isinstance(kind, Choice)
    return kind.values


class Lobby(Stateful):
    STATE = ("setup", "option", "counted")

    def __init__(self, host: "LobbyHost") -> None:
        self._host = host
        self.setup = setups.default()
        self.option = BEAM_CHECK  # the one on show, while the options are open
        self.counted = False  # the players are those of the last game

    # Who plays, where each seat has its own button.

    def join(self, seat: int) -> None:
        if seat not in self.setup["seats"]:
            self._seat(seat, True, False)

    def join_young(self, seat: int) -> None:
        """A seat that is young already leaves."""
        stays = seat not in self.setup["young"]
        self._seat(seat, stays, stays)

    def step_seat(self, seat: int) -> None:
        """Steps the seat on: out, in, in as a young player, and out again."""
        (self.join_young if seat in self.setup["seats"] else self.join)(seat)

    # Who plays, on shared buttons.

    def add_seat(self, young: bool) -> None:
        """The box can't tell whose hand it is. So with careful manners, a press adds nobody to a rematch."""
        free = [seat for seat in SEATS if seat not in self.setup["seats"]]
        if self._players_stay():
            self._host.emit({"event": "refused", "seat": SEATS[0], "why": "players-stay"})
        elif free:
            self._seat(free[0], True, young)
        else:
            self._host.shrug()

    def _players_stay(self) -> bool:
        return bool(self._host.manners.careful and (self.counted or len(self.setup["seats"]) == len(SEATS)))

    def step_last_seat(self) -> None:
        if self.setup["seats"]:
            self.step_seat(self.setup["seats"][-1])
        else:
            self._host.shrug()

    def count_afresh(self) -> None:
        self.counted = False
        for seat in self.setup["seats"]:
            self._seat(seat, False, False)

    def _seat(self, seat: int, playing: bool, young: bool) -> None:
        if seat not in SEATS:
            self._host.shrug()
            return
        for group, member in (("seats", playing), ("young", young)):
            others = [other for other in self.setup[group] if other != seat]
            self.setup[group] = sorted(others + [seat]) if member else others
        self._host.emit({"event": "seat", "seat": seat, "playing": playing, "young": young})

    # Which game.

    def next_game(self) -> None:
        self.setup["game"] = _after(self.setup["game"], setups.GAMES)
        self._host.emit({"event": "choose", "game": self.setup["game"]})

    def chosen(self) -> "Setup | None":
        """The game to start, if there are players enough."""
        return setups.suited_to_players(self.setup) if setups.enough_seats(self.setup) else None

    def offer_rematch(self, played: "Setup") -> None:
        """Offers that game to the same players. The options stay as they were last chosen."""
        self.setup.update({name: copy(played[name]) for name in ("game", "seats", "young")})
        self.note_last_game(played)

    def note_last_game(self, played: "Setup") -> None:
        self.counted = played["seats"] == self.setup["seats"] and len(played["seats"]) >= setups.FEWEST_SEATS

    # Options.

    def first_option(self) -> None:
        self.option = self._options()[0]
        self._announce()

    def next_option(self) -> None:
        self.option = _after(self.option, self._options())
        self._announce()

    def next_value(self) -> None:
        option = self.option
        if option == WIRING_CHECK:
            self._host.open_wiring_check()
            return
        if option in setups.OPTIONS:
            self.setup[option] = _after(self.value(), setups.OPTIONS[option])
            if self.value() != self.setup[option]:  # it doesn't suit the number of players
                self.setup[option] = self.value()
                self._host.shrug()
        elif option != BEAM_CHECK:
            self._host.change_settings({option: _after(self.value(), _values_of(option))})
        self._announce()

    def value(self) -> int | str | None:
        """The option's value, as a game that started now would have it."""
        setup = self.chosen() or self.setup
        value: int | str | None = setup.get(self.option, self._host.settings.get(self.option))
        return value

    def _options(self) -> list[str]:
        settings, game = self._host.settings, REFEREES[self.setup["game"]]
        hidden = [option for option, setting in game.HOUSE_RULES.items() if settings[setting]]
        if self._host.manners.careful and not settings["beams"]:
            hidden.append(BEAM_CHECK)
        return [option for option in setups.GAME_OPTIONS[game.NAME] + BOX_OPTIONS if option not in hidden]

    def _announce(self) -> None:
        self._host.emit({"event": "option", "option": self.option, "value": self.value()})

    def describe(self, view: "View") -> None:
        view.can_start = setups.enough_seats(self.setup)
        view.players_stay = view.shared and self._players_stay()
        if view.place == OPTIONS:
            view.option, view.option_value = self.option, self.value()
            view.say("options", CALM)
        else:
            view.say("lobby_start" if view.can_start else "lobby_join", CALM)
