import os
import signal
import time

import pytest
import serial

from dicebox.serial import wire
from dicebox_host.link.connection import Connection
from dicebox_host.link.ports import Port
from dicebox_host.logs.from_events import game_in
from tests.host.served import Served, dicebox, running, until

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pty")


def port_of(serve):
    until(lambda: serve.out)
    return Port(serve.out[0].strip())


@pytest.mark.slow
def test_the_scenario_waits_for_a_hello_and_then_runs_in_real_time(tmp_path):
    scenario = tmp_path / "roll.play"
    scenario.write_text("game dice\ndice plain 5\npress 1 roll\nwait 600\nexpect roll face=5\n")
    with running("sim", "serve", "--pty", "--scenario", scenario) as serve, Connection(port_of(serve)) as box:
        assert [item["type"] for item in box.listen(0.3)] in ([], ["boot"])
        began = time.monotonic()
        box.hello()
        assert box.wait_for("snapshot", 5)["game"] is None
        assert box.wait_for("draw", 5)["face"] == 5
        assert time.monotonic() - began >= 0.6
        serve.wait_to_say("The scenario has ended")
        assert serve.end(signal.SIGINT) == 0


def test_hosts_come_and_go_and_find_the_starter_with_the_given_settings(tmp_path):
    config = tmp_path / "quiet.toml"
    config.write_text("volume = 1")
    with running("sim", "serve", "--pty", "--config", config) as serve:
        for _ in range(3):
            shown = dicebox("config", "show", "--port", port_of(serve).path).stdout
            assert all(line in shown for line in ("volume = 1", 'buttons = "shared"', "beams = 2"))
        assert serve.end(signal.SIGTERM) == 0


def test_a_failed_expect_ends_it_with_the_line(tmp_path):
    scenario = tmp_path / "wrong.play"
    scenario.write_text("game dice\nexpect win\n")
    with running("sim", "serve", "--pty", "--scenario", scenario) as serve, Connection(port_of(serve)) as box:
        box.hello()
        assert serve.end() == 1
        assert serve.said("line 2: expected win")


def test_a_wrong_scenario_is_refused_before_any_port_is_made(tmp_path):
    scenario = tmp_path / "wrong.play"
    scenario.write_text("pres 1 roll\n")
    result = dicebox("sim", "serve", "--pty", "--scenario", scenario)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "line 1" in result.stderr


def test_without_ptys_it_says_what_to_use(monkeypatch):
    monkeypatch.delattr(os, "openpty")
    result = dicebox("sim", "serve", "--pty")
    assert result.exit_code == 1
    assert "WSL" in result.stderr


@pytest.mark.slow
def test_it_plays_on_while_the_host_does_not_read_and_then_sends_a_snapshot():
    with Served() as board, serial.Serial(board.path, timeout=5) as host:
        host.write(wire.encode({"cmd": "hello"}))
        until(lambda: board.program.link.greeted)
        board.do(lambda: [board.box.configure({"volume": at % 5}) or board._send() for at in range(3000)])
        board.play("game dice; dice plain 2; press 1 roll; wait 600")
        assert board.events[-1]["face"] == 2
        seq = 0
        while (message := wire.decode(host.readline()))["seq"] == seq + 1 or not seq:
            seq = message["seq"]
        while message["type"] != "snapshot":
            message = wire.decode(host.readline())
        assert game_in(message).die.face == 2
