"""Keeps the settings and the saved game in a folder, safe from a power cut."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dicebox.pico.files import Files
from dicebox_host.errors import UserError


class Folder:
    """An SD card can take a second to confirm a write, so another thread waits for that."""

    def __init__(self, path: Path) -> None:
        try:
            path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        except OSError as error:
            raise UserError(
                f"Games can't be saved in {path} ({error.strerror}). Name another folder with --data."
            ) from None
        self._path = path
        self._writer = ThreadPoolExecutor(1)
        self._failures: list[OSError] = []
        self.read = Files(str(path)).read

    def write(self, name: str, data: bytes) -> None:
        """Raises the OSError of an earlier write, if that failed."""
        self._writer.submit(self._write, name, data)
        if self._failures:
            raise self._failures.pop()

    def close(self) -> None:
        self._writer.shutdown()
        if self._failures:
            raise UserError(f"The last save to {self._path} failed ({self._failures[-1].strerror}).")

    def _write(self, name: str, data: bytes) -> None:
        # By a rename: the firmware may start on the twin file before it hears that this write failed.
        draft = self._path / f"{name}.new"
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path / name)
        except OSError as error:
            self._failures.append(error)
