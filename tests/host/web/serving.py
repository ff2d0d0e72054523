"""Serves the page for a test: by `dicebox sim`, by its server with a stopped clock, or as the built site."""

import asyncio
import hashlib
import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from dicebox_host.page.frame import Frame
from dicebox_host.page.stage import Stage
from dicebox_host.web import simulator
from dicebox_host.web.server import PageServer
from tests.programs import need

ROOT = Path(__file__).parents[3]
SIM = [sys.executable, "-m", "dicebox_host", "sim", "--no-browser"]
PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}
SUB_PATH = "/kakerla/"


@contextmanager
def command(*arguments, program=SIM):
    """Gives the process, and the first line that it prints."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*program, *map(str, arguments)], cwd=ROOT, **pipes) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.terminate()


@contextmanager
def serving(session, language=None, frame=None):
    """The session is behind every screen. No time passes but what the test gives it."""
    stage, stop = Stage(frame or Frame(), lambda: 0, session), threading.Event()
    server = PageServer(0, stage, language)
    thread = threading.Thread(target=lambda: asyncio.run(simulator.run(server, stage, stop)))
    thread.start()
    try:
        yield server.url
    finally:
        stop.set()
        thread.join()


def built_site():
    """The site's folder. It is built again only when a source has changed, and asks only npm and PyPI."""
    from tools.site import build

    need("npm")
    wheels, images = (os.environ.get(name) for name in ("DICEBOX_WHEELS", "DICEBOX_IMAGES"))
    stamp = hashlib.sha256(repr((wheels, images)).encode())
    for top in "firmware", "simulator", "host", "tools", "hardware", "docs":
        for path in sorted((ROOT / top).rglob("*.*")):
            if path.suffix != ".pyc":
                stamp.update(f"{path} {path.stat().st_mtime_ns}".encode())
    folder = ROOT / "build" / "test-sites" / stamp.hexdigest()[:16]
    if not folder.exists():
        draft = folder.with_suffix(f".{os.getpid()}")
        build.write(build.site(build.Sources(wheels and Path(wheels), images and Path(images)), print), draft)
        for other in folder.parent.iterdir():
            if other.stem != folder.name:
                shutil.rmtree(other, ignore_errors=True)
        if folder.exists():  # another worker of pytest was quicker
            shutil.rmtree(draft)
        else:
            draft.rename(folder)
    return folder


class _UnderSubPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if inside else "/outside-the-site")

    def handle(self):
        with suppress(ConnectionError):  # the browser was closed in the middle of a download
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def file_server(folder):
    """Python's plain file server, on the loopback. Like GitHub Pages, it has the site under a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_UnderSubPath, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


def fast(times):
    """A `script` for `visit`, or part of one. On the site, the session's clock runs that much faster."""
    return f"/* speed {times} */"


def installed(page):
    """Waits until the site is on the device, and the page is served from there."""
    page.evaluate(
        """async () => {
            await navigator.serviceWorker.ready;
            while (!navigator.serviceWorker.controller) await new Promise((go) => setTimeout(go, 20));
        }"""
    )
