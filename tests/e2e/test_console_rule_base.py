"""The rule base and access: what depends on an entry, new names, undoing, and two people at once."""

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
