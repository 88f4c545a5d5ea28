"""Two people press the same button on pages that they opened together. It acts once."""

import re

from playwright.sync_api import expect

from console_fixtures import button, send
from harness.browser import show
from harness.postings import made_up
from served import Served, article

pytest_plugins = ["console_fixtures"]

TOLD = re.compile("changed|there is no")

# The page, its button, and the dialog's.
ACTIONS = [
    ("rules?q=title-site-suffix", "Turn off title-site-suffix", None),
    ("sources", "Delete", "Delete"),
    ("anomalies/1", "Dismiss", None),
    ("anomalies/2", "Push anyway", None),
    ("postings/1", "Unlist", None),
    ("companies/{company}", "Disable", None),
    ("duplicates", "Send after all", "Send after all"),
]


def test_an_action_is_taken_once(winnow, database, console):
    served = Served(winnow, database)
    served.admin.post("sources", {"name": "evening"})
    send(served, article(1, title=""), article(2, title=""), article(3), article(3))
    served.seen(4)
    send(served, *made_up(1), to="job")
    job = served.daemon.wait_for(lambda: served.admin.get("postings/1")["job"])
    first, second = (console(served, "", name=name) for name in ("ada", "lin"))
    second.clock.install()
    for path, label, verb in ACTIONS:
        for page in (first, second):
            page.reload()
            show(page, served.url, path.format(company=job["company_id"]))
        entries = len(served.admin.items("audit", who="ada"))
        # So that the second page does not hear of the change first.
        second.clock.pause_at(second.evaluate("Date.now()") / 1000 + 1)
        for page in (first, second):
            with page.expect_response(
                lambda reply: reply.request.method != "GET" and "preview" not in reply.url
            ):
                if verb:
                    button(page, label).click()
                button(page.get_by_role("dialog") if verb else page, verb or label).dblclick()
        second.clock.resume()
        expect(second.locator(".notice:is(.bad, .warn)").filter(has_text=TOLD).first).to_be_visible()
        assert len(served.admin.items("audit", who="ada")) == entries + 1, path
        # A step on many rows is audited before it is known to find none.
        assert [each for each in served.admin.items("audit", who="lin") if each["name"] != "bulk"] == [], path
