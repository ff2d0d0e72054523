"""Measures the built site in Chromium, on the loopback: `python -m tests.bench.site`."""

import gzip
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench.figures import p99
from tests.host.web.serving import built_site, file_server
from tests.programs import need
from tools.site import build, fetching

MOST_MB, MOST_TIMES_BARE, MOST_TOUCH_MS = 8, 1.3, 50
STARTS, TOUCHES, THROTTLE = 3, 200, 4
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

BARE_PAGE = '<script type="module" src="bare.js"></script>'
BARE_SCRIPT = """new Worker("bare-worker.js", { type: "module" }).onmessage = () => {
    document.body.dataset.connected = true;
};"""
BARE_WORKER = (
    'import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));'
)
NOTE_TIMES = """window.times = {};
new MutationObserver(() => {
    for (const name in document.body.dataset) times[name] ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-ready", "data-connected"] });"""

# Chromium throttles only a page's main thread. This does the same to the worker: before it posts and after
# each frame, it spins for three times as long as it has just worked. It also runs the game's clock eight
# times as fast, which only shortens the waits between the touches.
SLOW_WORKER = f"""{{
const now = performance.now.bind(performance), post = self.postMessage, every = self.setInterval;
let began;
const spin = () => {{
    const until = now() + {THROTTLE - 1} * (now() - (began ?? now()));
    while (now() < until);
    began = now();
}};
addEventListener("message", () => {{ began = now(); }});
self.throttle = () => {{ self.postMessage = (message) => {{ spin(); post(message); }}; }};
self.setInterval = (frame, ms) => every(() => {{ began = now(); frame(); spin(); }}, ms);
performance.now = () => 8 * now();
}}
"""
NOTE_SOUNDS = """window.delays = [];
window.answers = [];
let touched, asked;
const note = (event) => { touched = asked = event.target.closest(".roll") && event.timeStamp; };
addEventListener("pointerdown", note, true);
window.Worker = class extends Worker {
    onAnswer = this.addEventListener("message", ({ data }) => {
        if (!(asked && data.includes?.('"tune"'))) return;
        answers.push(performance.now() - asked);
        asked = null;
    });
};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
    start.call(this, when);
    if (touched) delays.push(performance.now() - touched);
    touched = null;
};"""


def megabytes(folder):
    kept = (
        path for path in folder.rglob("*.*") if build.is_kept_offline(path.relative_to(folder).as_posix())
    )
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in kept) / 1e6


def start(browser, url, way=None):
    """With nothing cached: the ms until the first screen works, and until that way's screen plays."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.add_init_script(NOTE_TIMES)
        page.goto(url)
        if way:
            page.wait_for_selector("body[data-ready]")
            page.tap(f"a[href*='{way}.html']")
        page.wait_for_selector("body[data-connected]", state="attached", timeout=120_000)
        return page.evaluate("times")


def touch_delays(browser, url):
    """The ms from each touch until its sound is scheduled, and until the firmware's answer has come."""
    with browser.new_context(**PHONE, service_workers="block") as context:
        page = context.new_page()
        page.add_init_script(NOTE_SOUNDS)
        page.goto(url + "phone.html")
        page.tap("[data-game=kakerlaloop]", timeout=120_000)
        page.workers[0].evaluate("throttle()")
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        for count in range(TOUCHES):
            page.wait_for_selector(".side[data-ready=true]")
            page.touchscreen.tap(180, 300)
            page.wait_for_timeout(200)  # so that Playwright's own polling isn't part of the delay
            while page.evaluate("Math.min(delays.length, answers.length)") <= count:
                page.wait_for_timeout(50)
        return page.evaluate("[delays, answers]")


def main(scratch):
    site = built_site()
    bare = shutil.copytree(fetching.pyodide(), scratch / "bare")
    for name, text in ("index.html", BARE_PAGE), ("bare.js", BARE_SCRIPT), ("bare-worker.js", BARE_WORKER):
        (bare / name).write_text(text)
    slow = shutil.copytree(site, scratch / "slow", ignore=shutil.ignore_patterns("*.uf2"))
    (slow / "worker.js").write_text(SLOW_WORKER + (site / "worker.js").read_text())

    with file_server(site) as url, file_server(scratch) as others, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=need("chromium", "chromium-browser", "google-chrome")
        )
        pages = {"bare": (others + "bare/",), "phone": (url, "phone"), "play": (url, "play")}
        runs = [{name: start(browser, *page) for name, page in pages.items()} for _ in range(STARTS)]
        delays, answers = touch_delays(browser, others + "slow/")

    ms = {name: statistics.median(run[name]["connected"] for run in runs) for name in pages}
    first = statistics.median(run["phone"]["ready"] for run in runs)
    size = megabytes(site)
    lacking = ", without cffi and pymunk" * (not list(site.glob("python/*.whl")))
    print(f"site: {size:.2f} MB gzipped{lacking} (goal {MOST_MB})")
    print(f"site: first screen after {first:.0f} ms, bare Pyodide after {ms['bare']:.0f} ms (goal: sooner)")
    for name in "phone", "play":
        times = ms[name] / ms["bare"]
        print(
            f"site: {name}.html plays after {ms[name]:.0f} ms, {times:.2f} of bare (goal {MOST_TIMES_BARE})"
        )
    for what, each in (
        (f"its sound (goal {MOST_TOUCH_MS} at p99)", delays),
        ("the firmware's answer", answers),
    ):
        print(
            f"site: throttled {THROTTLE} times, from {len(each)} touches to {what}: "
            f"median {statistics.median(each):.1f} ms, p99 {p99(each):.1f}, worst {max(each):.1f}"
        )
    slow_start = first > ms["bare"] or max(ms["phone"], ms["play"]) > MOST_TIMES_BARE * ms["bare"]
    return size > MOST_MB or slow_start or p99(delays) > MOST_TOUCH_MS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder)))
