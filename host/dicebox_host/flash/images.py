"""The MicroPython image for each kind of Pico."""

from pathlib import Path
from typing import NamedTuple

import platformdirs

RELEASE = "20260824-v1.29.0"


class Kind(NamedTuple):
    name: str
    build: str
    chip: str


BOARDS = {"pico": Kind("Pico", "RPI_PICO", "RP2040")}


def cache_path(kind: Kind) -> Path:
    return platformdirs.user_cache_path("dicebox", appauthor=False) / f"{kind.build}-{RELEASE}.uf2"
