"""A sheet to draw on: the few SVG shapes that the pictures use, written the same way on every machine."""

from collections.abc import Sequence
from html import escape

Point = tuple[float, float]

INK = "#1d2329"
FAINT = "#66707a"
PALE = "#eef1f4"
CIRCUIT_GREEN = "#1b7a43"
WIRES = {
    "black": "#1d2329",
    "red": "#d92b2b",
    "orange": "#f08c00",
    "yellow": "#f2d21b",
    "green": "#2b9a48",
    "blue": "#2468d6",
    "violet": "#9a4fd1",
    "grey": "#9aa1a8",
    "white": "#ffffff",
}


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def _path(points: Sequence[Point]) -> str:
    return "M" + " L".join(f"{_number(x)} {_number(y)}" for x, y in points)


class Sheet:
    def __init__(self, title: str, width: float, height: float, unit: str = "") -> None:
        self._title, self._width, self._height, self._unit = title, width, height, unit
        self._shapes: list[str] = []
        self.box(0, 0, width, height, "white", stroke="none")  # so that it reads on a dark page too

    def shape(self, tag: str, content: str = "", **attributes: str | float) -> None:
        written = " ".join(
            f'{name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
            for name, value in attributes.items()
        )
        self._shapes.append(
            f"<{tag} {written}>{escape(content)}</{tag}>" if content else f"<{tag} {written}/>"
        )

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str = PALE,
        stroke: str = INK,
        **more: str | float,
    ) -> None:
        self.shape("rect", "", x=x, y=y, width=width, height=height, fill=fill, stroke=stroke, **more)

    def disc(
        self, x: float, y: float, radius: float, fill: str, stroke: str = INK, **more: str | float
    ) -> None:
        self.shape("circle", "", cx=x, cy=y, r=radius, fill=fill, stroke=stroke, **more)

    def line(self, points: Sequence[Point], colour: str = INK, width: float = 1, **more: str | float) -> None:
        self.shape("path", "", d=_path(points), fill="none", stroke=colour, stroke_width=width, **more)

    def wire(self, points: Sequence[Point], colour: str, width: float = 4) -> None:
        """Outlined, so that white shows and a crossing doesn't look like a joint."""
        for stroke, extra in ((INK, 1.6), (WIRES[colour], 0)):
            self.line(points, stroke, width + extra, stroke_linecap="round", stroke_linejoin="round")

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 14,
        anchor: str = "start",
        fill: str = INK,
        *,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """`y` is the middle of the line. Upright text reads from the bottom up."""
        more = {"font_weight": "bold"} if bold else {}
        if upright:
            more["transform"] = f"rotate(-90 {_number(x)} {_number(y)})"
        self.shape(
            "text", words, x=x, y=y + 0.35 * size, font_size=size, text_anchor=anchor, fill=fill, **more
        )

    def notes(self, x: float, y: float, lines: Sequence[str], size: float = 14) -> None:
        for index, words in enumerate(lines):
            self.text(x, y + index * size * 1.45, words, size, fill=FAINT)

    def heading(self, x: float, y: float, words: str) -> None:
        self.text(x, y, words, 20, bold=True)

    def svg(self) -> str:
        width, height = _number(self._width), _number(self._height)
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{self._unit}"'
                f' height="{height}{self._unit}" viewBox="0 0 {width} {height}"'
                ' font-family="Helvetica, Arial, sans-serif">',
                f"<title>{escape(self._title)}</title>",
                *self._shapes,
                "</svg>\n",
            ]
        )
