"""Kakerlaloop in play: the beetles' moves, the bug's visits, and the chores that the bug needs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from math import cos, dist, pi, sin
from random import Random

from dicebox_sim.board import VirtualBoard
from dicebox_sim.table import players as paces
from dicebox_sim.table.agenda import Wish
from dicebox_sim.table.kakerlaloop import drawing
from dicebox_sim.table.kakerlaloop.beetles import Beetle, Beetles, Move, Place
from dicebox_sim.table.kakerlaloop.bots import strong_move, weak_move
from dicebox_sim.table.kakerlaloop.hexbug import Hexbug
from dicebox_sim.table.kakerlaloop.physics import YardPhysics
from dicebox_sim.table.kakerlaloop.yard import BEETLE_RADIUS, Point, Space, Yard
from dicebox_sim.table.players import Pace, Player
from dicebox_sim.table.table import Json, Offer, Roll, Table

_GATE_SETTLES = Pace(0.05, 0.05)  # the box's 25 ms for a beam to count as clear, and a step of the physics
_UNTOUCHED = 0.5  # mm


class KakerlaloopTable(Table):
    def __init__(
        self, box: VirtualBoard, setup: Json, players: Mapping[int, Player], random: Random, yard: Yard
    ) -> None:
        super().__init__(box, setup, players, random)
        self.yard = yard
        self.beetles = Beetles(yard, setup["seats"], setup["colours"])
        self._physics = YardPhysics(yard)
        self.bug = Hexbug(yard, self._physics, Random(random.random()), box.now)
        self._box_is_wrong = False
        self._bug_is_scheduled = False
        self._stood: dict[Beetle, Point] = {}  # the beetles in the bug's way, as they were when it came up

        people = [seat for seat in players if self._is_person(seat)]
        self._starter = people[0] if people else random.choice(list(players))
        self._chore = paces.PATIENCE if people else paces.CHORE

    @property
    def needed(self) -> int:
        return int(self.setup["goal"] * self.setup["colours"])

    def progress(self, seat: int) -> int:
        return self.beetles.home(seat)

    def _take_back(self, seat: int) -> None:
        self.beetles.take_back(seat)

    def _first_die(self) -> str:
        return "beetle"

    def _is_interrupted(self) -> bool:
        return self.bug.is_up or self.heard.frozen

    # The beetles.

    def _make(self, roll: Roll, move: Move) -> None:
        self.beetles.make(move)
        self._owed.remove(roll)
        self._tell("moved", seat=roll.seat, beetle=move.beetle.number, path=self._points(move))

    def _choose(self, roll: Roll) -> None:
        moves = self.beetles.moves(roll.seat, roll.face)
        strong = self.players[roll.seat] is Player.STRONG
        self._make(
            roll, strong_move(self.beetles, moves, self.needed) if strong else weak_move(moves, self._random)
        )

    def _standing(self) -> dict[Beetle, Point]:
        """Where each beetle stands when the bug isn't pushing. Those that share a space stand in a ring."""
        sharing: defaultdict[Place, list[Beetle]] = defaultdict(list)
        for beetle in self.beetles.all:
            sharing[beetle.place].append(beetle)
        points = {}
        for place, group in sharing.items():
            ring = BEETLE_RADIUS / sin(pi / len(group)) if isinstance(place, Space) and len(group) > 1 else 0
            for index, beetle in enumerate(group):
                (x, y), angle = self._point(beetle, place), 2 * pi * index / len(group)
                points[beetle] = x + ring * cos(angle), y + ring * sin(angle)
        return points

    def _point(self, beetle: Beetle, place: Place) -> Point:
        if isinstance(place, Space):
            return place.centre
        x, y = self.yard.start if place == "start" else self.yard.goal
        return x + (beetle.number - (len(self.beetles.all) - 1) / 2) * drawing.LEDGE_SLOT, y

    def _points(self, move: Move) -> list[list[float]]:
        return [list(self._point(move.beetle, place)) for place in move.path]

    # The bug.

    def _settle(self) -> None:
        super()._settle()
        # It is switched off whenever the game isn't running, and goes on from where it was.
        if not self._bug_is_scheduled and self.bug.due is not None and self.status == "playing":
            self._bug_is_scheduled = True
            self._agenda.add(self.bug.due, self._run_bug)

    def _run_bug(self) -> None:
        self._bug_is_scheduled = False
        if self.status != "playing":
            return
        bug = self.bug
        was_up, looked = bug.is_up, (bug.remedy, bug.is_clear_of_gates)
        for edge in bug.step(self._box.now):
            self._agenda.add(edge.time, partial(self._set, edge.beam, edge.blocked))
        if bug.is_up != was_up:
            (self._bug_came_up if bug.is_up else self._touch_check)()
        if bug.is_up != was_up or looked != (bug.remedy, bug.is_clear_of_gates):
            self._agenda.is_stale = True

    def _bug_came_up(self) -> None:
        self._stood = {beetle: point for beetle, point in self._standing().items() if beetle.is_exposed}
        self._physics.put_beetles(self._stood)

    def _touch_check(self) -> None:
        positions = self._physics.beetle_positions()
        pushed = {b: point for b, point in positions.items() if dist(point, self._stood[b]) > _UNTOUCHED}
        before = {beetle: beetle.place for beetle in pushed}
        self.beetles.touch_check(pushed)
        self._physics.put_beetles({})
        for beetle, place in before.items():
            if beetle.place != place:
                what = "sent-back" if beetle.place == "start" else "shifted"
                self._tell(what, seat=beetle.seat, beetle=beetle.number)

    def _mend(self) -> None:
        self._tell("mended", remedy=self.bug.remedy)
        self.bug.mend(self._box.now)

    def _notice_wrong_box(self) -> None:
        self._box_is_wrong = True
        self.wrong_freezes += 1

    def _game_wishes(self) -> Iterator[Wish]:
        roll = self._roll_to_move()
        if roll and not self._is_person(roll.seat):
            pace = Pace(
                *(think + step * roll.face for think, step in zip(paces.THINK, paces.STEP, strict=True))
            )
            yield Wish(roll, pace, partial(self._choose, roll))
        if self.bug.remedy:
            yield Wish(self.bug.remedy, self._chore, self._mend)

        if self.heard.frozen == self.bug.is_up or not self.bug.is_clear_of_gates:
            self._box_is_wrong = False
        elif self._box_is_wrong:
            yield from self._wish_to_press("menu", paces.TAKE_TURN)
        else:
            yield Wish("notice", _GATE_SETTLES, self._notice_wrong_box)

    def _game_offers(self) -> Iterator[Offer]:
        if self.bug.remedy:
            yield Offer({"id": self.bug.remedy, "do": self.bug.remedy}, self._mend)
        roll = self._roll_to_move()
        if roll is None or not self._is_person(roll.seat):
            return
        for move in self.beetles.moves(roll.seat, roll.face):
            action = {
                "id": f"move-{move.beetle.number}-{move.track}",
                "do": "move",
                "seat": roll.seat,
                "beetle": move.beetle.number,
                "track": move.track,
                "to": drawing.place(move.path[-1]),
                "path": self._points(move),
            }
            yield Offer(action, partial(self._make, roll, move))

    def _layout(self) -> Json:
        return drawing.layout(self.yard)

    def _view(self) -> Json:
        points = self._standing() | self._physics.beetle_positions()
        return {
            "frozen": self._is_interrupted(),
            "beetles": [drawing.beetle(beetle, points[beetle]) for beetle in self.beetles.all],
            "bug": drawing.bug(self.bug, self._box.now),
        }
