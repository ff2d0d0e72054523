"""Shows somebody else's box on a page that only watches."""

import asyncio
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any, Self

from dicebox.box import Box
from dicebox.show import Show
from dicebox_host.web.portrait import Portrait
from dicebox_host.web.server import PageServer


class WatchPage:
    """Serves from a thread of its own while the `with` lasts. Raises UserError if the port is in use."""

    def __init__(self, port: int = 0, open_browser: bool = True) -> None:
        self._server = PageServer(port)
        self.url = self._server.url
        self._open_browser = open_browser
        self._portrait = Portrait()
        self._drawing = threading.Lock()
        self._started: Future[asyncio.AbstractEventLoop] = Future()
        self._finished = asyncio.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        self._started.result()
        if self._open_browser:
            self._server.open_browser()
        return self

    def __exit__(self, *failure: object) -> None:
        self._started.result().call_soon_threadsafe(self._finished.set)
        self._thread.join()

    def publish(
        self, box: Box, show: Show, now: int, events: Iterable[dict[str, Any]] = (), status: str = ""
    ) -> None:
        """Call it about 30 times a second, from the thread that drives the box, which is read only here.

        `now` is the time to draw, in ticks. `events` are the new ones. `status` is a line about the link.
        """
        with self._drawing:
            for event in events:
                self._portrait.hear(event)
            parts = self._portrait.parts(box, show, now) | {"status": status}
            self._started.result().call_soon_threadsafe(self._server.publish, parts)

    async def _serve(self) -> None:
        try:
            async with self._server.running():
                self._started.set_result(asyncio.get_running_loop())
                await self._finished.wait()
        except Exception as error:
            if self._started.done():
                raise
            self._started.set_exception(error)
