"""A replay on the watching page, on the test's clock: when it starts, what it shows, and when it ends."""

import asyncio
import re
import signal
import subprocess
import sys
import threading
from typing import NamedTuple

import aiohttp
import pytest

from dicebox_host.logs import reader
from dicebox_host.logs.replay import Replay
from dicebox_host.page.page_state import PageState
from dicebox_host.text import Words
from dicebox_host.web.replay_page import RELOAD_S, PageReplay
from tests.host.recorded import ONE_WIN, Recorded


class Frame(NamedTuple):
    time: float
    link: str
    place: str
    winner: int
    dim: bool
    remark: str


class Viewer:
    """Stands in for the page and the clock. Somebody watches from `comes` to `goes`."""

    def __init__(self, path, comes=0, goes=100, speed=1):
        self.time, self.comes, self.goes = 0.0, comes, goes
        self.frames, self.told = [], []
        tell = lambda event: self.told.append((self.time, event))  # noqa: E731
        PageReplay(reader.read(path), self, tell, threading.Event(), lambda: self.time, self.sleep).play(
            speed
        )

    @property
    def has_viewers(self):
        return self.comes <= self.time < self.goes

    def sleep(self, seconds):
        self.time += max(seconds, 1e-6)

    def publish(self, box, show, now, events, status):
        view = box.view()
        PageState().parts(box, show, now)
        self.frames.append(Frame(self.time, self.link, view.place, view.winner, view.dim, status(Words())))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def test_it_waits_on_its_own_first_state_for_a_viewer(path):
    Recorded().play("game kakerlakak players=2").listen().play("wait 500; press 1 roll; wait 1000").save(path)
    viewer = Viewer(path, comes=60)
    assert {frame.place for frame in viewer.frames} == {"game"}
    assert viewer.frames[0].time == 0
    assert 60 < viewer.told[0][0] < 63


@pytest.mark.parametrize(
    "afterwards",
    [
        "wait 100",
        "wait 700000",
        "press menu; wait 100; down menu; wait 900; up menu; wait 100",
        "press menu; press menu; wait 700000",
        "press menu; wait 3000; power-cycle; wait 500",
    ],
)
def test_it_stays_on_the_winner_until_the_page_is_closed(path, afterwards):
    Recorded().listen().play(f"{ONE_WIN}; {afterwards}").save(path)
    viewer = Viewer(path, goes=40)
    result = [frame for frame in viewer.frames if frame.link == "ended"]
    assert {(frame.place, frame.winner, frame.dim) for frame in result} == {("won", 1, False)}
    assert result[0].time < 10
    assert viewer.time == pytest.approx(40 + RELOAD_S, abs=0.1)
    assert [event for _, event in viewer.told] == list(Replay(reader.read(path)).events())


def test_a_log_that_breaks_off_at_the_win_still_ends_on_its_winner(path):
    board = Recorded().listen().play(ONE_WIN)
    del board.records[[record.get("event") for record in board.records].index("win") + 1 :]
    assert Viewer(board.save(path), goes=10).frames[-1].winner == 1


def test_a_game_that_was_left_lying_does_not_end_dozing(path):
    Recorded().listen().play("game kakerlakak players=2; press 1 roll; wait 700000").save(path)
    assert Viewer(path, goes=30).frames[-1][1:5] == ("ended", "game", 0, False)


@pytest.mark.parametrize("last", ["press 1 got-it", "press 1 roll", "press undo", "bug up a; bug down a"])
def test_it_goes_on_through_a_restart_and_says_so(path, last):
    steps = f"game kakerlaloop players=2; bug down a; press 1 roll; wait 700; {last}; wait 1200; power-cycle"
    Recorded().listen().play(f"{steps}; wait 500; bug down a; press 2 roll; wait 700").save(path)
    frames = Viewer(path, goes=10, speed=4).frames
    assert (frames[0].remark, frames[-1].link) == ("game.jsonl", "ended")
    assert "game.jsonl · The box has restarted." in [frame.remark for frame in frames]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
@pytest.mark.slow
def test_the_command_plays_to_a_page_and_ctrl_c_gives_the_verdict(path):
    async def watch(url):
        async with aiohttp.ClientSession() as client, client.ws_connect(url + "live") as live:
            parts = {}
            while parts.get("link", {}).get("state") != "ended":
                parts |= await live.receive_json()
            process.send_signal(signal.SIGINT)
            return parts["status"]["headline"]

    Recorded().listen().play(ONE_WIN).save(path)
    command = [
        sys.executable,
        "-m",
        "dicebox_host",
        "replay",
        path,
        "--web",
        "--no-browser",
        "--speed",
        "100",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert asyncio.run(watch(re.search(r"http://\S+", process.stderr.readline())[0])) == "Green wins!"
        printed, said = process.communicate()
    assert process.returncode == 0
    assert "Seat 1 wins!" in printed
    assert "The replay matches the log" in said
