"""The monitor as a process, with pyserial, against virtual boxes on ptys."""

import io
import json
import os
import re
import signal
import threading
import urllib.request

import pytest
import serial
from rich.console import Console

from dicebox_host.link import ports, reconnecting
from dicebox_host.link.ports import Port
from dicebox_host.link.reconnecting import ReconnectingLink
from dicebox_host.logs.writer import LogWriter
from dicebox_host.monitor import words
from dicebox_host.monitor.session import MonitorSession
from dicebox_host.terminal.screens import Dashboard
from dicebox_host.text import Words
from tests.host.flash.usb import device, usb  # noqa: F401
from tests.host.recorded import ONE_WIN
from tests.host.served import Served, dicebox, json_lines, running, timeless, until

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pty")
TRACEBACK = [
    "Traceback (most recent call last):",
    '  File "main.py", line 81, in <module>',
    '  File "dicebox/box.py", line 7, in [bold]advance',
    "MemoryError: memory allocation failed",
]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "game.jsonl"


def monitoring(path, log, *words, **options):
    return running("monitor", "--port", path, "--log", log, *words, **options)


def replayed(log):
    result = dicebox("replay", log, "--json")
    assert result.exit_code == 0, result.stderr
    return json_lines(result.stdout)


@pytest.mark.slow
def test_it_prints_what_sim_run_does_through_power_cycles(tmp_path, log):
    scenario = tmp_path / "game.play"
    steps = "game kakerlaloop players=2; bug down a; press 1 roll; wait 1700; power-cycle; power-cycle"
    scenario.write_text(f"{steps}; press menu; press 2 roll; wait 600".replace(";", "\n"))
    expected = json_lines(dicebox("sim", "run", scenario, "--json", "--seed", 7).stdout)
    with running(
        "sim", "serve", "--pty", "--build", "hand-wired", "--scenario", scenario, "--seed", 7
    ) as serve:
        until(lambda: serve.out)
        with monitoring(serve.out[0].strip(), log, "--json") as monitor:
            serve.wait_to_say("has ended")
            assert monitor.end(signal.SIGINT) == 0
    assert timeless(monitor.events()) == timeless(expected)
    assert replayed(log) == monitor.events()


@pytest.mark.parametrize("kill", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.slow
def test_it_joins_in_mid_game_and_a_kill_costs_nothing_of_the_log(kill, log):
    with Served() as board:
        board.play("game kakerlakak players=2; press 2 roll; wait 600; press 2 got-it")
        missed = len(board.events)
        with monitoring(board.path, log, "--json") as monitor:
            monitor.wait_to_say(
                "Seat 2 to roll the cutlery die a second time; scores (of 5) seat 1: 0, seat 2: 1"
            )
            board.play("press 2 roll; wait 600")
            until(lambda: monitor.events() == board.events[missed:])
            assert monitor.end(getattr(signal, kill)) == (-9 if kill == "SIGKILL" else 0)
        assert monitor.said(words.standing(board.box.view(), Words())) == (kill != "SIGKILL")
        assert replayed(log) == board.events[missed:]
        board.play("press 1 roll; expect tumble die=chef")


def test_it_waits_for_an_unplugged_box(tmp_path, log):
    link = tmp_path / "box"
    with Served() as first, Served() as second:
        link.symlink_to(first.path)
        with monitoring(link, log) as monitor:
            monitor.wait_to_say("In the lobby")
            link.unlink()
            first.unplug()
            monitor.wait_to_say("went away")
            second.play("game kakerlaloop players=2")
            link.symlink_to(second.path)
            monitor.wait_to_say("FREEZE")
            second.play("press menu")
            until(lambda: "Thaw" in "".join(monitor.out))


@pytest.mark.slow
def test_a_traceback_is_shown_whole_and_then_the_silence(log):
    with Served() as board, monitoring(board.path, log, "--json") as monitor:
        monitor.wait_to_say("In the lobby")
        board.hung = True
        board.say(b'{"type":"ti' + "\r\n".join([*TRACEBACK, "\x1b[2J", ""]).encode())
        monitor.wait_to_say("is silent")
        assert monitor.said("".join(f"box: {line}\n" for line in [*TRACEBACK, "\\x1b[2J"]))
        board.hung = False
        monitor.wait_to_say("is back")
        assert monitor.out == []
    assert "MemoryError" in log.read_text()


def test_a_reader_that_has_gone_ends_it_quietly(log):
    reading, writing = os.pipe()
    os.close(reading)
    with Served() as board, monitoring(board.path, log, "--json", stdout=writing) as monitor:
        os.close(writing)
        monitor.wait_to_say("In the lobby")
        board.play("game dice")
        assert monitor.end() == 0
    assert not monitor.said("Error")
    assert replayed(log) == board.events


@pytest.mark.slow
def test_a_reader_that_stalls_costs_nothing_of_the_log(log):
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with pytest.raises(BlockingIOError):
        while True:
            os.write(writing, b"\n" * 4096)
    os.set_blocking(writing, True)
    with Served() as board, monitoring(board.path, log, "--json", stdout=writing) as monitor:
        monitor.wait_to_say("In the lobby")
        board.play(ONE_WIN)
        assert monitor.end(signal.SIGTERM) == 0
    os.close(reading)
    os.close(writing)
    assert replayed(log) == board.events


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_ends_the_log_and_not_the_monitor_which_fails_in_the_end():
    with Served() as board, monitoring(board.path, "/dev/full", "--json") as monitor:
        monitor.wait_to_say("The log ends here: No space left")
        monitor.wait_to_say("In the lobby")
        board.play("game dice")
        until(monitor.events)
        assert monitor.end(signal.SIGINT) == 1
    assert monitor.err[-1].startswith("Error: The log /dev/full is incomplete: No space left")
    assert not monitor.said("The log is")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_output_ends_it_with_one_error_and_a_whole_log(log):
    with (
        Served() as board,
        open("/dev/full", "w") as full,
        monitoring(board.path, log, stdout=full) as monitor,
    ):
        monitor.wait_to_say("In the lobby")
        board.play("game dice")
        assert monitor.end() == 1
    assert monitor.err[-1].startswith("Error: The output can't be written")
    assert replayed(log) == board.events


@pytest.mark.slow
def test_it_speaks_german_and_uses_names_but_its_log_does_neither(log):
    dicebox("names", "1=Jörg")
    with Served() as board, monitoring(board.path, log, "--language", "de") as monitor:
        monitor.wait_to_say("Spielauswahl")
        board.play(ONE_WIN)
        until(lambda: "Jörg gewinnt!" in "".join(monitor.out))
        board.unplug()
        monitor.wait_to_say("Die virtuelle Box")
    assert "The virtual box" in log.read_text()
    assert json.dumps("Jörg") not in log.read_text()


@pytest.mark.slow
def test_it_follows_a_change_of_names_and_each_game_keeps_its_own(log):
    dicebox("names", "1=Mia", "2=Tom")
    with Served() as board, monitoring(board.path, log) as monitor:
        monitor.wait_to_say("In the lobby")
        for name, changes in ("Mia", ["1=Tom", "2=Mia"]), ("Tom", ["1=Oma"]):
            board.play(ONE_WIN)
            until(lambda name=name: f"{name} wins!" in "".join(monitor.out))
            dicebox("names", *changes)
    people = json.loads(dicebox("stats", log, "--json").stdout)["people"]
    assert people == {name: {"played": 2, "won": 1} for name in ("Mia", "Tom")}
    assert re.findall(r"(\w+) wins!", dicebox("replay", log).stdout) == ["Mia", "Tom"]
    assert "Mia" not in log.read_text()


@pytest.mark.parametrize("twin_comes", ["before", "after"])
def test_it_follows_a_renumbered_box_and_no_other_with_its_serial_number(twin_comes, usb, monkeypatch):  # noqa: F811
    monkeypatch.setattr(reconnecting, "_TWINS_AGAIN_S", 0)
    with Served() as ours, Served() as twin, Served() as ours_again:
        usb += [device(ours.path), *[device(twin.path)] * (twin_comes == "before")]
        with ReconnectingLink(ports.find(ours.path)) as link:
            usb[1:] = [device(twin.path)]
            until(lambda: link.poll() and link.feed.hello)
            ours.unplug()
            del usb[0]
            until(lambda: not link.poll() and not link.plugged_in)
            assert [record for _ in range(20) for record in link.poll()] == []
            usb.append(device(ours_again.path))
            until(lambda: link.poll() and link.plugged_in)
            assert (link.port.path, twin.program.link.greeted) == (ours_again.path, False)


class Page:
    def __init__(self):
        self.events, self.winner = [], 0

    def publish(self, box, show, now, events, status):
        self.events += events
        self.winner = box.view().winner


class Terminal(io.StringIO):
    """Takes nothing while it is paused, as a console on Windows after a click."""

    def __init__(self):
        super().__init__()
        self.running = threading.Event()

    def write(self, text):
        self.running.wait()
        return super().write(text)


@pytest.mark.slow
def test_a_paused_terminal_stops_neither_the_log_nor_the_page(log):
    terminal, page = Terminal(), Page()
    with (
        Served() as board,
        ReconnectingLink(Port(board.path)) as link,
        LogWriter(log) as writer,
        Dashboard(Console(file=terminal, force_terminal=True), Words()) as screen,
    ):
        try:
            session = MonitorSession(link, writer, screen, page, Words())
            until(lambda: session.step() or session.mirror.known)
            screen.note("a note")
            board.begin(ONE_WIN)
            until(lambda: session.step() or page.winner)
            assert (page.events, replayed(log), terminal.getvalue()) == (board.events, board.events, "")
        finally:
            terminal.running.set()
        until(lambda: session.step() or "Seat 1 wins!" in terminal.getvalue())


def test_the_log_goes_to_the_data_folder_where_stats_finds_it(tmp_path, monkeypatch):
    monkeypatch.setenv("DICEBOX_DATA", str(tmp_path))
    with Served() as board, running("monitor", "--port", board.path) as monitor:
        monitor.wait_to_say("In the lobby")
        board.play(ONE_WIN)
        monitor.end(signal.SIGINT)
    assert monitor.said(f"The log is {tmp_path}/logs/")
    assert "1 played, 1 won" in dicebox("stats").stdout


@pytest.mark.slow
def test_web_serves_a_page_and_is_given_the_events(log):
    with Served() as board, monitoring(board.path, log, "--web", "--no-browser", "--json") as monitor:
        monitor.wait_to_say("In the lobby")
        url = re.search(r"http://\S+", "".join(monitor.err))[0]
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
            assert b"<html" in page.read()
        board.play(ONE_WIN)
        assert monitor.end(signal.SIGINT) == 0
    assert monitor.events() == board.events


@pytest.mark.slow
def test_a_missing_busy_or_silent_port_gets_one_message_and_leaves_no_log(tmp_path, log):
    def message(path):
        result = dicebox("monitor", "--port", path, "--log", log, "--json")
        assert (result.exit_code, result.stdout, log.exists()) == (1, "", False)
        return result.stderr

    assert "There is no port" in message(tmp_path / "nothing")
    with Served() as board:
        with serial.Serial(board.path, exclusive=True):
            assert "is in use" in message(board.path)
        board.hung = True
        assert "No dice box answers" in message(board.path)
