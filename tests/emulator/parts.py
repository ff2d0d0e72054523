"""Finds what the emulator is made of: Node, rp2040js, a boot ROM and a MicroPython image."""

import os
from pathlib import Path

import pytest

from dicebox_host.flash import images
from tests.programs import missing, need

HERE = Path(__file__).parent


def image():
    """The MicroPython image for a plain Pico. Skips the test when there is none."""
    if named := os.environ.get("DICEBOX_UF2"):
        return Path(named)
    cached = images.cache_path(images.BOARDS["pico"])
    if not cached.is_file():
        pytest.skip("no MicroPython image: set DICEBOX_UF2, or run `dicebox flash --download-only`")
    return cached


def node_command(script):
    node = need("node")
    if not (HERE / "node_modules" / "rp2040js").is_dir():
        missing("rp2040js is not installed: run `npm install --prefix tests/emulator`")
    return [node, str(HERE / "chip" / script)]


def boot_rom():
    from rp2040py.device.bootrom import BOOTROM_B1  # slow to import, and many runs skip before this

    return list(BOOTROM_B1)
