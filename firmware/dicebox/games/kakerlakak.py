"""Kakerlakak by the basic rules: two rolls, then the chef decides on a third."""

from dicebox.games.kitchen import Kitchen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FIRST, SECOND, CHEF, EXTRA = 0, 1, 2, 3

# (step, face) gives the next step, where None is any face. Whatever isn't listed ends the turn.
_NEXT = {
    (FIRST, None): SECOND,
    (SECOND, None): CHEF,
    (CHEF, "blank"): EXTRA,
}


class Kakerlakak(Kitchen):
    STEPS = 4

    def roller(self) -> tuple[int, str]:
        return (self.chef(), "chef") if self.step == CHEF else (self.turn, self.DIE)

    def landed(self, face: "Any") -> None:
        self.wait_for_young()
        step = _NEXT.get((self.step, face), _NEXT.get((self.step, None)))
        if step is None:
            self.pass_turn()
        else:
            self.step = step
        self.announce()
