"""The wire's framing: one line of ASCII a message, compact JSON and then its CRC-32."""

import json
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = dict[str, Any]

PROTOCOL = 1
_TAIL = 9  # a star and eight hex digits


def checksum(data: bytes) -> str:
    return f"{crc32(data):08x}"


def _tail(body: bytes) -> bytes:
    return b"*" + checksum(body).encode()


def encode(message: "Message") -> bytes:
    body = json.dumps(message, separators=(",", ":")).encode()
    return body + _tail(body) + b"\n"


def decode(line: bytes) -> "Message | None":
    """The message on a line, or None for any other text."""
    line = line.strip()
    body = line[:-_TAIL]
    if body[:1] != b"{" or line[-_TAIL:] != _tail(body):
        return None
    try:
        message: Message = json.loads(body.decode())
    except (ValueError, RuntimeError):  # RuntimeError: nested deeper than the stack
        return None
    return message


class Lines:
    """Cuts a stream into lines in fixed memory. A line past the limit is cut short, and so fails its CRC."""

    def __init__(self, limit: int) -> None:
        self._buffer = bytearray(limit)
        self._length = 0

    def feed(self, data: bytes) -> list[bytes]:
        lines = []
        for index, piece in enumerate(data.split(b"\n")):
            if index:
                lines.append(bytes(memoryview(self._buffer)[: self._length]))
                self._length = 0
            piece = piece[: len(self._buffer) - self._length]
            self._buffer[self._length : self._length + len(piece)] = piece
            self._length += len(piece)
        return lines
