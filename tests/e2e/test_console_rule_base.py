"""The rule base and access: what depends on an entry, new names, undoing, and two people at once."""

import re

from playwright.sync_api import expect

from console_fixtures import button, field, send, submit
from harness.browser import show
from served import PASSWORD, Served, article

pytest_plugins = ["console_fixtures"]


def test_a_conflict_keeps_the_typing_of_a_rule_and_a_person(winnow, database, console):
    served = Served(winnow, database)
    page = console(served, "rules?q=title-site-suffix")
    button(page, "Edit").click()
    field(page, "Description").fill("Mine")
    path = "rules/title-site-suffix"
    served.admin.call("PUT", path, served.admin.get(path) | {"keywords": ["同事网"]})
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("同事网")
    button(page, "Keep my edits on top").click()
    expect(field(page, "Keywords")).to_have_value("同事网")
    submit(page)
    rule = served.admin.get(path)
    assert (rule["description"], rule["keywords"]) == ("Mine", ["同事网"])

    show(page, served.url, "people")
    button(page, "Edit").click()
    field(page, "Display name").fill("Ada")
    served.admin.call("PATCH", "people/ada", {"email": "ada@example.com"})
    button(page, "Save").click()
    button(page, "Keep my edits on top").click()
    submit(page)
    person = served.admin.get("people/ada")
    assert (person["display_name"], person["email"]) == ("Ada", "ada@example.com")


def test_a_session_that_changes_under_an_open_console(winnow, sqlite_database, console):
    served = Served(winnow)
    page = console(served, "sources", name="lin", role="operator")
    button(page, "Add a source").click()
    field(page, "Name").fill("evening")
    sqlite_database.execute("DELETE FROM winnow_credential WHERE name IS NULL")
    button(page, "Save").click()
    login = page.get_by_role("dialog", name="Your session has ended")
    field(login, "Password").fill(PASSWORD)
    button(login, "Log in").click()
    expect(login).to_have_count(0)
    submit(page)
    assert served.admin.get("sources/evening")

    served.admin.call("PATCH", "people/lin", {"role": "collector"})
    expect(page.get_by_text("Your role cannot open this page")).to_be_visible()


def test_dead_tokens_are_marked_and_the_audit_log_is_in_words(winnow, console):
    served = Served(winnow)
    served.admin.post("people", {"name": "lin", "role": "operator"})
    served.token("operator", name="script", owner="lin", days=30)
    served.admin.call("PATCH", "people/lin", {"disabled": True})
    page = console(served, "tokens")
    expect(page.get_by_role("row", name="script")).to_contain_text("Stopped with its owner")
    show(page, served.url, "audit?name=script")
    expect(page.locator(".changes")).to_contain_text("Expires 20")
    expect(page.locator(".changes")).to_contain_text("UTC+8")


def test_a_try_out_shows_flags_relative_times_and_every_type(winnow, console):
    served = Served(winnow)
    send(served, article(1, title="图书馆旁的赌场"), to="blog")
    served.seen(1)
    page = console(served, "tree?type=news&field=publish_time")
    field(page, "Text to try").fill("20分钟前")
    expect(page.locator(".outcome .badge").first).to_have_text("Fixed")

    show(page, served.url, "rules")
    button(page, "Add a rule").click()
    field(page, "title").check()
    field(page, "Action").select_option("flag")
    field(page, "Keywords").fill("赌场")
    button(page, "Try it on recent records").click()
    expect(page.locator(".outcome")).to_contain_text("It acts on 1 of the latest 1 records")
    field(page, "Text to try").fill("赌场")
    expect(page.locator(".outcome dd .badge")).to_have_text("Flagged")


def refused_deletion(page, name):
    button(page.get_by_role("row", name=re.compile(f"^{name}")), "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    refusal = page.get_by_role("alert").inner_text()
    page.keyboard.press("Escape")
    return refusal


def test_nothing_that_others_depend_on_is_deleted(winnow, database, console, receiver):
    served, destination = Served(winnow, database), receiver()
    destination.answer = lambda _message: 503
    winnow.import_rules(
        types=[{"name": "post", "fields": [{"name": "title", "nullable": False}], "push_interface": "out"}],
        push_interfaces=[{"name": "out", "urls": [destination.url]}],
        sources=[{"name": "evening"}],
    )
    served.daemon.wait_for_log("the rules have changed")
    served.token("crawler", source="evening")
    send(served, {"title": "图书馆开放"}, {"title": "博物馆开放"}, {"title": ""}, to="post")
    served.seen(3)
    page = console(served, "types")
    assert "pushes that wait: 2; open anomalies: 1" in refused_deletion(page, "post")
    base = served.admin.get("rule-base")
    served.admin.call("PUT", "rule-base", base | {"sources": []}, expect=409)
    show(page, served.url, "sources")
    assert "tokens that send as it: 1" in refused_deletion(page, "evening")
    show(page, served.url, "push-interfaces")
    expect(page.get_by_role("row", name="post")).to_contain_text(re.compile("post20Down"))
    assert "still in use" in refused_deletion(page, "out")
    show(page, served.url, "rules?q=required")
    button(page.get_by_role("row", name="Turn off required"), "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("records with empty fields are accepted")
    assert served.admin.get("rule-base") == base


def test_entries_are_renamed_and_what_refers_to_them_follows(winnow, database, console, receiver):
    served = Served(winnow, database)
    winnow.import_rules(
        types=[{"name": "post", "fields": [{"name": "title"}], "push_interface": "out"}],
        rules=[{"id": "ads", "check": "contains", "types": ["post"], "fields": ["title"], "keywords": ["a"]}],
        push_interfaces=[{"name": "out", "urls": [receiver().url]}],
        sources=[{"name": "evening", "defaults": {"owner_id": "lin"}}],
    )
    crawler = served.token("crawler", source="evening")
    page = console(served, "")

    def rename(path, name, to, label="Name"):
        show(page, served.url, f"{path}?q={name}")
        button(page.get_by_role("row").filter(has=page.get_by_text(name, exact=True)), "Edit").first.click()
        field(page, label).first.fill(to)
        button(page, "Save").click()

    for renaming in (
        ("types", "post", "note"),
        ("rules", "ads", "no-ads"),
        ("push-interfaces", "out", "search", "Method name"),
        ("sources", "evening", "晚报"),
    ):
        rename(*renaming)
        expect(page.get_by_role("dialog")).to_have_count(0)
    assert served.admin.get("rules/no-ads")["types"] == ["note"]
    assert served.admin.get("types/note")["push_interface"] == "search"
    served.daemon.wait_for(
        lambda: (
            crawler.post("records/news", article(1, title=""))
            and served.admin.items("anomalies", person="lin")
        )
    )

    rename("types", "news", "press")
    expect(page.get_by_role("alert")).to_contain_text("'news' keeps its name")
    rename("rules", "no-ads", "required")
    expect(page.get_by_role("alert")).to_contain_text("there is already a rule named 'required'")


def test_history_undoes_an_edit_a_renaming_and_a_deletion(winnow, database, console):
    served = Served(winnow, database)
    admin = served.admin
    source = admin.post("sources", {"name": "evening", "domains": ["a.example"]})
    source = admin.call("PUT", "sources/evening", source | {"domains": ["b.example"]})
    admin.call("PUT", "sources/evening", source | {"time_zone": "UTC"})
    page = console(served, "sources")

    def undo(opener, change):
        button(page, opener).click()
        button(page.get_by_role("dialog").get_by_role("row", name=change).first, "Undo").click()
        submit(page)
        page.keyboard.press("Escape")

    undo("History", "b.example")
    source = admin.get("sources/evening")
    assert (source["domains"], source["time_zone"]) == (["a.example"], "UTC")
    admin.call("PUT", "sources/evening", source | {"name": "night"})
    undo("All changes…", "Rename")
    admin.call("DELETE", "sources/evening")
    undo("All changes…", "Delete")
    assert [each | {"version": 0} for each in admin.items("sources")] == [source | {"version": 0}]


def test_a_rule_against_site_furniture_is_offered(winnow, database, console):
    served = Served(winnow, database)
    for number in range(6):
        send(
            served,
            article(number) | {"content": article(number)["content"] + "\n江畔小站陪你读书"},
            to="blog",
        )
    served.seen(6)
    page = console(served, "rules?type=blog")
    button(page, "Suggested rules…").click()
    button(page.get_by_role("row", name="江畔小站陪你读书"), "Add…").click()
    button(page, "Try it on recent records").click()
    expect(page.locator(".outcome")).to_contain_text("It acts on 6 of the latest 6 records")
    submit(page)
    expect(page.get_by_text("Nothing recurs")).to_be_visible()
    assert served.admin.items("rules", q="江畔小站")[0]["types"] == ["blog"]
