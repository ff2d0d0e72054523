"""Reads and checks a UF2 image, because a Pico ignores a bad one without a word."""

import struct
from typing import NamedTuple

CHIPS = {0xE48BFF56: "RP2040", 0xE48BFF59: "RP2350", 0xE48BFF5A: "RP2350"}  # by family: Arm, Arm, RISC-V
LIMIT_BYTES = 32 << 20  # the largest flash, twice over: half of each block is padding

_ANY_CHIP = 0xE48BFF57  # an RP2350 image may open with one block of this family
_BLOCK = struct.Struct("<8s6I476s4s")
_START = b"UF2\nWQ]\x9e"
_END = b"0o\xb1\n"
_HAS_FAMILY = 0x2000


class BadImage(Exception):
    """The message says what is wrong, in words that can follow the image's name."""


class Block(NamedTuple):
    address: int
    data: bytes
    number: int
    total: int
    family: int


def blocks(image: bytes) -> list[Block]:
    """The blocks of a whole image for one chip."""
    if not image.startswith(_START):
        if image.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            raise BadImage("is a web page, not a UF2 image")
        raise BadImage("is not a UF2 image" if image else "is empty")
    if len(image) > LIMIT_BYTES:
        raise BadImage(f"is larger than the limit of {LIMIT_BYTES >> 20} MB")
    if len(image) % _BLOCK.size:
        raise BadImage("is cut short")
    found = []
    for index, fields in enumerate(_BLOCK.iter_unpack(image)):
        start, flags, address, size, number, total, family, data, end = fields
        if start != _START or end != _END or size > len(data):
            raise BadImage(f"is damaged at block {index}")
        if family != _ANY_CHIP:
            found.append(Block(address, data[:size], number, total, family if flags & _HAS_FAMILY else 0))
    if not found or len(found) < found[0].total:
        raise BadImage("is cut short")
    first = found[0]
    if first.family not in CHIPS:
        raise BadImage(f"is not for a Pico (its family is {first.family:#010x})")
    for index, block in enumerate(found):
        if (block.number, block.total, block.family) != (index, len(found), first.family):
            raise BadImage(f"is damaged at block {index}")
    return found
