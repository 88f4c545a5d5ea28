"""Lists find what they show, and name each row's present state."""

from playwright.sync_api import expect

from console_fixtures import field, send
from harness.browser import show
from harness.postings import made_up
from harness.provider import control, endpoint
from served import Served, article

pytest_plugins = ["console_fixtures"]


def test_postings_and_companies_are_found_by_two_words_and_when_unlisted(winnow, database, console):
    served = Served(winnow, database)
    send(served, *made_up(3), to="job")
    served.daemon.wait_for(lambda: len(served.admin.items("postings", state="written")) == 3)
    job = served.admin.call("PATCH", "postings/2/job", {"title": "订单平台主程", "status": 1})
    served.admin.call("PATCH", f"companies/{job['company_id']}", {"short_name": "云帆数据"})
    page = console(served, "postings")
    page.get_by_role("link", name="Unlisted").click()
    expect(page.locator("tbody td.main")).to_have_text(["订单平台主程"])
    show(page, served.url, "postings?q=主程 云帆")
    expect(page.locator("tbody td.main")).to_have_text(["订单平台主程"])
    show(page, served.url, "companies")
    field(page, "Search by name").fill("数据 云帆")
    expect(page.locator("tbody td.main")).to_have_text(["云帆数据"])


def test_a_record_that_waits_for_its_fields_says_so(winnow, database, console, fake_provider):
    model = fake_provider()
    control(model, faults=[{"kind": "no_money"}])
    served = Served(winnow, database, ai={"endpoints": [endpoint(model)]})
    winnow.import_rules(types=[{"name": "news", "extract": "news"}])
    served.daemon.wait_for_log("the rules have changed")
    send(served, article(1))
    page = console(served, "records/1")
    expect(page.get_by_text("It is accepted, and waits for its extracted fields.")).to_be_visible()
    dropped = winnow.write("none.yaml", "types: [{name: job, fields: [{name: job_title}]}]")
    assert "pushes that wait: 1" in winnow.run("rules", "import", dropped, expect=1).stderr
