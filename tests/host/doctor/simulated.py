"""A builder who reads the doctor's words, works a virtual board, and tells what its parts really show."""

import re

from dicebox.show.pictures import PICTURES

_CORNERS = {(0, 0): "tl", (0, 7): "tr", (7, 0): "bl", (7, 7): "br"}


def panel(snake=False, mirror=False, quarters=0):
    """Where each LED of a panel lies, as (row, column) from seat 1."""
    places = []
    for led in range(64):
        row, column = divmod(led, 8)
        column = 7 - column if mirror != (snake and row % 2 == 1) else column
        for _ in range(quarters):
            row, column = column, 7 - row
        places.append((row, column))
    return places


class SimulatedBuilder:
    """`unbuilt` parts are skipped. `wires` says what really moves in place of an input, if not itself."""

    def __init__(self, board, wires=(), unbuilt=(), agrees=True, **parts):
        self.board = board
        self.told, self.offers = [], []
        self.wires, self.unbuilt, self.agrees = dict(wires), unbuilt, agrees
        self.chain = parts.get("chain", [("1", panel()), ("2", panel())])
        self.colours = parts.get("colours", "grb")
        self.lamps = parts.get("lamps", {})
        self.pitch = parts.get("pitch", lambda hz: hz)
        self._answer = self._heard = None

    def marked(self, mark):
        return [text for each, text in self.told if each == mark]

    def heading(self, text):
        pass

    def tell(self, mark, text):
        self.told.append((mark, text))

    def answer(self):
        answer, self._answer = self._answer, None
        return answer

    def prompt(self, text):
        if match := re.search(r"Press (?:seat (\d)'s )?(ROLL|GOT IT|MENU|UNDO)", text):
            self._answer = self._work("-".join(filter(None, [match[2].lower().replace(" ", "-"), match[1]])))
        elif match := re.search(r"Block gate (.)'s (\w+)", text):
            self._answer = self._work(f"{match[1].lower()}-{match[2]}")
        elif text.startswith("A setting mends"):
            self.offers.append(text)
            self._answer = "y" if self.agrees else "n"
        else:
            self._answer = self.board.do(lambda: self._look(text))

    def _work(self, name):
        if name in self.unbuilt:
            return "s"
        moved = self.wires.get(name, [name])

        def flip():
            for each in moved:
                self.board.set(each, not self.board.active(each))

        self.board.do(lambda: (flip(), self.board.advance(self.board.now + 300), flip()))
        return None if moved else ""

    def _look(self, text):
        if text.startswith("Take everything"):
            return "s" if "gates" in self.unbuilt else ""
        if match := re.match(r"Seat (\d)'s lamp", text):
            lit = [str(lamp) for seat in self.board.lamps() for lamp in self.lamps.get(seat, [seat])]
            return "s" if f"roll-{match[1]}" in self.unbuilt else " ".join(lit) or "n"
        if "tone" in text:
            before, self._heard = self._heard, self.pitch(self.board.tone()[0])
            return "y" if (self._heard < before if "lower" in text else self._heard) else "n"
        return self._look_at_panels(text, self._lit())

    def _lit(self):
        """For each panel with light, the colour at each place: r, g, b, or several."""
        leds, lit = self.board.leds(), {}
        for at, (name, places) in enumerate(self.chain):
            for word, place in zip(leds[at * 64 :], places, strict=False):
                if word:
                    parts = zip(self.colours, word.to_bytes(3, "big"), strict=True)
                    lit.setdefault(name, {})[place] = "".join(letter for letter, level in parts if level)
        return lit

    def _look_at_panels(self, text, lit):
        if text.startswith("Which panel"):
            return next(iter(lit), "s" if "panel" in self.unbuilt else "n")
        if "fork" in text:
            fork = {divmod(at, 8) for at, letter in enumerate(PICTURES["fork"]) if letter != ord(".")}
            return "y" if all(set(dots) == fork for dots in lit.values()) else "n"
        (dots,) = lit.values()
        where = {colour: place for place, colour in dots.items()}
        if "In which colour" in text:
            return next(iter(where))
        if "all its" in text:
            return "y" if len(dots) == 64 else "n"
        if match := re.search(r"corner is (.)", text):
            return _CORNERS[where[match[1]]]
        row, column = where["b"]
        return "r" if abs(where["r"][0] - row) + abs(where["r"][1] - column) == 1 else "g"
