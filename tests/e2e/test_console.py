"""The web console in Chromium, against the real daemon."""

import itertools
import re
import signal

from playwright.sync_api import expect

from console_fixtures import button, field, send
from harness import ROOT
from harness.api import json_lines
from harness.browser import LIST_PAGES, show
from harness.cluster import Cluster
from harness.database import temporary_database
from harness.kafka import MockKafka
from harness.provider import endpoint, write_postings
from served import PASSWORD, Served, article

pytest_plugins = ["console_fixtures"]

HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>"


def send_until(served, condition, to="news", **fields):
    """A change to the rule base takes a moment to reach the engine."""
    numbers = itertools.count(100)
    served.daemon.wait_for(lambda: send(served, article(next(numbers), **fields), to=to) or condition())


def test_first_login_by_keyboard(winnow, new_page):
    daemon = winnow.start("run", "--listen", "127.0.0.1:0")
    link = daemon.wait_for(lambda: re.search(r"http\S+/#/setup\?secret=\S+", daemon.log))[0]
    page = new_page()
    page.goto(link.partition("#")[0])
    expect(page.get_by_text("There is no admin yet")).to_be_visible()

    winnow.run("user", "add", "lin", "--role", "collector", "--no-password")
    page.goto(link)
    field(page, "Name").focus()
    for text, key in (("ada", "Tab"), (PASSWORD, "Tab"), (PASSWORD, "Enter")):
        page.keyboard.type(text)
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Pipeline")).to_be_visible()
    assert "secret" not in page.url

    button(page, "Log out").click()
    page.goto(link)
    expect(page.get_by_text("This set-up link has been used")).to_be_visible()
    field(page, "Name").fill("ada")
    field(page, "Password").fill("not the password")
    button(page, "Log in").click()
    expect(page.get_by_role("alert")).to_contain_text("the name or the password is wrong")
    field(page, "Password").fill(PASSWORD)
    button(page, "Log in").click()
    expect(page.get_by_role("region", name="writer")).to_be_visible()


def test_a_duplicate_is_shown_beside_its_original_and_sent_after_all(winnow, database, console):
    served = Served(winnow, database)
    send(served, *(article(1, collector_id=name) for name in ("first", HOSTILE, "third", "fourth")))
    served.seen(4)
    page = console(served, "duplicates")
    rows = page.get_by_role("row", name="Record 1")
    expect(rows).to_have_count(3)
    rows.first.get_by_role("checkbox").check()
    button(page, "Send after all").click()
    button(page.get_by_role("dialog"), "Send after all").click()
    expect(rows).to_have_count(2)

    rows.last.get_by_role("link").click()
    for collector in ("first", HOSTILE):
        expect(page.get_by_text(collector, exact=True)).to_be_visible()
    button(page, "Send after all").click()
    button(page.get_by_role("dialog"), "Send after all").click()
    expect(page.get_by_text("Kept for export 1")).to_be_visible()
    served.daemon.wait_for(lambda: len(winnow.json_lines("export", "records")) == 3)


def test_a_new_rule_is_tried_and_takes_effect(winnow, database, console):
    served = Served(winnow, database)
    page = console(served, "tree?type=news&field=title")
    button(page, "Add a rule").click()
    form = page.get_by_role("dialog")
    field(form, "Name").fill("no-casino")
    field(form, "Action").select_option("quarantine")
    field(form, "Keywords").fill("赌场\n")
    field(form, "Text to try").fill("😀图书馆旁新开赌场")
    expect(form.locator("mark").first).to_have_text("赌场")
    field(form, "Patterns (RE2)").fill("(")
    button(form, "Save").click()
    expect(form.locator("footer").get_by_role("alert")).to_be_visible()
    field(form, "Patterns (RE2)").fill("")
    button(form, "Save").click()
    expect(page.get_by_role("row", name="no-casino")).to_contain_text("Quarantine")

    send_until(served, lambda: served.admin.items("anomalies", rule="no-casino"), title="市图书馆旁新开赌场")
    show(page, served.url, "fields")
    expect(page.get_by_role("row", name=re.compile("^title"))).to_contain_text("100%")
    show(page, served.url, "statistics")
    page.get_by_role("link", name="no-casino").click()
    expect(field(page, "Rule")).to_have_value("no-casino")
    expect(page.locator("tbody mark").first).to_have_text("赌场")


def test_a_repaired_anomaly_arrives_on_kafka(winnow, database, console):
    with MockKafka() as kafka:
        kafka.create_topic("clean")
        served = Served(winnow, database, kafka={"brokers": [kafka.brokers]})
        page = console(served, "push-interfaces")
        button(page, "Add a push interface").click()
        field(page, "Method name").fill("search")
        field(page, "Topic").fill("clean")
        button(page, "Save").click()
        expect(page.get_by_role("row", name="search")).to_be_visible()
        show(page, served.url, "types?q=wechat")
        button(page, "Edit").click()
        field(page, "Push interface").select_option("search")
        button(page, "Save").click()
        expect(page.get_by_role("row", name="wechat")).to_contain_text("search")
        send_until(served, lambda: kafka.count("clean", 1), to="wechat")

        send(served, article(1, publish_time="不久以前"), to="wechat")
        served.anomalies(1)
        show(page, served.url, "anomalies")
        page.get_by_role("link", name=article(1)["title"]).click()
        expect(page.get_by_role("region", name="As it arrived").locator("mark")).to_have_text("不久以前")
        field(page, "publish_time").fill("2024-05-01 07:30:00")
        expect(page.get_by_role("region", name="Repair").locator("header")).to_contain_text("Pass")
        button(page, "Check and send").click()
        expect(page.get_by_text("Resolved")).to_be_visible()
        (message,) = served.daemon.wait_for(
            lambda: [each for each in kafka.messages("clean") if each["record"]["url"] == article(1)["url"]]
        )
        assert message["record"]["publish_time"] == "2024-05-01 07:30:00"


def test_two_editors_do_not_overwrite_each_other(winnow, database, console):
    served = Served(winnow, database)
    send(served, article(1, title=""))
    path = f"anomalies/{served.anomalies(1)[0]['id']}"
    page = console(served, path)
    field(page, "title").fill("我的标题")
    other = served.person("lin", "operator")
    other.call("PATCH", path, {"version": other.get(path)["version"], "edits": {"site_name": "别的站"}})

    button(page, "Save only").click()
    expect(page.get_by_role("alert")).to_contain_text("lin changed this record")
    expect(page.get_by_role("alert")).to_contain_text("别的站")
    assert other.get(path)["edits"] == {"site_name": "别的站"}
    button(page, "Keep my edits on top").click()
    button(page, "Save only").click()
    expect(button(page, "Save only")).to_be_disabled()
    served.daemon.wait_for(lambda: other.get(path)["edits"] == {"site_name": "别的站", "title": "我的标题"})


def test_bulk_steps_and_export_follow_the_filter(winnow, database, console):
    served = Served(winnow, database)
    send(served, *(article(n, title="", collector_id=f"spider-{n % 2}") for n in range(5)))
    served.anomalies(5)
    page = console(served, "anomalies")
    field(page, "Collector").fill("spider-1")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.reload()
    expect(field(page, "Collector")).to_have_value("spider-1")
    with page.expect_download() as download:
        button(page, "Export JSON Lines").click()
    assert download.value.path().read_text().count("\n") == 2

    button(page, "Dismiss").click()
    button(page.get_by_role("dialog"), "Dismiss").click()
    expect(page.get_by_text("Dismiss: 2")).to_be_visible()
    assert {each["exe_gather_id"] for each in served.anomalies(3, state="open")} == {"spider-0"}


def test_the_engines_own_findings_are_filters(winnow, console):
    served = Served(winnow)
    served.admin.post("records", json_lines([article(1, data_type="diary")]) + b"\n{broken\n")
    served.anomalies(2)
    page = console(served, "anomalies")
    for rule in ("malformed", "unknown-type"):
        field(page, "Rule").select_option(rule)
        expect(page.locator("tbody tr")).to_have_text([re.compile(rule)])


def test_a_restarted_worker_returns_and_a_paused_stage_is_named(winnow, console, fake_provider):
    served = Served(winnow, ai={"endpoints": [endpoint(fake_provider())]})
    page = console(served, "actors")
    worker = page.get_by_role("row", name="ai-worker-1")
    button(worker, "Restart").click()
    button(page.get_by_role("dialog"), "Restart").click()
    expect(worker.get_by_role("cell").nth(5)).to_have_text("1")
    expect(worker).to_contain_text("Running")

    show(page, served.url, "pipeline")
    button(page, "Pause validator").click()
    expect(page.get_by_text("an operator has paused validator")).to_be_visible()
    winnow.run("import", write_postings(winnow, 3))
    button(page, "Resume validator").click()
    expect(page.get_by_role("link", name="Written")).to_contain_text("3")

    show(page, served.url, "actors")
    button(page.get_by_role("row", name="claimer"), "Tap").click()
    expect(page.get_by_role("dialog").locator("tbody tr").first).to_be_visible()
    show(page, served.url, "postings/1")
    expect(page.get_by_role("region", name="Calls to the model")).to_contain_text("main · fake")
    expect(page.get_by_role("region", name="Prompt")).to_contain_text("负责第1号订单服务")


def test_any_console_shows_the_whole_cluster(winnow, console, server_url):
    with temporary_database(server_url("postgresql")) as database:
        other = Cluster(winnow, database, {"ai": {"engine": "builtin"}}).node(HOSTILE[:12])
        mesh = {"name": "here", "listen": "127.0.0.1:0", "certificates": "certs"}
        served = Served(winnow, database, cluster=mesh, tasks={"lease": "1m"})
        page = console(served, "actors")
        page.get_by_role("link", name=HOSTILE[:12]).click()
        expect(page.get_by_text(f"pid {other.pid}")).to_be_visible()
        button(page.get_by_role("row", name="reaper"), "Restart").click()
        button(page.get_by_role("dialog"), "Restart").click()
        other.wait_for_log("reaper died")

        show(page, served.url, "pipeline")
        other.signal(signal.SIGSTOP)
        expect(page.get_by_role("row", name=HOSTILE[:12])).to_contain_text("Out of reach")


def test_a_collector_is_refused_what_is_not_theirs(winnow, console):
    served = Served(winnow)
    send(served, *(article(n, publish_time="", owner_id=owner) for n, owner in ((1, "lin"), (2, "zhao"))))
    served.anomalies(2)
    page = console(served, "", name="lin", role="collector")
    expect(page.locator("tbody tr")).to_have_text([re.compile("第1分馆")])
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["Anomalies", "Statistics", "Fields", "Alerts", "Rule tree", "Rules", "Data types"]
    )
    show(page, served.url, f"anomalies/{served.anomalies(1, person='zhao')[0]['id']}")
    expect(page.get_by_text("There is no such anomaly")).to_be_visible()
    assert "第2分馆" not in page.content()
    show(page, served.url, "people")
    expect(page.get_by_text("Your role cannot open this page")).to_be_visible()
    show(page, served.url, "rules")
    expect(button(page, "Edit")).to_have_count(0)


def test_crawled_text_stays_text(winnow, console):
    served = Served(winnow)
    send(served, article(1, title=HOSTILE, url="javascript:alert(3)", publish_time=HOSTILE, **{HOSTILE: 1}))
    (anomaly,) = served.anomalies(1)
    send(served, {"job_title": HOSTILE, "description": HOSTILE, "detail_url": "data:text/html,x"}, to="job")
    page = console(served, "")
    for path in ("anomalies", f"anomalies/{anomaly['id']}", "postings/1"):
        show(page, served.url, path)
        expect(page.locator("main")).to_contain_text(HOSTILE)
        expect(page.locator("main :is(img, script), a:not([href^='#/'])")).to_have_count(0)


def test_a_story_highlights_each_section_in_the_dirty_source(winnow, console):
    served = Served(winnow)
    description = "<p>岗位职责：★维护订单系统，&nbsp;指导新人</p>"
    description += "任职要求：①熟悉<b>Redis</b>和Kafka 加分项：★维护过开源项目"
    send(served, {"job_title": "Java开发工程师", "description": description}, to="job")
    page = console(served, "postings/1")
    expect(page.locator("dd mark.description")).to_have_text("维护订单系统，&nbsp;指导新人")
    expect(page.locator("dd mark.requirement")).to_have_text("熟悉<b>Redis</b>和Kafka")
    expect(page.locator("dd mark.bonus")).to_have_text("维护过开源项目")


def test_every_page_opens_in_the_browsers_language_and_theme(winnow, console):
    served = Served(winnow)
    winnow.run("import", ROOT / "config/samples/postings.jsonl")
    page = console(served, "", locale="zh-CN", color_scheme="dark")
    for path in LIST_PAGES:
        show(page, served.url, path)
        expect(page.get_by_role("heading", level=1)).to_have_text(re.compile(r"^[一-鿿]+$"))
        assert page.get_by_role("alert").all_inner_texts() == [], path
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    send(served, article(1, title="图" * 600, publish_time="2024-05-03 08:00:00"))
    show(page, served.url, f"anomalies/{served.anomalies(1, type='news')[0]['id']}")
    expect(page.locator(".findings").first).to_contain_text("超过 500 个字符")
    expect(page.locator(".findings").first).to_contain_text("晚于采集时间 2024-05-02 09:00:00")
    show(page, served.url, "audit")
    button(page, "English").click()
    button(page, "Light").click()
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Audit")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
