"""Offers an emulated Pico on a pty, for real mpremote and pyserial."""

import contextlib
import os
import select
import threading
import time
import tty

_STEP_MS = 2
_BACKLOG = 4096  # bytes that may wait, each way, before the sender is held up


class SerialPort:
    """Inside a `with`, the board runs by itself, at most `speed` times as fast as real time, behind `path`.

    `path` is a link that behaves like a USB port: it goes away at a reset or a power cut, breaking any open
    connection, and comes back when the board has enumerated. The board sees the port being opened and
    closed. Other threads may still set pins, cut the power and read the logs, but not `run` or `exec`.
    """

    def __init__(self, pico, path, speed=1.0):
        self.path = str(path)
        self._pico = pico
        self._speed = speed
        self._master = None
        self._made_at = None  # the Start that this pty belongs to
        self._host = None
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self):
        self._set_host("reading")
        self._pico.run_until(lambda: self._pico.connected)
        self._follow_usb()
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._leaving.set()
        self._thread.join()
        self._unplug()
        self._set_host("reading")

    def _serve(self):
        while not self._leaving.is_set():
            due = time.monotonic() + _STEP_MS / 1000 / self._speed
            with self._pico.lock:
                self._follow_usb()
                if self._master is not None:
                    self._carry()
                self._pico.run(_STEP_MS)
            time.sleep(max(0, due - time.monotonic()))

    def _follow_usb(self):
        pico = self._pico
        if not pico.connected or self._made_at is not pico.starts[-1]:
            self._unplug()
        if not pico.connected:
            self._set_host("reading")  # an absent host would never enumerate it
        elif self._master is None:
            self._master, slave = os.openpty()
            tty.setraw(slave)
            os.set_blocking(self._master, False)
            os.symlink(os.ttyname(slave), self.path)
            os.close(slave)
            self._made_at = pico.starts[-1]

    def _unplug(self):
        if self._master is not None:
            os.unlink(self.path)
            os.close(self._master)
            self._master = None

    def _carry(self):
        pico = self._pico
        poll = select.poll()
        poll.register(self._master, select.POLLIN)
        flags = dict(poll.poll(0)).get(self._master, 0)
        if flags & select.POLLIN and pico.unsent < _BACKLOG:
            with contextlib.suppress(OSError):
                pico.send(os.read(self._master, _BACKLOG))
        if flags & select.POLLHUP:  # nobody has the port open
            pico.serial.clear()
            self._set_host("absent")
            return
        if pico.serial:
            with contextlib.suppress(OSError):
                del pico.serial[: os.write(self._master, pico.serial)]
        self._set_host("stalled" if len(pico.serial) > _BACKLOG else "reading")

    def _set_host(self, mode):
        if mode != self._host:
            self._host = mode
            self._pico.set_host(mode)
