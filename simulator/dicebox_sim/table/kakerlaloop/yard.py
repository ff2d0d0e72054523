"""The backyard: its walls, loops and tracks, in millimetres from the top left corner."""

from dataclasses import dataclass
from functools import cached_property
from math import dist

Point = tuple[float, float]

BEETLE_RADIUS = 9.0
LEDGE_DEPTH = 32.0  # of the start and the goal, which lie beyond the walls

# A loop is a funnel that narrows into a tube. Depths count from the wall. No real loop was measured.
MOUTH_WIDTH = 44.0
FUNNEL_DEPTH = 26.0
TUBE_WIDTH = 22.0
TUBE_DEPTH = 135.0
BEAM_DEPTHS = {"outer": 32.0, "inner": 52.0}
MOUTH_CLEARANCE = 36.0  # a beetle nearer than this lies in front of the loop
_SLANT = 0.22  # the side walls lean towards the mouths, by this share of the yard's width


@dataclass(frozen=True)
class Space:
    track: int
    index: int  # 0 is next to the start
    to_goal: int  # in steps
    centre: Point
    raised: bool


@dataclass(frozen=True)
class Loop:
    gate: str
    mouth: Point
    inward: int  # the sign of x that leads down the loop

    def point(self, depth: float, aside: float = 0.0) -> Point:
        return self.mouth[0] + self.inward * depth, self.mouth[1] + aside

    def depth(self, x: float) -> float:
        return (x - self.mouth[0]) * self.inward

    def side(self, sign: int) -> list[Point]:
        """One wall of the loop, from the lip down."""
        return [
            self.point(0, sign * MOUTH_WIDTH / 2),
            self.point(FUNNEL_DEPTH, sign * TUBE_WIDTH / 2),
            self.point(TUBE_DEPTH, sign * TUBE_WIDTH / 2),
        ]

    def is_blocked_by(self, point: Point) -> bool:
        return dist(point, self.mouth) < MOUTH_CLEARANCE


@dataclass(frozen=True)
class Yard:
    width: float
    height: float
    space_radius: float
    loops: tuple[Loop, Loop]  # left, right
    tracks: tuple[tuple[Space, ...], ...]

    @cached_property
    def spaces(self) -> tuple[Space, ...]:
        return tuple(space for track in self.tracks for space in track)

    @cached_property
    def start(self) -> Point:
        return self.width / 2, self.height + LEDGE_DEPTH / 2

    @cached_property
    def goal(self) -> Point:
        return self.width / 2, -LEDGE_DEPTH / 2

    @cached_property
    def outline(self) -> list[Point]:
        """The playing area, clockwise from the left loop's upper lip. It cuts across both mouths."""
        left, right = self.loops
        near, far = self.width * _SLANT, self.width * (1 - _SLANT)
        top = [left.side(-1)[0], (near, 0.0), (far, 0.0), right.side(-1)[0]]
        bottom = [right.side(1)[0], (far, self.height), (near, self.height), left.side(1)[0]]
        return top + bottom

    @cached_property
    def walls(self) -> list[list[Point]]:
        """The upper wall and the lower, each from the depths of one loop to the depths of the other."""
        left, right = self.loops
        return [
            [*left.side(-1)[::-1], *self.outline[1:3], *right.side(-1)],
            [*right.side(1)[::-1], *self.outline[5:7], *left.side(1)],
        ]

    def room(self, point: Point) -> float:
        """How far inside the playing area a point is; negative if it is outside."""
        sides = zip(self.outline, self.outline[1:] + self.outline[:1], strict=True)
        return min(
            ((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])) / dist(a, b)
            for a, b in sides
        )
