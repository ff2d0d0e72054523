"""Reads and writes settings as commented TOML. What is allowed is the firmware's to say."""

import difflib
import json
import re
import textwrap
import tomllib
from pathlib import Path
from typing import Any

from dicebox import settings
from dicebox_sim.textfile import FileError, printable, read_text

Settings = dict[str, Any]

VERSION = 1
LARGEST_BYTES = 100_000
_PLAIN_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')  # as word processors curl them
_HEADING = f"""\
# Settings of the dice box. Edit them, then: dicebox config import FILE
# A setting that is left out stays as it is on the box.

version = {VERSION}
"""


def load(path: Path) -> Settings:
    """The checked settings that the file gives, and no others. Raises FileError."""
    return parse(read_text(path, LARGEST_BYTES), str(path))


def parse(text: str, name: str = "settings") -> Settings:
    # No key or value has a capital, so this is all that it takes for letter case not to matter.
    lines = [line.strip() for line in text.lower().translate(_PLAIN_QUOTES).split("\n")]
    table = _table(lines, name)
    version = table.pop("version", VERSION)
    if type(version) is not int or not 1 <= version <= VERSION:
        raise FileError(
            f"{_place(name, lines, 'version')}: this release reads only files with version = {VERSION}. "
            "Correct that line, or update dicebox."
        )
    given: Settings = {}
    mistakes = []
    for word, value in table.items():
        try:
            if isinstance(value, dict):
                raise settings.SettingError(f"the file has no sections. Remove [{printable(word, 40)}]")
            key = known_key(word)
            if key in given:
                raise settings.SettingError(f"{key} is given twice. Keep one")
            given[key] = _checked(key, _trimmed(value))
        except settings.SettingError as error:
            mistakes.append(f"{_place(name, lines, word)}: {error}")
        if len(mistakes) == 10:
            break
    if mistakes:
        raise FileError("\n".join(mistakes))
    return {key: given[key] for key in settings.KINDS if key in given}


def known_key(word: str) -> str:
    """The setting that a person means. Raises SettingError, with a suggestion if there is one."""
    key = word.strip().lower().replace("-", "_")
    if key in settings.KINDS:
        return key
    close = difflib.get_close_matches(key[:40], settings.KINDS, 1)
    advice = f"Did you mean {close[0]}?" if close else f"The settings are: {', '.join(settings.KINDS)}"
    raise settings.SettingError(f"there is no setting called '{printable(word, 40)}'. {advice}")


def typed_value(key: str, text: str) -> Any:
    """A value as typed in a shell, which eats quotes: `snake`, `red,blue` and `[[12,13]]` all do."""
    bare = re.sub("[\"']", "", text.lower().translate(_PLAIN_QUOTES)).strip()
    if bare == "default":
        return settings.defaults()[key]
    spelt = re.sub(r"\b(?!true\b|false\b)[a-z][\w-]*", r'"\g<0>"', bare)
    spelt = re.sub(r'(?<=[\w"\]])\s+(?=[\w"\[])', ",", spelt)
    values = []
    for form in ("{}", "[{}]", "[[{}]]") if bare else ():  # the outer brackets may be left out
        try:
            values.append(json.loads(form.format(spelt)))
        except (ValueError, RecursionError):
            continue
    return _checked(key, next(filter(settings.KINDS[key].accepts, values), None))


def spell(value: Any) -> str:
    """A value as TOML, which writes these kinds as JSON does."""
    return json.dumps(value)


def listing(values: Settings, as_json: bool = False) -> str:
    """A line for each setting, in the definition's order; then any that only a newer box knows."""
    ordered = {key: values[key] for key in settings.KINDS if key in values} | values
    if as_json:
        return json.dumps(ordered) + "\n"
    usual = settings.defaults()
    return "".join(
        f"{printable(key)} = {spell(value)}"
        + (f"  # default: {spell(usual[key])}\n" if usual.get(key, value) != value else "\n")
        for key, value in ordered.items()
    )


def dump(values: Settings) -> str:
    """A whole file, in which each setting stands under its meaning and the values that it allows."""
    blocks = [_HEADING]
    for key, default, kind, meaning in settings.DEFINITION:
        if key in values:
            notes = [meaning, f"Allowed: {kind.allowed()}."]
            if values[key] != default:
                notes.append(f"Default: {spell(default)}")
            comment = "".join(f"# {line}\n" for note in notes for line in textwrap.wrap(note, 98))
            blocks.append(f"{comment}{key} = {spell(values[key])}\n")
    return "\n".join(blocks)


def _table(lines: list[str], name: str) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        if not at:
            raise FileError(f"{name}: this is not TOML. Is a bracket or a quote left open?") from None
        line = lines[min(int(at[1]), len(lines)) - 1]
        key = line.partition("=")[0].strip()
        if "overwrite" in str(error):
            advice = f"{printable(key, 40)} is given twice. Keep one"
        elif key in settings.KINDS:
            advice = (
                f"{key} must be {settings.KINDS[key].allowed()}, "
                f"written like this: {key} = {spell(settings.defaults()[key])}"
            )
        else:
            advice = f"'{printable(line, 60)}' is not TOML. Write key = value, and close each bracket above"
        raise FileError(f"{name}, line {at[1]}: {advice}") from None


def _trimmed(value: Any, depth: int = 2) -> Any:
    if isinstance(value, list) and depth:
        return [_trimmed(item, depth - 1) for item in value]
    return value.strip() if isinstance(value, str) else value


def _checked(key: str, value: Any) -> Any:
    settings.check(key, value)
    return value


def _place(name: str, lines: list[str], key: str) -> str:
    for number, line in enumerate(lines, 1):
        if line.partition("=")[0].strip(" \t\"'[]") == key:
            return f"{name}, line {number}"
    return name
