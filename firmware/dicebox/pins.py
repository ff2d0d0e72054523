"""The pin map: the one source of the firmware's pins, the drawings and the tables in the docs."""

SEATS = (1, 2, 3, 4)
GATES = ("a", "b")

# The inputs lie on consecutive pins, so that one PIO program can watch them all. An input's place in
# this list is its *line*. Each pin is low when its button is pressed or its beam is blocked.
FIRST_INPUT = 2
INPUTS = (
    "roll-1",
    "roll-2",
    "roll-3",
    "roll-4",
    "got-it-1",
    "got-it-2",
    "got-it-3",
    "got-it-4",
    "menu",
    "undo",
    "a-inner",
    "a-outer",
    "b-inner",
    "b-outer",
)
LAMPS = (16, 17, 18, 19)  # high lights the seat's ROLL button
BUZZER = 20  # this and the next are the defaults of two settings
PANELS = 21
CARRIER = 22  # switches the emitters of modulated gates
CARRIER_HZ = 38_000
OUTPUTS = (0, 1, 16, 17, 18, 19, 20, 21, 22, 26, 27, 28)  # the pins of the header that are no inputs

FIRST_ROLL = INPUTS.index("roll-1")
FIRST_GOT_IT = INPUTS.index("got-it-1")
MENU = INPUTS.index("menu")
UNDO = INPUTS.index("undo")
FIRST_BEAM = INPUTS.index("a-inner")  # the lines before it are buttons
ALL_LINES = (1 << len(INPUTS)) - 1

# Shared buttons use some of the same inputs.
SHARED = {"roll": "roll-1", "chef": "roll-2", "got-it": "got-it-1", "menu": "menu", "undo": "undo"}


def gpio(name: str) -> int:
    """The GP number of an input, on a box with no pin swaps."""
    return FIRST_INPUT + INPUTS.index(name)
