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
BUZZER = 20
PANELS = 21
PWM_USES = {"buzzer": (BUZZER,)}  # each use has a frequency of its own, so needs a slice of its own

FIRST_ROLL = INPUTS.index("roll-1")
FIRST_GOT_IT = INPUTS.index("got-it-1")
MENU = INPUTS.index("menu")
UNDO = INPUTS.index("undo")
FIRST_BEAM = INPUTS.index("a-inner")  # the lines before it are buttons
ALL_LINES = (1 << len(INPUTS)) - 1


def gpio(name: str) -> int:
    """The GP number of an input, on a box with no pin swaps."""
    return FIRST_INPUT + INPUTS.index(name)
