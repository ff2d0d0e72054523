import importlib.util
from types import SimpleNamespace

import pytest

from dicebox_host.blinka import board
from tests.host.blinka.raspberry_pi import RaspberryPi
from tests.programs import missing


@pytest.fixture
def blinka():
    if importlib.util.find_spec("adafruit_blinka") is None:
        missing("adafruit-blinka is not installed")


@pytest.fixture
def pi(blinka):
    with RaspberryPi().beneath_blinka() as pi:
        yield pi


@pytest.fixture
def clock(monkeypatch):
    """The board's time, which passes only when a test or the board's own rest says so."""
    clock = SimpleNamespace(ns=0)
    clock.perf_counter_ns = lambda: clock.ns
    clock.sleep = lambda seconds: setattr(clock, "ns", clock.ns + round(seconds * 1e9))
    monkeypatch.setattr(board, "time", clock)
    return clock
