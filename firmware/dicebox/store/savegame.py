"""The saved game's format. Version 3 is compact JSON, which in play fits one page of flash:

    record:  [in play?, the lobby's set-up, the game's set-up, its play, its SAVED, its number, the tally]
    set-up:  [game, seats, young, {each option that is not at its default}]
    play:    [turn, step, history, unscored, the last rolls, young seats that left, points of head start]

With no game, the record ends after the lobby's set-up. That is null if it is the same as the game's.
Games, options, dice and faces go by name, and each list may be shorter than today's, so all of them can be
added to. Version 2 is the same with shorter lists. `savegame_1.py` reads version 1.
"""

import json

from dicebox import const
from dicebox.base.kinds import Choice, ListOf, Whole
from dicebox.games import setup as setups
from dicebox.pins import SEATS
from dicebox.serial.wire import compact

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, Protocol

    from dicebox.base.kinds import Setup
    from dicebox.control.lobby import Lobby
    from dicebox.referee.game import Game
    from dicebox.referee.tally import Tally

    Fields = list[Any]  # as JSON gave them, and not yet checked

    class Saveable(Protocol):
        """All that a saved game holds of the box."""

        lobby: Lobby
        game: Game | None
        game_number: int
        tally: Tally

        def game_in_play(self) -> Game | None: ...
        def referee(self, setup: Setup) -> Game: ...


VERSION = 3
_COUNT = Whole(0, 1 << 29)


def pack(box: "Saveable") -> bytes:
    game, lobby = box.game, box.lobby.setup
    record: list[object] = [box.game_in_play() is not None]
    record.append(None if game and game.setup == lobby else pack_setup(lobby))
    if game:
        turns, scores = game.turns, game.scores
        unscored, rolls = (scores.unscored, game.rolls.last) if game.KEEPS_ROLLS else ([], [])
        play = [turns.seat, turns.step, scores.history, unscored, rolls, turns.young_away, scores.given]
        own = [getattr(game, name) for name in game.SAVED]
        record += [pack_setup(game.setup), play, own, box.game_number, box.tally.wins]
    return compact(record).encode()


def pack_setup(setup: "Setup") -> list[object]:
    chosen = {name: setup[name] for name, values in setups.OPTIONS.items() if setup[name] != values[0]}
    return [setup["game"], setup["seats"], setup["young"], chosen]


def unpack(box: "Saveable", data: bytes) -> bool:
    """Gives the box its lobby and game, and says if that was in play. Or raises ValueError and gives none."""
    try:
        if data.startswith(b"["):
            record = json.loads(data.decode())
        else:
            from dicebox.store.savegame_1 import upgrade  # only now, to spare the Pico's memory

            record = upgrade(data)
        in_play, lobby = record[:2]
        game = _unpack_game(box, *record[2:5]) if record[2:] else None
        setup = _unpack_setup(lobby or record[2])
        number, wins = record[5:7] or (0, box.tally.wins)
    except (LookupError, TypeError, RuntimeError, StopIteration):
        raise ValueError("not a saved game")
    if not (_COUNT.accepts(number) and ListOf(_COUNT, len(SEATS), len(SEATS)).accepts(wins)):
        raise ValueError("not a saved game")
    box.lobby.setup, box.game, box.game_number, box.tally.wins = setup, game, number, wins
    if game:
        box.lobby.note_last_game(game.setup)
    return bool(game and in_play)


def _unpack_setup(fields: "Fields") -> "Setup":
    game, seats, young, options = fields
    return setups.complete(options | {"game": game, "seats": seats, "young": young})


def _unpack_game(box: "Saveable", setup: "Fields", play: "Fields", own: "Fields") -> "Game":
    game = box.referee(_unpack_setup(setup))
    turns, scores = game.turns, game.scores
    turns.seat, turns.step, scores.history, scores.unscored, game.rolls.last = play[:5]
    turns.young_away, scores.given = (play[5:] + [[], 0][len(play) - 5 :])[:2]
    for name, value in zip(game.SAVED, own):
        if type(value) is not type(getattr(game, name)):
            raise ValueError("not a saved game")
        setattr(game, name, value)
    if not (setups.enough_seats(game.setup) and _is_possible(game) and game.is_possible()):
        raise ValueError("not a saved game")
    return game


def _is_possible(game: "Game") -> bool:
    """Whether play could have led to this."""
    turns, scores, any_seat = game.turns, game.scores, Choice(*SEATS)
    playing = game.setup["seats"] if game.HAS_TURNS else SEATS
    return (
        Choice(0, *playing).accepts(turns.seat)
        and Whole(0, game.STEPS - 1).accepts(turns.step)
        and ListOf(any_seat, 0, len(SEATS), True).accepts(turns.young_away)
        and ListOf(any_seat, 0, 255 if scores.target else 0).accepts(scores.history)
        and Whole(0, len(scores.history)).accepts(scores.given)
        and ListOf(Choice(*playing), 0, len(SEATS), True).accepts(scores.unscored)
        and type(game.rolls.last) is list
        and all(
            any_seat.accepts(seat) and die in game.DICE and Choice(*game.DICE[die]).accepts(face)
            for seat, die, face in game.rolls.last
        )
    )
