"""One frame of both panels, and the brushes that draw on it."""

from dicebox.show.colours import COLOURS
from dicebox.show.pictures import PICTURES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Colour = tuple[int, int, int]

DIE_PANEL, SCORE_PANEL = 0, 1
SIDE = 8
PIXELS = SIDE * SIDE
FULL = 255
FAINT = 36

_UNTOUCHED, _OWN, _OWN_FAINT = b".#+"
_FIXED = {
    ord(name[0]): (COLOURS[name], FULL) for name in ("white", "red", "yellow", "green", "brown", "cyan")
}


def _turns() -> list[bytes]:
    """Where each of a panel's pixels goes, after none to three quarter turns clockwise."""
    quarter = bytes([pixel % SIDE * SIDE + SIDE - 1 - pixel // SIDE for pixel in range(PIXELS)])
    half = bytes(range(PIXELS - 1, -1, -1))
    return [bytes(range(PIXELS)), quarter, half, bytes([quarter[pixel] for pixel in half])]


TURNS = _turns()
# Seat 1 is south of the box and the others follow clockwise, so each needs one more quarter turn.
_PLACES = [TURNS, [bytes([PIXELS + pixel for pixel in turn]) for turn in TURNS]]
_CENTRE = bytes(row * SIDE + column for row in range(2, 6) for column in range(2, 6))
_CENTRES = [[bytes(places[pixel] for pixel in _CENTRE) for places in panel] for panel in _PLACES]


class Frame:
    """Each pixel holds an ink, so that scaling a frame is a matter of a few colours and not of 128.

    Pixels run in rows from the top left of the die panel, then of the score panel, as seen from seat 1.
    """

    def __init__(self) -> None:
        self.pixels = bytearray(2 * PIXELS)
        self.inks: dict[int, tuple[Colour, int]] = _FIXED.copy()  # each is a colour and a level
        self.level = FULL  # less when the box dozes

    def ink(self, colour: "Colour", level: int = FULL) -> int:
        ink = len(self.inks)  # stays below the letters: no scene needs that many
        self.inks[ink] = colour, level
        return ink

    def fill(self, panel: int, ink: int) -> None:
        self.pixels[panel * PIXELS : (panel + 1) * PIXELS] = bytes((ink,)) * PIXELS

    def dots(self, panel: int, seat: int, dots: "Iterable[int]", ink: int) -> None:
        """Pixels are counted as that seat sees them."""
        pixels, places = self.pixels, _PLACES[panel][seat - 1]
        for dot in dots:
            pixels[places[dot]] = ink

    def stamp(self, panel: int, name: str, colour: "Colour", seat: int = 1, level: int = FULL) -> None:
        """Draws a picture, turned towards a seat. A small one goes in the centre."""
        picture, pixels = PICTURES[name], self.pixels
        places = (_PLACES if len(picture) == PIXELS else _CENTRES)[panel][seat - 1]
        own = self.ink(colour, level)
        faint = self.ink(colour, level * FAINT // FULL) if b"+" in picture else 0
        at, untouched, plain = 0, _UNTOUCHED, _OWN  # a local name is twice as quick as a global one
        for letter in picture:
            if letter != untouched:
                pixels[places[at]] = own if letter == plain else faint if letter == _OWN_FAINT else letter
            at += 1  # noqa: SIM113 - enumerate would allocate a tuple a pixel

    def silhouette(self, panel: int, name: str, seat: int, ink: int) -> None:
        """Draws a picture all in one ink."""
        pixels, places, at, untouched = self.pixels, _PLACES[panel][seat - 1], 0, _UNTOUCHED
        for letter in PICTURES[name]:
            if letter != untouched:
                pixels[places[at]] = ink
            at += 1  # noqa: SIM113 - as above

    def colours(self) -> "list[Colour]":
        """Every pixel's colour, for a screen."""
        shades = {}
        for ink, ((red, green, blue), level) in self.inks.items():
            level = level * self.level // FULL
            shades[ink] = (red * level // FULL, green * level // FULL, blue * level // FULL)
        return [shades.get(ink, (0, 0, 0)) for ink in self.pixels]
