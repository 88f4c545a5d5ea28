"""Declaring fields, trying them, seeing where each value stands, and correcting one."""

import re

import pytest
from playwright.sync_api import expect

from console_fixtures import button, field, outcome, send, submit
from harness.browser import show
from harness.kafka import MockKafka
from harness.postings import made_up
from harness.provider import control, endpoint
from served import Served, article, route
from test_learning import TOPIC, Stream

pytest_plugins = ["console_fixtures"]

BUYER = {"name": "buyer", "required": True}
BUDGET = {"name": "budget", "type": "money"}
LOTS = {"name": "lots", "many": True, "fields": [{"name": "item"}, {"name": "quantity", "type": "number"}]}


def notice(number, said="buyer=江城医院;budget=850万元;"):
    return article(number) | {"content": f"<p>😀{article(number)['content']}</p><p>{said}</p>"}


@pytest.fixture
def model(fake_provider):
    return fake_provider()


def ai(model):
    return {"endpoints": [endpoint(model, prices={"input": 2, "output": 8})], "company_profiles": False}


def declare(served, *fields, kind="news"):
    served.winnow.import_rules(types=[{"name": kind, "extract": {"fields": list(fields)}}])
    served.daemon.wait_for_log("the rules have changed")


def value_of(page, name):
    return page.get_by_role("listitem", name=name)


def correct(page, name):
    button(value_of(page, name), "Correct…").click()
    return page.get_by_role("dialog")


def test_a_schema_is_priced_tried_saved_and_applied_to_earlier_records(winnow, database, model, console):
    with MockKafka() as kafka:
        kafka.create_topic("clean")
        served = Served(winnow, database, ai=ai(model), kafka={"brokers": [kafka.brokers]})
        route(served, news={"topic": "clean"})
        send(served, notice(1), notice(2), notice(3) | {"title": ""})
        served.daemon.wait_for(lambda: len(kafka.messages("clean")) == 2)
        page = console(served, "extraction")
        news = page.get_by_role("row", name=re.compile("^news "))
        button(news, "Edit").click()
        form = page.get_by_role("dialog")
        button(form, "+ Add a field").click()
        field(form, "Field name").fill("title")
        expect(form.get_by_role("alert")).to_contain_text("is a field that the type has already")
        field(form, "Field name").fill("buyer")
        button(form, "+ Add a field").click()
        field(form, "Field name").last.fill("budget")
        field(form, "Type").last.select_option("money")
        expect(form).to_contain_text(re.compile(r"Recent records to try: 2About 0\.0\d+, for"))
        assert control(model)["members"] == 0
        button(form, "Try it").click()
        expect(form.locator("mark")).to_have_text(["江城医院", "850万元"] * 2)

        field(form, "Text to try").fill("招标 buyer=<i>山城中学</i>;budget=12万元;")
        expect(form).to_contain_text("It was made before your latest changes")
        button(form, "Try it").click()
        expect(form).not_to_contain_text("It was made before your latest changes")
        expect(value_of(form, "budget")).to_contain_text("120000 CNY")
        button(value_of(form, "budget"), "budget").click()
        expect(form.locator("mark")).to_have_text(["12万元"])
        assert sum(day["calls"] for day in served.admin.get("totals")["spending"]) == 2

        served.admin.call("PUT", "types/news", served.admin.get("types/news") | {"label": "要闻"})
        button(form, "Save").click()
        button(form, "Keep my edits on top").click()
        submit(page)
        saved = served.admin.get("types/news")
        assert (saved["label"], saved["extract"]["fields"][1]) == ("要闻", BUDGET)

        served.daemon.wait_for(lambda: served.daemon.log.count("the rules have changed") >= 2)
        button(news, "Bring up to date…").click()
        expect(form).to_contain_text(re.compile(r"Records to deliver again: 2About 0\.0"))
        submit(page, "Bring up to date")
        expect(outcome(page)).to_contain_text("Bring up to date: 2")
        served.daemon.wait_for(lambda: len(kafka.messages("clean")) == 4)
        assert sum(each["record"].get("buyer") == "江城医院" for each in kafka.messages("clean")) == 2
        button(news, "Bring up to date…").click()
        expect(form).to_contain_text("Records to deliver again: 0")
        expect(button(form, "Bring up to date")).to_be_disabled()


def test_a_corrected_value_is_parsed_and_replaces_the_record(winnow, database, model, console, receiver):
    served, destination = Served(winnow, database, ai=ai(model)), receiver()
    winnow.import_rules(
        push_interfaces=[{"name": "out", "urls": [destination.url]}],
        types=[{"name": "news", "push_interface": "out", "extract": {"fields": [BUYER, BUDGET, LOTS]}}],
    )
    served.daemon.wait_for_log("the rules have changed")
    send(served, notice(1), notice(2, "budget=1元;"))
    served.daemon.wait_for(lambda: len(destination.accepted) == 2)

    def delivered(name, value):
        return served.daemon.wait_for(lambda: destination.accepted[-1]["record"][name] == value)

    page = console(served, "records/1")
    expect(page.get_by_role("region", name="Extracted fields").locator("mark")).to_have_count(2)
    form = correct(page, "budget")
    field(form, "budget").fill("很多")
    button(form, "Save").click()
    expect(form.get_by_role("alert")).to_contain_text('budget: was given as "很多"')
    field(form, "budget").fill("九百万元")
    served.admin.call("PATCH", "records/1/result", {"field": "budget", "value": "7元"})
    button(form, "Save").click()
    expect(form.get_by_role("alert")).to_contain_text("7 CNY")
    button(form, "Keep my edits on top").click()
    submit(page)
    expect(value_of(page, "budget")).to_contain_text("Person")
    delivered("budget", {"amount": 9_000_000, "currency": "CNY"})
    button(correct(page, "lots"), "+ Add a row").click()
    submit(page, item="病床", quantity="三十")
    delivered("lots", [{"item": "病床", "quantity": 30}])
    assert len({each["id"] for each in destination.accepted}) == 2

    show(page, served.url, "records/2")
    expect(value_of(page, "buyer")).to_contain_text("is required, and has no value")
    for buyer in ("山城中学", "河西小学"):
        correct(page, "buyer")
        submit(page, buyer=buyer)
        delivered("buyer", buyer)
        served.anomalies(0, state="open")
    assert control(model)["members"] == 2


def test_each_type_of_value_is_corrected_in_its_own_way(winnow, model, console):
    served = Served(winnow, ai=ai(model))
    tiers = {"name": "tiers", "fields": [{"name": "names", "many": True}, BUDGET]}
    cases = [
        ({"name": "kind", "of": ["goods", "works"]}, "works", "works"),
        ({"name": "urgent", "type": "boolean"}, "No", False),
        ({"name": "tags", "many": True}, "甲\n乙", ["甲", "乙"]),
        ({"name": "due", "type": "time"}, "2027年3月5日", "2027-03-05"),
        ({"name": "city", "type": "place"}, "杭州", {"name": "杭州", "city": "杭州市", "code": "330100"}),
        (tiers, '{"names": ["甲"]}', {"names": ["甲"], "budget": None}),
        (BUDGET, "3-5万元", {"amount": 30_000, "up_to": 50_000, "currency": "CNY"}),
        ({"name": "buyer"}, "", None),
    ]
    declare(served, *(declared for declared, _, _ in cases))
    send(served, notice(1))
    page = console(served, "records/1")
    for declared, typed, stored in cases:
        entry = field(correct(page, declared["name"]), declared["name"])
        if declared["name"] in ("kind", "urgent"):
            entry.select_option(label=typed)
        else:
            entry.fill(typed)
        submit(page)
        page.reload()
        correct(page, declared["name"])
        submit(page)
        assert served.admin.get("records/1/result")["fields"][declared["name"]] == stored


def test_a_postings_extracted_value_is_corrected(winnow, database, model, console):
    served = Served(winnow, database, ai=ai(model))
    declare(served, {"name": "headcount", "type": "number"}, kind="job")
    (posting,) = made_up(1)
    send(served, posting | {"description": posting["description"] + "\nheadcount=5;"}, to="job")
    page = console(served, "postings/1")
    expect(page.get_by_role("region", name="Extracted fields").locator("mark")).to_have_text("5")
    correct(page, "headcount")
    submit(page, headcount="十二")
    served.daemon.wait_for(lambda: served.admin.get("postings/1")["state"] == "written")
    assert winnow.json_lines("export", "jobs")[0]["fields"] == {"headcount": 12}


def test_a_trial_says_why_it_cannot_run_in_chinese(winnow, model, console):
    control(model, faults=[{"kind": "no_money"}])
    served = Served(winnow, ai=ai(model))
    page = console(served, "extraction", locale="zh-CN")
    button(page.get_by_role("row", name="新闻"), "编辑").click()
    button(page, "tenders").click()
    field(page, "字段名").first.fill("a.b")
    expect(page.get_by_role("alert")).to_contain_text('字段 "a.b"：名称：最多 64 个字')
    field(page, "字段名").first.fill("buyer")
    field(page, "试运行文本").fill("buyer=江城医院;")
    button(page, "试运行").click()
    expect(page.locator(".toast:popover-open")).to_contain_text("调用模型失败")


def test_learning_is_offered_and_turned_on_in_the_form(winnow, sqlite_database, model, console):
    stream = Stream(winnow, sqlite_database, model, {"name": "topic", "of": TOPIC["of"]})
    stream.send(600)
    stream.wait_for_state("certified")
    page = console(stream.served, "learning")
    expect(page.get_by_role("region", name="headline · topic")).to_contain_text("it would answer")
    show(page, stream.served.url, "extraction")
    button(page.get_by_role("row", name="headline"), "Edit").click()
    field(page, "Learn it, at this agreement").fill("0.9")
    submit(page)
    stream.served.daemon.wait_for(lambda: stream.send(20)["local_rows"])
    show(page, stream.served.url, "learning")
    expect(page.get_by_role("region", name="headline · topic")).to_contain_text("It has saved about")
    show(page, stream.served.url, "audit?kind=type")
    expect(page.locator(".changes ins").first).to_contain_text("topic (choice, Options = sport")


def test_every_shipped_schema_passes_through_the_form_unchanged(winnow, console):
    served = Served(winnow)
    page = console(served, "extraction")
    odd = {"name": "odd", "schema": {"fields": [{"name": "kind", "of": {"a: b": "c", "d": ""}}]}}
    for shipped in (*served.admin.items("schemas"), odd):
        path = "types/" + ("job" if shipped["name"] == "job_extras" else "video")
        before = served.admin.call("PUT", path, served.admin.get(path) | {"extract": shipped["schema"]})
        page.reload()
        button(page.get_by_role("row", name=re.compile(f"^{before['name']} ")), "Edit").click()
        submit(page)
        assert served.admin.get(path) == before
