"""Turns a frame into what the LEDs are sent: in the chain's order, and within the current budget."""

from dicebox import power
from dicebox.show.frame import FULL, PIXELS, SIDE, turned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence

    from dicebox.settings import Settings
    from dicebox.show.frame import Frame

_BRIGHTNESS = (0, 14, 26, 48, 90, 170)  # of 255, for each step of the setting


def chain(settings: "Settings") -> bytes:
    """For each LED along the chain, the frame's pixel that it shows."""
    order = bytearray(2 * PIXELS)
    for pixel in range(2 * PIXELS):
        panel = pixel // PIXELS
        row, column = divmod(turned(pixel % PIXELS, settings["panel_rotation"][panel] // 90), SIDE)
        if settings["panel_mirror"] != (settings["panel_wiring"] == "snake" and row % 2 == 1):
            column = SIDE - 1 - column
        order[(panel ^ settings["panel_swap"]) * PIXELS + row * SIDE + column] = pixel
    return bytes(order)


class Panels:
    def __init__(self, settings: "Settings") -> None:
        self.chain = chain(settings)
        self._brightness = _BRIGHTNESS[settings["brightness"]]
        self._allowance = power.channel_allowance(settings["current_budget_ma"])
        self._red, self._green = (8, 16) if settings["panel_colours"] == "grb" else (16, 8)
        self._words = [0] * 128  # by ink

    def encode(self, frame: "Frame", leds: "MutableSequence[int]") -> None:
        """Fills `leds` with a 24-bit word for each LED, the byte to be sent first at the top."""
        pixels, words = frame.pixels, self._words
        load = 0
        used = []
        for ink, colour in frame.inks.items():
            count = pixels.count(bytes((ink,)))
            if count:
                load += count * (colour[0] + colour[1] + colour[2])
                used.append(ink)
        scale = min(max(self._brightness * frame.level // FULL, 4), self._allowance * FULL // max(load, 1))
        for ink in used:
            red, green, blue = frame.inks[ink]
            words[ink] = (
                (red * scale // FULL) << self._red
                | (green * scale // FULL) << self._green
                | blue * scale // FULL
            )
        at = 0
        for pixel in self.chain:
            leds[at] = words[pixels[pixel]]
            at += 1  # noqa: SIM113 - enumerate would allocate a tuple a pixel
