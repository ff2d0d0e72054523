"""The browser that the page's tests drive."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import need

PATIENCE_MS = 60_000  # only a failing test waits this long


# Not for the session: while it lasts, Playwright keeps other tests from running an event loop.
@pytest.fixture(scope="module")
def browser():
    chromium = need("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if a script does, or if anything is asked of another address."""
    contexts, faults = [], []

    def open_page(url, script=None, **device):
        device = {"viewport": {"width": 1200, "height": 760}, "reduced_motion": "reduce"} | device
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: _is_fault(line) and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        if script:
            page.add_init_script(script)
        page.goto(url)
        expect(page.locator("body")).to_have_attribute("data-connected", "true")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def _is_fault(line):
    """A test's server may stop before its page, in the middle of a request."""
    return line.type == "error" and not re.search(
        "WebSocket connection|net::ERR_(CONNECTION|EMPTY)", line.text
    )
