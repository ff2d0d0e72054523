"""The committed drawings, pictures and tables are those of today's sources."""

import re
import shutil
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from dicebox import pins
from hardware import circuit, generate, printed, tables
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


def test_sizes_are_read_as_people_save_them_and_a_slip_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(printed, "SCAD", tmp_path)
    (tmp_path / "sizes.scad").write_bytes(
        b"\xef\xbb\xbf/* [Loop] */\r\n\tloop_width=28.5 ; // mine\r\ngrip = .8;"
    )
    assert printed.sizes() == {"loop_width": 28.5, "grip": 0.8}
    (tmp_path / "sizes.scad").write_text("grip = 1;\nloop_width = 28,5;\n")
    assert "line 2: write one plain number" in check().output
    (tmp_path / "sizes.scad").write_text("")
    assert "has lost its line for" in check().output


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
