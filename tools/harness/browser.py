"""The Chromium on PATH, driven by Playwright."""

import contextlib
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, Page, sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]

# The console marks each part that still waits for its data.
IS_LOADED = "document.querySelector('main > *') && !document.querySelector('[aria-busy=true]')"

LIST_PAGES = (
    *("pipeline", "actors", "anomalies", "duplicates", "statistics", "fields", "learning", "alerts"),
    *("records", "postings", "companies", "likely", "tree", "rules", "types", "extraction", "sources"),
    *("push-interfaces", "people", "tokens", "audit"),
)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        raise FileNotFoundError("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


def log_in(page: Page, url: str, name: str, password: str) -> None:
    """Through the API, whose cookie the page then shares."""
    page.request.post(
        f"{url}/api/v1/session",
        data={"name": name, "password": password},
        headers={"X-Requested-With": "winnow"},
        fail_on_status_code=True,
    )


def show(page: Page, url: str, path: str) -> None:
    """Opens a page of the console, and waits for its data."""
    page.goto(f"{url}/#/{path}")
    page.evaluate("new Promise(requestAnimationFrame)")
    page.locator("main > *").first.wait_for()
    page.locator("[aria-busy=true]").first.wait_for(state="detached")
