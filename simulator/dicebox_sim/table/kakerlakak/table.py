"""Kakerlakak in play, basic or race: the menus, and who moves the cockroach when."""

from collections.abc import Iterator, Mapping
from functools import partial
from random import Random

from dicebox.settings import DELICACIES
from dicebox_sim.board import VirtualBoard
from dicebox_sim.table import players as paces
from dicebox_sim.table.agenda import Wish
from dicebox_sim.table.heard import Event
from dicebox_sim.table.kakerlakak.bots import Part, strong_plan, weak_plan
from dicebox_sim.table.kakerlakak.cockroach import Cockroach, Move
from dicebox_sim.table.kakerlakak.kitchen import HOLE, SIDE, Kitchen
from dicebox_sim.table.players import Player
from dicebox_sim.table.table import Json, Offer, Roll, Table


class KakerlakakTable(Table):
    def __init__(
        self, box: VirtualBoard, setup: Json, players: Mapping[int, Player], random: Random, kitchen: Kitchen
    ) -> None:
        super().__init__(box, setup, players, random)
        self.kitchen = kitchen
        self.cockroach = Cockroach(kitchen)
        self.menus: dict[int, list[str]] = {}
        self._markers = dict.fromkeys(players, 0)
        self._begun: tuple[Roll, Move] | None = None
        self._plan: list[Part] | None = None  # what a bot has still to do of the move that is begun
        if setup["menus"] == "cards":
            self._draw_menus(box.box.settings["menu_cards"])

    def _draw_menus(self, cards: list[list[str]]) -> None:
        green, *others = cards
        self._random.shuffle(others)
        seats = self._random.sample(list(self.players), len(self.players))
        self.menus = {seat: [*card, HOLE] for seat, card in zip(seats, [green, *others], strict=False)}
        self._starter = seats[0]

    @property
    def needed(self) -> int:
        return len(DELICACIES) + 1

    def progress(self, seat: int) -> int:
        return self._markers[seat]

    def _take_back(self, seat: int) -> None:
        self._markers[seat] -= 1
        if self._begun and self._begun[0].seat == seat:
            self._begun[1].target = self._targets(seat)[0]
            self._plan = None

    def _first_die(self) -> str:
        return "cutlery"

    def _targets(self, seat: int) -> list[int]:
        return [self.kitchen.places[place] for place in self.menus[seat][self._markers[seat] :]]

    def _hear(self, event: Event) -> None:
        was_racing = self.heard.racing
        super()._hear(event)
        if event["event"] == "deal" and self.heard.starts == 1:
            self.menus[event["seat"]] = [*event["menu"], HOLE]
        if was_racing and not self.heard.racing:
            self._end_round()

    def _end_round(self) -> None:
        """The move stops where it is, and a place that wasn't called in time doesn't count."""
        self._owed.clear()
        for seat in self.players:
            while self._box_keeps_score and self.progress(seat) > self.heard.scores[seat]:
                self._take_back(seat)
                self._tell("too-late", seat=seat)

    # The move.

    def _move_of(self, roll: Roll) -> Move:
        if self._begun is None or self._begun[0] is not roll:
            self._begun, self._plan = (roll, Move.rolled(roll.face, self._targets(roll.seat)[0])), None
        return self._begun[1]

    def _do(self, roll: Roll, *parts: Part) -> None:
        move = self._move_of(roll)
        start = self.cockroach.square
        for part in parts:
            (self.cockroach.step if part.do == "step" else self.cockroach.turn)(move, part.what)
        if steps := [part.what for part in parts if part.do == "step"]:
            self._tell("walked", seat=roll.seat, path=[start, *steps])
        if move.spent:
            self._finish(roll)

    def _finish(self, roll: Roll) -> None:
        if self.cockroach.square == self._move_of(roll).target:
            self._tell("reached", seat=roll.seat, place=self.menus[roll.seat][self._markers[roll.seat]])
            self._markers[roll.seat] += 1
        self._owed.remove(roll)
        self._begun = None

    def _game_wishes(self) -> Iterator[Wish]:
        roll = self._roll_to_move()
        if roll is None:
            return
        if self.cockroach.square == self._move_of(roll).target:  # left there by the player before
            yield Wish((roll, "there"), paces.REACT, partial(self._finish, roll))
        elif self._is_person(roll.seat):
            return
        elif self._plan is None:
            pace = paces.THINK_FAST if self.heard.racing else paces.THINK
            yield Wish((roll, "think"), pace, partial(self._think, roll))
        else:
            pace = paces.STEP if self._plan[0].do == "step" else paces.TURN_PIECE
            yield Wish((roll, "move"), pace, partial(self._follow_plan, roll, self._plan))

    def _think(self, roll: Roll) -> None:
        move = self._move_of(roll)
        if self.players[roll.seat] is Player.STRONG:
            self._plan = strong_plan(self.cockroach, move, next(iter(self._targets(roll.seat)[1:]), None))
        else:
            self._plan = weak_plan(self.cockroach, move, self._random)
        if not self._plan:
            self._finish(roll)

    def _follow_plan(self, roll: Roll, plan: list[Part]) -> None:
        self._do(roll, plan.pop(0))
        if not plan and roll in self._owed:
            self._finish(roll)

    def _game_offers(self) -> Iterator[Offer]:
        roll = self._roll_to_move()
        if roll is None or not self._is_person(roll.seat):
            return
        move, seat = self._move_of(roll), roll.seat
        if self.cockroach.square == move.target:
            return
        for square, route in self.cockroach.routes(move).items():
            if route:
                action = {"id": f"walk-{square}", "do": "walk", "seat": seat, "square": square, "path": route}
                yield Offer(action, partial(self._do, roll, *(Part("step", step) for step in route)))
        for piece in self.cockroach.turnable(move):
            action = {"id": f"turn-{piece}", "do": "turn", "seat": seat, "piece": piece}
            yield Offer(action, partial(self._do, roll, Part("turn", piece)))
        yield Offer({"id": "done", "do": "done", "seat": seat}, partial(self._finish, roll))

    # What is shown.

    def _layout(self) -> Json:
        return {
            "side": SIDE,
            "places": dict(self.kitchen.places),
            "shelves": sorted(self.kitchen.shelves),
            "pieces": [
                {"kind": piece.kind, "x": piece.corner_of % SIDE + 1, "y": piece.corner_of // SIDE + 1}
                for piece in self.kitchen.pieces
            ],
            "menus": [{"seat": seat, "menu": self.menus[seat]} for seat in self.players],
        }

    def _view(self) -> Json:
        move = self._move_of(self._owed[0]) if self._owed else None
        return {
            "cockroach": self.cockroach.square,
            "north_south": [
                bool(self.cockroach.lie >> piece & 1) for piece in range(len(self.kitchen.pieces))
            ],
            "left": move and {"steps": move.steps, "may_turn": move.may_turn, "target": move.target},
            "racing": self.heard.racing,
        }
