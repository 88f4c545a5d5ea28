"""What the console's tests share. PYTEST_DONT_REWRITE, as they import it before pytest loads it."""

import pytest
from playwright.sync_api import expect

from harness.api import json_lines
from harness.browser import chromium, log_in, show
from served import PASSWORD

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_page(browser):
    """Fails the test on a script error, an alert, or anything that the page's own policy had to block."""
    pages, faults = [], []

    def make(**options):
        page = browser.new_page(**{"locale": "en", **options})
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.close()
    assert not faults, faults


@pytest.fixture
def console(new_page):
    """Adds a person, and opens a page as them."""

    def open_as(served, path, name="ada", role="admin", **options):
        served.admin.post("people", {"name": name, "role": role, "password": PASSWORD})
        page = new_page(**options)
        log_in(page, served.url, name, PASSWORD)
        show(page, served.url, path)
        return page

    return open_as


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def field(within, label):
    return within.get_by_label(label, exact=True)


def submit(page, verb="Save", **typed):
    """Fills the dialog's fields, by their labels, and waits for it to close."""
    form = page.get_by_role("dialog").last
    for label, text in typed.items():
        field(form, label.replace("_", " ")).fill(text)
    button(form, verb).click()
    expect(page.locator("dialog form")).to_have_count(0)


def send(served, *records, to="news"):
    served.admin.post(f"records/{to}", json_lines(list(records)))


def outcome(page):
    """What the latest step on many rows says of them."""
    return page.locator("main > .notice").first
