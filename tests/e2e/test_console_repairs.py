"""Repairs change only what the person saw and meant, and the console says what came of them."""

import csv
import re

from playwright.sync_api import expect

from console_fixtures import button, field, outcome, send, submit
from harness.browser import show
from harness.kafka import MockKafka
from served import Served, article, route

pytest_plugins = ["console_fixtures"]


def fill_in_bulk(page, **values):
    form = page.get_by_role("dialog")
    for name, value in values.items():
        button(form, "+ Add a row").click()
        field(form, "Field").last.select_option(name)
        field(form, "Value").last.fill(value)
    return form


def test_a_bulk_step_fills_empty_fields_after_a_preview_and_says_what_went_out(winnow, database, console):
    with MockKafka() as kafka:
        kafka.create_topic("clean")
        served = Served(winnow, database, kafka={"brokers": [kafka.brokers]})
        route(served, news={"topic": "clean"})
        send(served, article(1, site_id=""), article(2, site_name=""), article(3, site_id="", title=""))
        served.anomalies(3)
        page = console(served, "anomalies?missing=site_name")
        expect(page.locator("tbody tr")).to_have_text([re.compile("第2分馆")])
        show(page, served.url, "anomalies?domain=example.com")
        button(page, "Check again").click()
        form = fill_in_bulk(page, site_id="9", site_name="新站")
        expect(form).to_contain_text("The rules would accept 2 of them")
        expect(form.locator(".outcome tbody tr")).to_have_text(["site_id201", "site_name102"])
        field(form, "Also overwrite values that are there").check()
        expect(form.locator(".outcome tbody tr")).to_have_text(["site_id210", "site_name120"])
        field(form, "Also overwrite values that are there").uncheck()
        submit(page, "Check again")
        expect(outcome(page)).to_contain_text("Still held 1Sent 2")
        expect(page.locator("tbody tr")).to_have_count(1)
        sent = {(each["record"]["site_id"], each["record"]["site_name"]) for each in kafka.messages("clean")}
        assert sent == {("9", "示例新闻网"), ("7", "新站")}
    served.admin.post(
        "anomalies/bulk", {"step": "check", "filter": {}, "fills": {"site_nmae": "x"}}, expect=400
    )


def test_a_bulk_step_leaves_alone_what_changed_after_it_was_seen(winnow, database, console):
    served = Served(winnow, database)
    send(served, *(article(number, site_id="") for number in range(53)))
    newest, second, *_ = served.anomalies(53)
    page = console(served, "anomalies")
    page.locator("tbody").get_by_role("checkbox").first.check()
    page.get_by_role("link", name="Older").click()
    expect(page.locator("tbody tr")).to_have_count(3)
    page.locator("tbody").get_by_role("checkbox").first.check()
    with page.expect_download() as download:
        button(page, "Export CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["Findings"] for row in rows] == ["site_id: is empty"] * 2
    assert re.fullmatch(r"\d{4}-\d\d-\d\d [\d:]{8}", rows[0]["Found (Asia/Shanghai)"])

    def colleague_edits(anomaly):
        change = {"version": anomaly["version"], "edits": {"site_id": "5"}}
        served.admin.call("PATCH", f"anomalies/{anomaly['id']}", change)

    colleague_edits(newest)
    button(page, "Dismiss").click()
    expect(page.get_by_role("dialog")).to_contain_text("Changed since you ticked them, and left alone: 1")
    submit(page, "Dismiss")
    expect(outcome(page)).to_contain_text("Dismiss: 1Skipped, as they had changed meanwhile: 1")

    button(page, "Dismiss").click()
    expect(page.get_by_role("dialog")).to_contain_text("Anomalies that it touches: 52")
    colleague_edits(second)
    submit(page, "Dismiss")
    expect(outcome(page)).to_contain_text("Dismiss: 51")
    assert [each["id"] for each in served.anomalies(1, state="open")] == [second["id"]]


def test_a_repair_keeps_types_and_the_id_and_says_what_became_of_it(winnow, database, console, receiver):
    served, destination = Served(winnow, database), receiver()
    fields = [{"name": "url", "type": "url", "key": True}, {"name": "likes", "type": "integer"}]
    winnow.import_rules(
        types=[{"name": "post", "fields": fields, "push_interface": "out"}],
        rules=[
            {"id": "test", "check": "contains", "fields": ["url"], "keywords": ["test"], "action": "flag"}
        ],
        push_interfaces=[{"name": "out", "urls": [destination.url]}],
    )
    served.daemon.wait_for_log("the rules have changed")
    send(served, {"url": "https://a.example/test", "likes": 1, "tags": ["a", "b"]}, to="post")
    page = console(served, "anomalies?type=post")
    page.get_by_role("link", name="a.example/test").click()
    expect(page.get_by_text("Its destination has taken it.")).to_be_visible()
    field(page, "likes").fill("五")
    expect(page.get_by_role("alert")).to_have_text("likes: must be a whole number")
    field(page, "likes").fill("5")
    field(page, "tags").fill("a\nb\nc")
    field(page, "url").fill("https://a.example/1")

    page.get_by_role("link", name="← Anomalies").click()
    expect(field(page, "Data type")).to_have_value("post")
    page.go_back()
    page.reload()
    expect(field(page, "likes")).to_have_value("5")
    button(page, "Check and send").click()
    served.daemon.wait_for(lambda: len(destination.accepted) == 2)
    first, second = destination.accepted
    assert second["record"] == second["record"] | {
        "url": "https://a.example/1",
        "likes": 5,
        "tags": ["a", "b", "c"],
    }
    assert second["id"] == first["id"]

    send(served, article(1), article(1, site_id=""))
    show(page, served.url, f"anomalies/{served.anomalies(1, type='news')[0]['id']}")
    button(page, "Check and send").click()
    expect(page.get_by_text("last changed by ada")).to_be_visible()
    expect(page.get_by_text("It is held, and has not been sent.")).to_be_visible()
    field(page, "site_id").fill("7")
    button(page, "Check and send").click()
    expect(page.get_by_text("It repeats an earlier one, so it was not sent.")).to_be_visible()


def test_a_count_leads_to_its_records_after_they_are_repaired(winnow, database, console):
    served = Served(winnow, database)
    send(served, *(article(n, collector_id="", publish_time="2024-05-03 08:00:00") for n in range(3)))
    send(served, article(3, collector_id="other", publish_time="2024-05-03 08:00:00"))
    served.anomalies(4)
    served.admin.post("anomalies/bulk", {"step": "check", "filter": {}, "fills": {"collector_id": "other"}})
    served.anomalies(4, rule="published-after-gathered", collector="other", state="open")
    page = console(served, "")
    for by, name, counted in (("rule", "required", 3), ("collector", "other", 1), ("collector", "(none)", 3)):
        show(page, served.url, f"statistics?by={by}")
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.get_by_text(f"In all: {counted}")).to_be_visible()
        expect(page.locator("tbody tr")).to_have_count(counted)
    assert served.admin.items("anomalies", rule="required") == []


def test_a_collector_cannot_overrule_an_operator_or_give_a_record_away(winnow, database, console):
    served = Served(winnow, database)
    send(served, article(1, title="", owner_id="lin"))
    path = f"anomalies/{served.anomalies(1)[0]['id']}"
    page = console(served, path, name="lin", role="collector")
    expect(field(page, "owner_id")).to_be_disabled()
    own = served.token("collector", owner="lin")
    own.call("PATCH", path, {"version": 1, "edits": {"owner_id": "zhao"}}, expect=403)
    served.admin.post(f"{path}/dismiss", {"version": 1})
    own.post(f"{path}/check", {"version": 2, "edits": {"title": "图书馆"}}, expect=403)
    page.reload()
    expect(button(page, "Check and send")).to_be_disabled()


def test_a_record_that_is_gone_is_asked_for_no_more(winnow, sqlite_database, console):
    served = Served(winnow)
    send(served, article(1))
    served.seen(1)
    page = console(served, "")
    page.clock.install()
    page.reload()
    page.goto(f"{served.url}/#/records/1")
    expect(page.get_by_role("region", name="As it arrived")).to_be_visible()
    sqlite_database.execute("DELETE FROM winnow_record")
    page.clock.run_for(6_000)
    expect(page.get_by_role("alert")).to_contain_text("there is no record with the id 1")
    asked = []
    page.on("request", lambda request: asked.append(request.url.rpartition("v1/")[2]))
    with page.expect_request("**/session"):
        page.clock.run_for(60_000)
    assert "accepted/1" not in asked


def test_kept_records_are_found_and_sent_once_their_type_has_an_interface(
    winnow, database, console, receiver
):
    served, destination = Served(winnow, database), receiver()
    served.admin.post(
        "records/news", [article(1, title="<b>市图书馆第1分馆正式开放</b>"), article(2), article(3, title="")]
    )
    served.seen(3)
    page = console(served, "records")
    expect(page.locator("tbody .badge")).to_have_text(["Kept for export"] * 2)
    field(page, "Any words, or an id").fill("第1分馆 藏书")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.locator("tbody a").click()
    expect(page.get_by_role("region", name="As it arrived")).to_contain_text("<b>")
    expect(page.get_by_role("region", name="After repairs")).not_to_contain_text("<b>")

    served.admin.post("push-interfaces", {"name": "out", "urls": [destination.url]})
    show(page, served.url, "types?q=新闻")
    button(page, "Edit").click()
    field(page, "Push interface").select_option("out")
    submit(page)
    button(page, "Send them…").click()
    submit(page, "Send them")
    expect(outcome(page)).to_contain_text("Sent 2")
    assert destination.urls() == {article(1)["url"], article(2)["url"]}
    expect(button(page, "Send them…")).to_have_count(0)
