"""A pseudo-terminal in place of the Pico's USB port, so that doctor, config and monitor work here too."""

import os
import sys


class Port:
    """Neither reading nor writing ever waits. Windows has no pseudo-terminals, so there `path` is None."""

    def __init__(self) -> None:
        self.path: str | None = None
        if sys.platform == "win32":
            return
        import tty

        self._master, slave = os.openpty()
        tty.setraw(slave)
        self.path = os.ttyname(slave)
        os.close(slave)  # from now on, reading the master tells whether anyone has the port open
        os.set_blocking(self._master, False)
        self._attended = False

    def read(self) -> bytes:
        if not self.path:
            return b""
        try:
            data = os.read(self._master, 256)
        except BlockingIOError:
            self._attended = True
            return b""
        except OSError:
            data = b""
        self._attended = bool(data)
        return data

    def write(self, data: memoryview) -> int:
        if not self.path or not self._attended:
            return len(data)  # as USB drops what nobody listens to
        try:
            return os.write(self._master, data)
        except OSError:
            return 0

    def close(self) -> None:
        if self.path:
            os.close(self._master)
