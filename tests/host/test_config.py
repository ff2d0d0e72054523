import errno
import json
import os

import pytest

from dicebox import settings
from dicebox_host import builds, settings_file
from dicebox_host.errors import UserError
from dicebox_host.files import WriteError
from dicebox_host.link import box_settings
from tests.host.recorded import SAMPLES
from tests.host.served import Served, dicebox

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pty")
SAMPLE = SAMPLES / "settings-v1.toml"


@pytest.fixture
def board():
    with Served() as board:
        yield board


def config(board, *words):
    return dicebox("config", *words, "--port", board.path)


def test_a_setting_is_changed_shown_and_outlasts_the_power(board):
    assert config(board, "set", "Volume", "1").stdout == "volume = 1  # was 3\n"
    board.do(board.power_cycle)
    assert "volume = 1  # default: 3\n" in config(board, "show").stdout
    shown = dicebox("config", "--port", board.path, "show", "--json").stdout
    assert json.loads(shown) == settings.defaults() | {"volume": 1}


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("volume", "9", "volume must be a whole number from 0 to 5"),
        ("volume", "-1", "volume must be a whole number from 0 to 5"),
        ("pin_swaps", "", "pin_swaps must be a list"),
        ("brigtness", "2", "Did you mean brightness?"),
    ],
)
def test_a_wrong_key_or_value_changes_nothing(board, key, value, message):
    result = config(board, "set", key, value)
    assert result.exit_code == 1
    assert message in result.stderr
    assert board.box.settings == settings.defaults()


def test_a_new_build_undoes_the_last_and_keeps_the_owners_settings(board):
    config(board, "set", "volume", "1")
    assert 'display = "16x10"  # was "two-8x8"' in config(board, "build", "Starter").stdout
    for build in ("starter", "full", "hand-wired"):
        assert config(board, "build", build).exit_code == 0
        assert settings.differences(board.box.settings) == builds.settings_of(build) | {"volume": 1}


@pytest.mark.parametrize("build", builds.NAMES)
def test_naming_the_build_that_it_has_changes_nothing_and_another_can_be_undone(build):
    tuned = {"beams": 1, "panel_wiring": "snake", "panel_colours": "grb", "beam_polarity": "low"}
    with Served(builds.settings_of(build) | tuned) as board:
        before = dict(board.box.settings)
        assert "already" in config(board, "build", build).stdout
        assert board.box.settings == before
        output = config(board, "build", "full" if build == "starter" else "starter").stdout
        changed = {key for key in before if board.box.settings[key] != before[key]}
        assert {line.split()[0] for line in output.splitlines()} == changed | {"#"}
        assert config(board, "import", output.split('"')[-2]).exit_code == 0
        assert board.box.settings == before


def test_the_simulator_is_the_starter_with_gates_unless_it_is_told_otherwise(tmp_path):
    (tmp_path / "box.toml").write_text("beams = 1")
    assert builds.for_simulator(None, None) == builds.changes_to("starter") | {"beams": 2}
    assert builds.for_simulator(None, tmp_path / "box.toml")["beams"] == 1
    assert builds.for_simulator("starter", None)["beams"] == 0


def test_a_clash_of_pins_is_judged_by_the_box_or_else_by_the_defaults(board, tmp_path):
    path = tmp_path / "box.toml"
    path.write_text("panel_pin = 20")
    checked, imported = dicebox("config", "check", path), config(board, "import", path)
    assert (checked.exit_code, imported.exit_code) == (2, 1)
    assert all("buzzer_pin uses GP20" in result.stderr for result in (checked, imported))
    assert config(board, "set", "buzzer_pin", "26").exit_code == 0
    assert config(board, "import", path).exit_code == 0


def test_older_firmware_is_sent_only_the_settings_that_it_has():
    old = {"volume": 3, "beams": 2}
    assert box_settings.for_firmware({"volume": 1, "display": "two-8x8"}, old) == {"volume": 1}
    with pytest.raises(UserError, match=r"too old to have display\. .* dicebox flash"):
        box_settings.for_firmware({"volume": 1, "display": "8x8"}, old)


def test_settings_travel_from_box_to_box_in_a_file(board, tmp_path):
    path = tmp_path / "box.toml"
    assert config(board, "import", SAMPLE).exit_code == 0
    assert config(board, "export", path).exit_code == 0
    with Served({"brightness": 5}) as other:
        assert "brightness = 3  # was 5" in config(other, "import", path).stdout
        assert other.box.settings == settings.defaults() | settings_file.load(SAMPLE)


def test_one_bad_line_in_a_file_changes_nothing(board, tmp_path):
    path = tmp_path / "box.toml"
    path.write_text("volume = 1\nbeams = 7\n")
    assert config(board, "import", path).exit_code == 2
    assert board.box.settings == settings.defaults()


def test_export_keeps_what_the_file_held(board, tmp_path):
    path = tmp_path / "box.toml"
    for count, text in enumerate(["mine", "mine too"], 1):
        path.write_text(text)
        assert f"box.toml.{count}.bak" in config(board, "export", path).stdout
    assert [backup.read_text() for backup in sorted(tmp_path.glob("*.bak"))] == ["mine", "mine too"]
    assert "can't be written" in config(board, "export", tmp_path / "no" / "box.toml").stderr


@pytest.mark.parametrize("files_that_fit", [0, 1])
def test_export_to_a_full_disk_leaves_the_old_file_as_it_was(files_that_fit, tmp_path, monkeypatch):
    room = iter(range(files_that_fit))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    path = tmp_path / "box.toml"
    path.write_text("mine")
    with pytest.raises(WriteError, match="Make room"):
        box_settings.export(settings.defaults(), path)
    assert {each.read_text() for each in tmp_path.iterdir()} == {"mine"}


def test_a_change_that_cannot_be_stored_is_an_error(board):
    def full(name, data):
        raise OSError(28)

    board.storage.write = full
    result = config(board, "set", "volume", "1")
    assert result.exit_code == 1
    assert "could not store it" in result.stderr


@pytest.mark.slow
def test_a_lost_answer_is_asked_for_again(board):
    lost = []
    board.noise = lambda line: lost.append(line) or b"\n" if b'"done"' in line and not lost else line
    assert config(board, "set", "volume", "1").exit_code == 0
    assert lost


def test_a_slow_box_is_waited_for_but_not_in_silence(board, monkeypatch):
    monkeypatch.setattr(box_settings, "ANSWER_WAITS_S", (0.1, 0.1, 0.1))
    board.noise = lambda line: b"\n" if b'"snapshot"' in line else line
    result = config(board, "show")
    assert result.exit_code == 1
    assert "Still trying.\nError: " in result.stderr


def test_check_needs_no_board_and_prints_what_it_understood():
    assert settings_file.parse(dicebox("config", "check", SAMPLE).stdout) == settings_file.load(SAMPLE)
    assert json.loads(dicebox("config", "check", SAMPLE, "--json").stdout)["volume"] == 2
