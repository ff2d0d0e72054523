"""`dicebox run` as its user meets it: a process, in real time, on a stand-in Raspberry Pi."""

import asyncio
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import aiohttp
import pytest

from dicebox_host.link.connection import Connection
from dicebox_host.link.ports import Port

pytestmark = [pytest.mark.skipif(sys.platform == "win32", reason="needs a pty"), pytest.mark.timeout(120)]


@pytest.fixture
def run(blinka, tmp_path):
    command = [
        sys.executable,
        "-m",
        "tests.host.blinka.raspberry_pi",
        "run",
        "--data",
        str(tmp_path / "data"),
    ]
    (tmp_path / "quiet.toml").write_text("volume = 1\n")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*command, "--config", str(tmp_path / "quiet.toml")],
        cwd=Path(__file__).parents[3],
        text=True,
        bufsize=1,
        **pipes,
    ) as process:
        yield process
        process.kill()


def press(run, line, name):
    """Waits for each edge to be reported, so that a busy machine can't miss the press."""
    for active in (name, ""):
        print(active, file=run.stdin)
        assert line.wait_for("edge", 30)
        time.sleep(0.05)


async def page_tells_of_a_roll(url):
    async with aiohttp.ClientSession() as session, session.ws_connect(url + "live") as page:
        async for message in page:
            if any(
                "roll" in event["text"] and event["seat"] == 1 for event in message.json().get("events", [])
            ):
                return True
    return False


@pytest.mark.slow
def test_a_game_is_joined_watched_on_the_page_and_port_and_stopped(run):
    url = run.stdout.readline().strip()
    path = next(words for words in run.stderr if "--port" in words).split()[-1]
    with Connection(Port(path)) as line:
        assert line.hello(30)["machine"] == "RASPBERRY_PI_4B"
        assert line.wait_for("snapshot", 30)["settings"]["volume"] == 1
        for name in ("roll-1", "roll-2", "got-it-1", "menu", "roll-1"):
            press(run, line, name)
        while line.wait_for("event", 30)["event"] != "roll":
            pass
    assert asyncio.run(page_tells_of_a_roll(url))
    assert "times a second" in run.stderr.readline()
    run.send_signal(signal.SIGINT)
    assert json.loads(run.stdout.read()) == {"lamps": [], "leds": 0, "claimed": [], "duty": 0}
    assert run.wait() == 0
