"""Every page of the console in Chromium, from a fresh navigation to the first frame with all its data."""

import math
from functools import partial

from playwright.sync_api import Page

from bench.paths.commands import PASSWORD
from bench.paths.stopwatch import Reading, Stopwatch
from harness.api import Api
from harness.browser import IS_LOADED, LIST_PAGES, chromium, log_in

STOPWATCH = f"""window.loaded = new Promise((done) => new MutationObserver(() => {{
  if ({IS_LOADED}) requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}}).observe(document, {{subtree: true, childList: true, attributes: true}}))"""
FILTERED = (
    "anomalies?rule=title-garbled&person=person-3",
    "statistics?by=site&days=30",
    "anomalies?rule=required&state=all&as=counted",
    "records?q=北京",
    "postings?state=discarded",
    "postings?q=工程师",
    "companies?q=科技",
    "tree?type=news&field=title",
)


def load(page: Page, address: str) -> Reading:
    page.goto("about:blank")
    page.goto(address)
    taken = page.evaluate("window.loaded")
    if errors := page.get_by_role("alert").all_inner_texts():
        return Reading(math.inf, note=f"FAILED: {' '.join(errors[0].split())}")
    requests = page.evaluate("performance.getEntriesByType('resource').map((r) => [r.duration, r.name])")
    duration, name = max(requests)
    heap = page.evaluate("performance.memory.usedJSHeapSize")
    return Reading(taken, heap / 2**20, f"{name.partition('?')[0].split('/', 3)[3]} took {duration:.0f} ms")


def time_pages(api: Api, stopwatch: Stopwatch) -> dict[str, float]:
    """Gives each one's median."""
    items = [f"{name}/{api.get(name)['items'][0]['id']}" for name in ("anomalies", "postings", "companies")]
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.add_init_script(STOPWATCH)
        log_in(page, api.url, "bench", PASSWORD)
        load(page, f"{api.url}/#/people")  # The browser's own start is no page's fault.
        return {
            path: stopwatch.time("page", path, partial(load, page, f"{api.url}/#/{path}"))
            for path in (*LIST_PAGES, *items, "records/1", *FILTERED)
        }
