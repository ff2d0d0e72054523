"""The committed drawings, pictures and tables are those of today's sources."""

import re
import shutil
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from dicebox import pins
from hardware import DOCS, circuit, generate, printed, tables
from hardware.drawings import table


def check():
    return CliRunner().invoke(generate.main, ["--check"])


def test_nothing_is_stale():
    result = check()
    assert result.exit_code == 0, result.output


def test_moving_a_pin_makes_its_drawings_and_tables_stale(monkeypatch):
    monkeypatch.setattr(pins, "BUZZER", 22)
    result = check()
    assert result.exit_code == 1
    for name in ("schematic.svg", "wiring.svg", "breadboard.svg", "board.svg", "circuit.md", "blinka.md"):
        assert name in result.output


def test_a_broken_pin_map_is_refused(monkeypatch):
    monkeypatch.setattr(pins, "BUZZER", pins.PANELS)
    result = check()
    assert result.exit_code == 1
    assert "used twice" in result.output


def test_changing_a_model_makes_only_its_pictures_stale(monkeypatch, tmp_path):
    monkeypatch.setattr(printed, "SCAD", shutil.copytree(printed.SCAD, tmp_path / "scad"))
    with (printed.SCAD / "case.scad").open("a") as model:
        model.write("cube(1);\n")
    assert [view.name for view in printed.VIEWS if not printed.is_fresh(view)] == ["box", "box-inside", "pod"]


def test_a_page_that_lost_a_mark_is_refused():
    with pytest.raises(ValueError, match="<!-- /pins -->"):
        tables.fill("<!-- pins -->\nthe rest of the page", {"pins": "table"})


def test_the_schematic_names_every_part():
    words = " ".join(ElementTree.fromstring(generate.DRAWINGS["schematic"]()).itertext())
    assert set(circuit.parts()) <= set(re.findall(r"\w+", words))


@pytest.mark.parametrize("laid", [table.KAKERLALOOP, table.KAKERLAKAK], ids=lambda laid: laid.game)
def test_the_cables_reach_without_crossing_the_game(laid):
    half_x, half_y = (side / 2 for side in laid.size)
    for path in table.cables(laid):
        assert table.length(path) <= table.CABLE_LENGTH - 100  # leaves some to climb to a gate
        for ends in pairwise(path):
            xs, ys = zip(*ends, strict=True)
            assert min(xs) > half_x or max(xs) < -half_x or min(ys) > half_y or max(ys) < -half_y


@pytest.mark.parametrize("page", [*tables.PAGES, "enclosure.md"])
def test_the_guides_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", (DOCS / page).read_text("utf-8")):
        path = DOCS / (target or page)
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
