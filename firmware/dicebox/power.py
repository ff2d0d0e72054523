"""What the box draws from USB, in µA. These are data-sheet figures, not measurements."""

LEDS = 128
LED_DARK = 1_000
LED_CHANNEL = 17_500  # one colour of one LED at 255
BOARD = 45_000  # the hungriest of the four Picos, its radio off, and the level shifter
BEAM = 12_000  # an emitter and its receiver
LAMP = 10_000
BUZZER = 10_000

# All that the panels' lit LEDs must leave room for: everything else at once.
RESERVED = BOARD + LEDS * LED_DARK + 4 * BEAM + 4 * LAMP + BUZZER


def channel_allowance(budget_ma: int) -> int:
    """The most that a frame's channel values (0 to 255 each) may add up to."""
    return max(0, budget_ma * 1000 - RESERVED) * 255 // LED_CHANNEL
