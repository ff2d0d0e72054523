"""Gives a Pico that already holds the firmware, from a flash image that is made once for each content."""

import hashlib
import os
import zlib

from dicebox_host.flash import bundle
from tests.emulator import parts
from tests.emulator.pico import Pico

_CACHE = parts.HERE.parent.parent / "build" / "emulator"
_KEPT = 20  # images in the cache


def installed_pico(extra_files=None, **options):
    """A Pico, just powered on, with the firmware as `dicebox flash` leaves it. `options` go to Pico."""
    return Pico(installed_flash(extra_files), **options)


def installed_flash(extra_files=None, firmware=None):
    """Its flash. `extra_files` maps paths on the board to bytes; `firmware` is a Bundle to use instead."""
    firmware = firmware or bundle.build()
    slot = bundle.SLOTS[0]
    files = {f"{slot}/{path}": data for path, data in firmware.modules.items()}
    files |= {bundle.LAUNCHER: firmware.launcher, bundle.POINTER: slot.encode()}
    return flash_with(files | (extra_files or {}))


def flash_with(files):
    """The flash of a Pico that holds MicroPython and just these files."""
    key = hashlib.sha256(parts.image().read_bytes() + repr(sorted(files.items())).encode()).hexdigest()
    cached = _CACHE / f"{key[:24]}.flash"
    try:
        return zlib.decompress(cached.read_bytes())
    except FileNotFoundError:
        pass
    with Pico(erase_ms=0, program_ms=0) as pico:
        pico.exec("pass")  # the first start formats the flash
        for path, data in files.items():
            pico.write_file(path, data)
        flash = pico.save_flash()
    _CACHE.mkdir(parents=True, exist_ok=True)
    for old in sorted(_CACHE.glob("*.flash"), key=os.path.getmtime)[:-_KEPT]:
        old.unlink(missing_ok=True)
    unfinished = cached.with_suffix(f".{os.getpid()}")  # other test processes may be making the same image
    unfinished.write_bytes(zlib.compress(flash, 1))
    unfinished.replace(cached)
    return flash
