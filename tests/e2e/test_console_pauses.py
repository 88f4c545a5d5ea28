"""One account of why work stands still: on the page, in `status` and in every message."""

import re

from playwright.sync_api import expect

from console_fixtures import button, send
from harness.browser import LIST_PAGES, show
from harness.provider import control, endpoint, write_postings
from receivers import mail_server
from served import Served, article

pytest_plugins = ["console_fixtures"]

CHATS = ("dingtalk", "wecom", "feishu", "slack", "webhook")
PHONE = {"locale": "zh-CN", "viewport": {"width": 390, "height": 844}}

OFF_THE_SCREEN = """() => [...document.querySelectorAll("main :is(button, a, td, .stage)")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth).map((each) => each.textContent)"""


def test_a_pause_and_each_new_cause_are_told_everywhere(
    winnow, database, console, bots, fake_provider, tmp_path
):
    provider = fake_provider()
    control(provider, faults=[{"kind": "rate_limit"}])
    with mail_server(tmp_path) as mailbox:
        quick = {"check_every": "100ms", "patience": "0s", "spacing": "0s", "language": "zh"}
        notify = {**quick, "smtp": mailbox.settings}
        served = Served(winnow, database, ai={"endpoints": [endpoint(provider)]}, notify=notify)
        for kind in CHATS:
            reach = {"chat": bots.chat(kind, kind), "email": "ops@example.com" if kind == "slack" else ""}
            served.admin.post("people", {"name": kind, "role": "operator", **reach})
        page = console(served, "pipeline", **PHONE)
        winnow.run("import", write_postings(winnow, 3))

        def have_all_heard(cause):
            wanted = re.compile(f"已暂停：端点 main\\s+自 .* UTC\\+8 起：.*{cause}")
            mails = [mail.get_content() for mail in mailbox.mails]
            return all(
                any(map(wanted.search, texts)) for texts in (mails, *(bots.texts[kind] for kind in CHATS))
            )

        def told(cause):
            served.daemon.wait_for(lambda: have_all_heard(cause))
            expect(page.locator(".notice").filter(has_text=cause)).to_be_visible()

        told("服务商正在限流")
        assert "paused: endpoint main: the provider is throttling" in winnow.run("status").stdout
        control(provider, faults=[{"kind": "no_money"}])
        told("账户余额或额度已用完")

    button(page, "暂停 校验").click()
    expect(page.locator(".notice")).to_contain_text(["校验 已被手动暂停", "账户余额或额度已用完"])
    show(page, served.url, "alerts")
    expect(page.locator("td.wrap")).to_contain_text(["账户余额或额度已用完", "服务商正在限流"])

    show(page, served.url, "pipeline")
    served.daemon.kill()
    expect(page.get_by_role("alert")).to_contain_text("无法连接 Winnow")
    expect(page.locator(".stage")).to_have_count(0)


def test_status_names_a_database_that_takes_no_writes(winnow, sqlite_database):
    served = Served(winnow, tasks={"lease": "2s"})
    for table in ("winnow_node", "winnow_counter"):
        refusal = "SELECT RAISE(ABORT, 'database or disk is full')"
        sqlite_database.execute(f"CREATE TRIGGER full_{table} BEFORE INSERT ON {table} BEGIN {refusal}; END")
    served.daemon.wait_for(lambda: re.search("paused: database: .*disk is full", winnow.run("status").stdout))


def test_a_phone_shows_everything_and_refusals_in_chinese(winnow, console, fake_provider):
    served = Served(winnow, ai={"endpoints": [endpoint(fake_provider())]})
    winnow.run("import", write_postings(winnow, 3))
    send(served, article(1), article(1, account="again"), article(2, title=""))
    served.daemon.wait_for(lambda: len(served.admin.items("postings", state="written")) == 3)
    page = console(served, "", **PHONE)
    for path in (*LIST_PAGES, "postings/1", "records/1", "anomalies/1", "duplicates/1"):
        show(page, served.url, path)
        assert page.evaluate(OFF_THE_SCREEN) == [], path

    show(page, served.url, "actors")
    assert not re.search("in flight|questions|calls", page.locator("main").inner_text())

    show(page, served.url, "sources")
    button(page, "新增来源").click()
    page.get_by_label("名称").fill("evening")
    page.get_by_label("时区").fill("北京")
    button(page, "保存").click()
    expect(page.get_by_role("alert")).to_have_text(
        "时区：“北京”不是时区，请填写 Asia/Shanghai、UTC 这样的名称"
    )
