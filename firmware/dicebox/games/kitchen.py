"""What both forms of Kakerlakak share: the cockroach and the chef, the menus, and five scores to win."""

from dicebox.games.game import Game
from dicebox.settings import DELICACIES

GREEN = 1  # the card whose holder starts
CARDS = (1, 2, 3, 4)


class Kitchen(Game):
    """`turn` is the cockroach's seat."""

    DIE = "cutlery"

    def target(self) -> int:
        return len(DELICACIES) + 1

    def chef(self) -> int:
        return self.left_of(self.turn)

    def begin(self) -> None:
        if self.setup["menus"] == "dealt":
            self.turn = self.box.dice.draw("green", self.setup["seats"])
            for seat in self.setup["seats"]:
                self._deal(seat)
            self.announce()

    def join(self, seat: int) -> None:
        super().join(seat)
        if self.setup["menus"] == "dealt" and not self.cards[seat - 1]:
            self._deal(seat)

    def menu(self, seat: int) -> list[str]:
        """The seat's delicacies in order; none if the players use their own cards."""
        card = self.cards[seat - 1]
        return list(self.box.settings["menu_cards"][card - 1]) if card else []

    def wanted(self, seat: int) -> str | None:
        """Where the seat must go next, if the box knows."""
        places = self.menu(seat)
        if not places or not self.keeps_score():
            return None
        return (places + ["hole"])[min(self.score(seat), len(places))]

    def _deal(self, seat: int) -> None:
        if seat == self.turn:
            card = GREEN
        else:
            card = self.box.dice.draw("card", [card for card in CARDS[1:] if card not in self.cards])
        self.cards[seat - 1] = card
        self.emit({"event": "deal", "seat": seat, "menu": self.menu(seat)})
