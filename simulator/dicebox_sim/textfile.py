"""Reads a user's text file however an editor saved it."""

import codecs
from pathlib import Path


class FileError(Exception):
    """A user's file can't be used. The message names the place, the cause and the remedy."""


# UTF-32's marks come first, because one of them begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path, limit_bytes: int) -> str:
    """The file's text, with LF line ends and plain spaces."""
    try:
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except FileNotFoundError:
        raise FileError(f"{path}: there is no such file. Check the name and the folder.") from None
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}. Give a file that you may read.") from None
    if len(data) > limit_bytes:
        raise FileError(f"{path}: larger than the limit of {limit_bytes:,} bytes. Is it the right file?")
    text = decode(data)
    if "\0" in text.rstrip("\0"):  # a power cut can leave zeros at a file's end
        raise FileError(f"{path}: this is not a text file. Save it as plain text.")
    return text.rstrip("\0")


def decode(data: bytes) -> str:
    text = _characters(data).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ").removesuffix("\x1a")


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if len(data) >= 2 and data[:2].count(0) == 1:  # UTF-16 with no mark: an ASCII letter and a zero
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def printable(text: str, limit: int | None = None) -> str:
    """Someone's text made safe for a terminal: control characters are spelt out, and it may be cut short."""
    if limit is not None and len(text) > limit:
        text = text[:limit] + "..."
    return "".join(c if c.isprintable() or c == "\n" else c.encode("unicode_escape").decode() for c in text)
