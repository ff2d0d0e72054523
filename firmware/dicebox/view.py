"""What the players are to know now. The display, the terminal and the page all draw from this.

A box has one `View` and fills it again at each `box.view()`, since allocating memory slows the chip. So read
it at once, and change nothing. A seat is 1 to 4, and 0 is nobody. A list "by seat" has seat 1 first.
"""

from dicebox import const
from dicebox.base.modes import LOBBY
from dicebox.pins import SEATS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from dicebox.base.kinds import Settings, Setup
    from dicebox.events import Event, Face, Pattern

STOP, GO, WIN, CALM = "stop", "go", "win", "calm"  # the moods of a headline
FULL_HOLD = 255


class DieView:
    """One die: in the air, landed, or not on show at all, when it is false."""

    def __init__(self) -> None:
        self.show(0, "", None)

    def __bool__(self) -> bool:
        return bool(self.name)

    def show(self, seat: int, name: str, face: "Face | None", sides: "Sequence[Face]" = ()) -> None:
        """Give `face` for a die that has landed, or `sides` for one that tumbles."""
        self.seat = seat
        self.name = name
        self.face = face
        self.sides = sides
        self.tumbling = bool(sides)


class View:
    def __init__(self, settings: "Settings", setup: "Setup") -> None:
        self.now = 0
        self.settings = settings  # for the seats' colours, the display, the buttons and the manners
        self.place = LOBBY
        self.dim = False
        self.pattern: Pattern | None = None

        self.setup = setup  # of the game in play, or else of the one on offer
        self.title = ""  # that game's own name for itself
        self.scores = [0] * len(SEATS)  # by seat
        self.wanted: list[str | None] = [None] * len(SEATS)  # by seat: the picture of its next goal
        self.roles: list[str | None] = [None] * len(SEATS)  # by seat: "cockroach", "chef"
        self.wins = [0] * len(SEATS)  # by seat: the evening's tally
        self.beams: list[bool | None] = [None] * 4  # in the order of the pins: blocked? None if not fitted

        self.die = DieView()  # in the air, or else the last to land
        self.before = DieView()  # the roll before that
        self.rival = DieView()  # a second die that is rolled at the same time

        self.cue: Event | None = None  # an event that is being answered with a picture
        self.cue_age = 0
        self.news = ""  # the kind of the last event that changed a roll, a seat, a choice or a value
        self.news_age = 0
        self.hold = 0  # how far a hold has got, up to FULL_HOLD
        self.hold_seat = 0
        self.flash_guard = False  # a freeze began just now: keep its red, so that nothing flashes

        self.buttons: dict[str, str] = {}  # the row of the button map that applies
        self.clear()

    def clear(self) -> None:
        """Resets all that the lobby, the game and the controls fill in only when it applies."""
        self.headline = ""  # a key into the laptop's catalogue of words
        self.headline_seat = 0
        self.mood = CALM

        self.can_start = False
        self.can_resume = False
        self.players_stay = False  # a shared ROLL adds nobody, until CHEF is held to count afresh
        self.option: str | None = None
        self.option_value: int | str | None = None

        # The wiring check. Each has a bit for each line of `pins.INPUTS`.
        self.to_try = 0  # the buttons and beams that this box has
        self.tried = 0
        self.pressed = 0  # down or blocked now

        self.target = 0  # the score that wins; 0 if no score is kept
        self.winner = 0
        self.turn = 0
        self.roller = 0  # who is to roll next, and
        self.next_die = ""  # which die
        self.second_die = ""  # the die that the shared CHEF button throws, if the game has one
        self.may_roll = 0  # a bit for each seat that may roll now; bit 0 is seat 1
        self.may_score = 0  # the same for each seat whose last roll is not yet scored
        self.waiting = False  # nobody may roll yet, so that the last roll can be moved
        self.scorer = 0  # the seat that a shared GOT IT would be for, if it were pressed now
        self.hold_ms = 0  # how long GOT IT must be held to score; 0 if a tap does it
        self.selected = 0  # the seat that shared buttons correct in the pause

        self.has_bug = False  # the game has a bug, so a tap on MENU says that it is up or down
        self.frozen = False
        self.asking = False  # the bug is still to be pushed into a loop; with no gates, nobody is frozen
        self.owed = False  # the last roll may not have been moved before a freeze
        self.racing = False  # `die` and `rival` are both being rolled, until `count` reaches `count_goal`
        self.count = 0
        self.count_goal = 0

        # Pictures, by name.
        self.sign: str | None = None  # takes the place of the die
        self.sign_seat = 0
        self.notice: str | None = None  # takes the place of the scores
        self.reminder: str | None = None  # takes turns with the scores, for the seat whose turn it is

        for at in range(len(SEATS)):
            self.scores[at] = 0
            self.wanted[at] = self.roles[at] = None
        self.die.show(0, "", None)
        self.before.show(0, "", None)
        self.rival.show(0, "", None)

    def say(self, headline: str, mood: str, seat: int = 0) -> None:
        self.headline, self.mood, self.headline_seat = headline, mood, seat

    @property
    def game(self) -> str:
        name: str = self.setup["game"]
        return name

    @property
    def seats(self) -> list[int]:
        seats: list[int] = self.setup["seats"]
        return seats

    @property
    def young(self) -> list[int]:
        young: list[int] = self.setup["young"]
        return young

    @property
    def shared(self) -> bool:
        """The box has shared buttons, and so no lamps and no side for each seat."""
        return bool(self.settings["buttons"] == "shared")

    @property
    def cue_kind(self) -> str:
        return self.cue["event"] if self.cue else ""
