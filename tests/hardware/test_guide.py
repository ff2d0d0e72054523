"""The build pages name only commands, settings and pages that exist."""

import re
import shlex

import click
import pytest

from dicebox import settings
from dicebox_host import settings_file
from dicebox_host.cli import main
from hardware import DOCS, printed, tables

PAGES = {name: (DOCS / name).read_text("utf-8") for name in [*tables.PAGES, "enclosure.md"]}
EVERYTHING = "\n".join(PAGES.values())
COMMANDS = sorted(set(re.findall(r"(?:^|`)dicebox ([^`\n]+)", EVERYTHING, re.MULTILINE)))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = DOCS / (target or page)
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize("line", COMMANDS)
def test_each_command_parses(line):
    command, words = main, shlex.split(line)
    while words and isinstance(command, click.Group) and not words[0].startswith("-"):
        command = command.get_command(click.Context(command), words.pop(0))
    given = command.make_context(line, words).params
    if line.startswith("config set"):
        assert settings_file.typed_value(given["key"], " ".join(given["value"]))


def test_each_name_with_an_underscore_is_a_setting_or_a_size():
    assert set(re.findall(r"`([a-z]+_[a-z_]+)`", EVERYTHING)) <= {*settings.KINDS, *printed.sizes()}


@pytest.mark.parametrize("key", ["beetle_faces", "cutlery_faces", "chef_faces"])
def test_the_assumed_dice_are_the_boxs(key):
    assert f"| {', '.join(map(str, settings.defaults()[key]))} | `{key}` |" in PAGES["building.md"]
