"""The printed parts: renders them with OpenSCAD, as meshes to print and as pictures for the guide."""

import hashlib
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from dicebox import pins
from dicebox_sim.textfile import FileError, read_text
from hardware import HARDWARE, PICTURES

SCAD = HARDWARE / "scad"
SOURCES_KEY = "sources"
LARGEST_MODEL = 100_000  # bytes


class RenderError(Exception):
    """OpenSCAD is missing, or refused a part."""


@dataclass(frozen=True)
class Printed:
    name: str
    source: str
    settings: Mapping[str, str | float]


PARTS = (
    Printed("test-ring", "gate.scad", {"part": "ring"}),
    Printed("gate-clip", "gate.scad", {"part": "clip"}),
    Printed("gate-arch", "gate.scad", {"part": "arch"}),
    *(
        Printed(f"box-{part}", "box.scad", {"part": part})
        for part in ("shell", "base", "diffuser", "grid", "bar")
    ),
    *(Printed(f"pod-shell-{seat}", "pod.scad", {"part": "shell", "seat": seat}) for seat in pins.SEATS),
    Printed("pod-base", "pod.scad", {"part": "base"}),
)


@dataclass(frozen=True)
class View:
    name: str
    source: str
    part: str
    camera: str  # OpenSCAD's: the point looked at, three angles, and the distance
    size: tuple[int, int] = (640, 480)

    @property
    def path(self) -> Path:
        return PICTURES / f"{self.name}.png"


VIEWS = (
    View("box", "box.scad", "assembly", "0,0,118,66,0,20,880", (640, 860)),
    View("box-inside", "box.scad", "shell", "0,0,30,42,0,200,480"),
    View("pod", "pod.scad", "assembly", "0,0,44,62,0,20,340"),
    View("test-ring", "gate.scad", "ring", "0,0,14,68,0,25,130"),
    View("gate-clip", "gate.scad", "clip-on-loop", "0,0,-4,72,0,32,210"),
    View("gate-arch", "gate.scad", "arch-at-mouth", "0,5,10,68,0,28,240"),
)


class Sizes(dict[str, float]):
    def __missing__(self, name: str) -> float:
        raise FileError(f"sizes.scad has lost its line for {name}. Put it back.")


def sizes() -> dict[str, float]:
    """The numbers in sizes.scad."""
    path, numbers = SCAD / "sizes.scad", Sizes()
    for number, line in enumerate(read_text(path, LARGEST_MODEL).splitlines(), 1):
        if code := re.sub(r"//.*|/\*.*\*/", "", line).strip():
            size = re.fullmatch(r"(\w+)\s*=\s*(-?\d*\.?\d+)\s*;", code)
            if not size:
                raise FileError(
                    f"{path}, line {number}: write one plain number, like this: loop_width = 28.5;"
                )
            numbers[size[1]] = float(size[2])
    return numbers


def openscad(source: Path, output: Path, settings: Mapping[str, str | float], *flags: str) -> None:
    command = ["openscad", "-o", str(output), *flags, str(source)]
    for name, value in settings.items():
        command += ["-D", f'{name}="{value}"' if isinstance(value, str) else f"{name}={value}"]
    if output.suffix == ".png" and sys.platform == "linux":
        command = ["xvfb-run", "--auto-servernum", *command]
    for program in ("openscad", command[0]):
        if not shutil.which(program):
            raise RenderError(
                f"{output.name} needs {program}, which is not on PATH. Install it, and try again."
            )
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    faults = [line for line in done.stderr.splitlines() if line.startswith(("ERROR", "WARNING"))]
    if done.returncode or faults:
        raise RenderError(f"OpenSCAD could not make {output.name}: " + "\n".join(faults or [done.stderr]))


def write_mesh(part: Printed, folder: Path) -> Path:
    path = folder / f"{part.name}.stl"
    openscad(SCAD / part.source, path, part.settings)
    return path


def source_text(name: str) -> str:
    text = read_text(SCAD / name, LARGEST_MODEL)
    return text + "".join(source_text(included) for included in re.findall(r"include <(.+)>", text))


def fingerprint(view: View) -> str:
    """What a picture was made from. Its pixels vary with OpenSCAD and the fonts, so they are not compared."""
    return hashlib.sha256((repr(view) + source_text(view.source)).encode()).hexdigest()


def is_fresh(view: View) -> bool:
    if not view.path.exists():
        return False
    with Image.open(view.path) as picture:
        return picture.info.get(SOURCES_KEY) == fingerprint(view)


def write_picture(view: View) -> None:
    width, height = view.size
    flags = (f"--camera={view.camera}", f"--imgsize={2 * width},{2 * height}", "--colorscheme=Tomorrow")
    exact = ("--render=all",) if any(part.settings["part"] == view.part for part in PARTS) else ()
    openscad(SCAD / view.source, view.path, {"part": view.part}, *flags, *exact)
    with Image.open(view.path) as large:
        picture = large.convert("RGB").resize(view.size, Image.Resampling.LANCZOS).quantize(128)
    notes = PngInfo()
    notes.add_text(SOURCES_KEY, fingerprint(view))
    picture.save(view.path, pnginfo=notes, optimize=True)
