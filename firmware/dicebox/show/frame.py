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
_FIXED = {ord(name[0]): COLOURS[name] for name in ("white", "red", "yellow", "green", "brown", "cyan")}


def turned(pixel: int, quarters: int) -> int:
    """Where a panel's pixel goes when the picture turns clockwise."""
    row, column = divmod(pixel, SIDE)
    for _ in range(quarters % 4):
        row, column = column, SIDE - 1 - row
    return row * SIDE + column


# Seat 1 is south of the box and the others follow clockwise, so each needs one more quarter turn.
_PLACES = [
    [bytes(panel * PIXELS + turned(pixel, quarters) for pixel in range(PIXELS)) for quarters in range(4)]
    for panel in (DIE_PANEL, SCORE_PANEL)
]
_CENTRE = bytes(row * SIDE + column for row in range(2, 6) for column in range(2, 6))
_CENTRES = [[bytes(places[pixel] for pixel in _CENTRE) for places in panel] for panel in _PLACES]


class Frame:
    """Each pixel holds an ink, so that scaling a frame is a matter of a few colours and not of 128.

    Pixels run in rows from the top left of the die panel, then of the score panel, as seen from seat 1.
    """

    def __init__(self) -> None:
        self.pixels = bytearray(2 * PIXELS)
        self.inks: dict[int, Colour] = dict(_FIXED)
        self.level = FULL  # less when the box dozes

    def ink(self, colour: "Colour", level: int = FULL) -> int:
        ink = len(self.inks)  # stays below the letters: no scene needs that many
        self.inks[ink] = (colour[0] * level // FULL, colour[1] * level // FULL, colour[2] * level // FULL)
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
        at = 0
        for letter in picture:
            if letter != _UNTOUCHED:
                pixels[places[at]] = own if letter == _OWN else faint if letter == _OWN_FAINT else letter
            at += 1  # noqa: SIM113 - enumerate would allocate a tuple a pixel

    def colours(self) -> "list[Colour]":
        """Every pixel's colour, for a screen."""
        shades = {ink: tuple(part * self.level // FULL for part in rgb) for ink, rgb in self.inks.items()}
        return [shades.get(ink, (0, 0, 0)) for ink in self.pixels]  # type: ignore[misc]
