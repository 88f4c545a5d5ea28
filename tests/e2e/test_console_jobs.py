"""Correcting jobs and companies, beside a model that disagrees with the built-in extractor."""

import re

import pytest
from playwright.sync_api import expect

from console_fixtures import button, field, outcome, send, submit
from harness.browser import show
from harness.postings import made_up
from harness.provider import endpoint
from served import Served

pytest_plugins = ["console_fixtures"]


@pytest.fixture
def served(winnow, database, fake_provider):
    prices = {"input": 2, "output": 8}
    return Served(winnow, database, ai={"endpoints": [endpoint(fake_provider(), prices=prices)]})


def settle(served):
    def is_idle():
        totals = served.admin.get("totals")
        tasks = sum(counts["waiting"] + counts["claimed"] for counts in totals["tasks"].values())
        return tasks + totals["postings"]["waiting"] + totals["companies"]["incomplete"] == 0

    served.daemon.wait_for(is_idle)


def refused(page, label, text):
    """Gives the refusal, and puts the field back."""
    before = field(page, label).input_value()
    field(page, label).fill(text)
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text(f"{label}: ")
    field(page, label).fill(before)


def test_a_corrected_job_is_parsed_found_and_shown_as_it_now_is(served, database, console):
    send(served, made_up(1)[0] | {"salary": "看能力给"}, to="job")
    settle(served)
    database.execute("UPDATE winnow_posting SET category_is_fallback = 1")
    page = console(served, "postings/1")
    expect(page.get_by_role("region", name="Findings")).to_contain_text("看能力给")
    expect(page.get_by_text("(no other fitted)")).to_be_visible()
    button(page, "Correct…").click()
    refused(page, "Salary", "30-20K")
    refused(page, "Link", "javascript:alert(1)")
    field(page, "Salary").fill("1.5-2万/月")
    field(page, "Title").fill("订单平台 主程")
    (java,) = [each for each in served.admin.items("dictionaries/categories") if each["name"] == "Java开发"]
    field(page, "Category").select_option(str(java["id"]))
    expect(page.get_by_role("group", name="Skill tags")).to_contain_text("Spring")
    expect(page.get_by_role("group", name="Skill tags")).not_to_contain_text("Photoshop")
    served.admin.call("PATCH", "postings/1/job", {"title": "同事的标题", "min_experience": 7})
    button(page, "Save").click()
    button(page, "Keep my edits on top").click()
    submit(page)
    settle(served)
    job = served.admin.get("postings/1")["job"]
    assert (job["salary"], job["title"], job["min_experience"]) == ("15-20K", "订单平台 主程", 7)
    assert "MySQL" in job["pool_skills"]
    expect(page.get_by_role("region", name="Findings")).to_have_count(0)

    button(page, "Reprocess…").click()
    expect(page.get_by_role("dialog")).to_contain_text("Rows to clean again: 1")
    submit(page, "Reprocess")
    expect(outcome(page)).to_contain_text("Written 1")
    expect(page.get_by_role("region", name="Findings")).to_have_count(0)
    expect(page.get_by_text("(no other fitted)")).to_have_count(0)
    assert served.admin.items("anomalies", state="open") == []

    button(page, "Unlist").click()
    button(page, "List again").wait_for()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    show(page, served.url, "postings?q=主程")
    expect(page.locator("tbody tr")).to_have_count(1)
    assert served.admin.get("postings/1")["job"]["status"] == 1


def test_a_posting_that_the_model_refused_becomes_a_job_when_it_is_pushed(served, console):
    send(served, made_up(1)[0] | {"job_title": "Java代理服务开发"}, to="job")
    (anomaly,) = served.anomalies(1, rule="no-posting")
    page = console(served, f"anomalies/{anomaly['id']}")
    button(page, "Push anyway").click()
    expect(page.get_by_text("It has become a job.")).to_be_visible()
    assert served.admin.get("postings/1")["job"]["title"] == "Java代理服务开发"


def test_a_retried_posting_loses_its_finding(winnow, sqlite_database, console):
    served = Served(winnow, tasks={"max_attempts": 1})
    refusal = "SELECT RAISE(ABORT, 'no room') WHERE NEW.title = '库管'"
    sqlite_database.execute(f"CREATE TRIGGER refusal BEFORE INSERT ON bg_job BEGIN {refusal}; END")
    send(served, made_up(1)[0] | {"job_title": "库管"}, *made_up(20, 1), to="job")
    served.anomalies(1, rule="parked")
    page = console(served, "postings/1")
    expect(page.get_by_role("region", name="Findings")).to_contain_text("no room")
    sqlite_database.execute("DROP TRIGGER refusal")
    button(page, "Retry").click()
    expect(outcome(page)).to_contain_text("Written 1")
    expect(page.get_by_role("region", name="Findings")).to_have_count(0)


def test_reprocessing_shows_its_price_first(winnow, console, fake_provider):
    served = Served(winnow, ai={"engine": "builtin"})
    send(served, *made_up(3), to="job")
    served.daemon.wait_for(lambda: len(served.admin.items("postings", state="written")) == 3)
    served.daemon.stop()
    served = Served(winnow, ai={"endpoints": [endpoint(fake_provider(), prices={"input": 2, "output": 8})]})
    page = console(served, "postings")
    button(page, "Reprocess…").click()
    expect(button(page, "Reprocess")).to_be_disabled()
    field(page, "Cleaned by").select_option("builtin")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"About 0\.0\d+, for .* tokens"))


def test_a_profile_moves_in_a_merge_and_cleared_fields_stay_empty(served, database, console):
    database.execute("INSERT INTO bg_company (id, short_name, status) VALUES (%s, %s, 4)", 2**60, "老字号")
    send(served, *made_up(1), to="job")
    settle(served)
    merged = served.admin.get(f"companies/{served.admin.get('postings/1')['job']['company_id']}")
    assert merged["summary"]
    page = console(served, f"companies/{merged['id']}")
    button(page, "Merge…").click()
    field(page, "Search by name").fill("老字号")
    expect(field(page, "Merge into")).to_contain_text("老字号")
    field(page, "Merge into").select_option(index=1)
    submit(page, "Merge")
    expect(page.get_by_role("heading", level=1)).to_have_text("老字号")
    path = f"companies/{2**60}"
    moved = served.admin.get(path)
    assert moved == moved | {
        key: merged[key] for key in ("summary", "name", "tags", "state", "supplied_by_model")
    }

    button(page, "Correct…").click()
    refused(page, "Founded", "abcd")
    submit(page, Full_name="", Summary="")
    button(page, "Disable").click()
    button(page, "Enable").click()
    expect(button(page, "Disable")).to_be_visible()
    settle(served)
    assert [served.admin.get(path)[key] for key in ("name", "summary")] == [None, None]
    show(page, served.url, "companies?q=杭州澄江甲科技&state=complete")
    expect(page.locator("tbody a")).to_have_text(["老字号"])
