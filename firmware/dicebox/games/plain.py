"""A plain six-sided die for any other game: no turns and no scores."""

from dicebox.games.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PlainDie(Game):
    DIE = "plain"

    def why_not_roll(self, seat: int) -> str | None:
        return "tumbling" if self.tumble.running else None

    def throw(self, seat: int) -> None:
        self.turn = seat  # only while the die is in the air
        super().throw(seat)

    def landed(self, face: "Any") -> None:
        self.turn = 0

    def announce(self) -> None:
        pass

    def keeps_score(self) -> bool:
        return False
