"""Each of the console's forms stores what was typed, and leaves the rest as it was."""

from playwright.sync_api import expect

from console_fixtures import button, field, submit
from harness.browser import show
from harness.provider import write_postings
from served import PASSWORD, Served

pytest_plugins = ["console_fixtures"]


def test_sources_types_and_rules_are_edited(winnow, database, console):
    served = Served(winnow, database)
    admin = served.admin
    page = console(served, "sources")
    button(page, "Add a source").click()
    submit(page, Name="evening", Domains=" a.example\n\nb.example", Value="lin")
    source = admin.get("sources/evening")
    assert (source["domains"], source["defaults"]) == (["a.example", "b.example"], {"owner_id": "lin"})

    button(page, "Edit").click()
    admin.call("PUT", "sources/evening", {**source, "domains": ["c.example"]})
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing of yours was saved")
    page.keyboard.press("Escape")
    expect(page.get_by_role("row", name="c.example")).to_be_visible()
    button(page, "History").click()
    expect(page.get_by_role("dialog").locator("ins").first).to_have_text("c.example")
    page.keyboard.press("Escape")
    button(page, "Delete").click()
    submit(page, "Delete")
    expect(page.get_by_text("No sources yet")).to_be_visible()

    before = admin.get("types/comment")
    show(page, served.url, "tree?type=comment")
    button(page, "Edit the type and its fields").click()
    submit(page, Label="留言")
    assert admin.get("types/comment") | {"version": 0} == before | {"label": "留言", "version": 0}

    before = admin.get("rules/title-site-suffix")
    show(page, served.url, "rules?q=title-site-suffix")
    button(page, "Turn off title-site-suffix").click()
    expect(button(page, "Turn on title-site-suffix")).to_be_visible()
    button(page, "Edit").click()
    submit(page, Description="Tails")
    changes = {"description": "Tails", "enabled": False, "version": 0}
    assert admin.get("rules/title-site-suffix") | {"version": 0} == before | changes

    order = [rule["id"] for rule in admin.items("rules")][::-1]
    button(page, "Order and time zone…").click()
    submit(page, Fixes_run_in_this_order="\n".join(order))
    assert [rule["id"] for rule in admin.items("rules")] == order


def test_people_and_tokens_are_managed(winnow, database, console):
    served = Served(winnow, database)
    page = console(served, "people")
    button(page, "Add a person").click()
    field(page, "Chat").select_option("dingtalk")
    submit(page, Name="lin", Password=PASSWORD, Webhook_URL="https://chat.example/a", Signing_secret="secret")
    button(page.get_by_role("row", name="lin"), "Edit").click()
    submit(page, Display_name="林", Webhook_URL="https://chat.example/b")
    person = served.admin.get("people/lin")
    assert (person["display_name"], person["chat"]) == ("林", {"kind": "dingtalk", "signed": True})
    assert served.browser().post("session", {"name": "lin", "password": PASSWORD})["role"] == "collector"

    button(page, "Password").click()
    submit(page, Current_password=PASSWORD, New_password=PASSWORD[::-1], The_same_again=PASSWORD[::-1])
    served.browser().post("session", {"name": "ada", "password": PASSWORD[::-1]})

    show(page, served.url, "tokens")
    button(page, "Make a token").click()
    submit(page, Name="spider-9")
    crawler = served.browser()
    crawler.headers = {"Authorization": f"Bearer {page.locator('.secret').inner_text()}"}
    assert crawler.get("session")["role"] == "crawler"
    page.keyboard.press("Escape")
    button(page.get_by_role("row", name="spider-9"), "Revoke").click()
    submit(page, "Revoke")
    crawler.call("GET", "session", expect=401)


def test_postings_and_companies_are_corrected(winnow, database, console):
    served = Served(winnow, database)
    winnow.run("import", write_postings(winnow, 3))
    served.daemon.wait_for(lambda: len(served.admin.items("postings", state="written")) == 3)
    page = console(served, "postings/1")
    button(page, "Correct…").click()
    page.get_by_role("group", name="Cities").get_by_label("Add").select_option(label="南京市")
    submit(page, Title="库管")
    button(page, "Unlist").click()
    expect(page.get_by_text("Unlisted")).to_be_visible()
    job = served.admin.get("postings/1")["job"]
    assert (job["title"], job["cities"], job["status"]) == ("库管", ["杭州市", "南京市"], 1)

    page.get_by_role("link", name="澄江乙").click()
    button(page, "Merge…").click()
    field(page, "Search by name").fill("澄江丙")
    expect(field(page, "Merge into")).to_contain_text("澄江丙")
    field(page, "Merge into").select_option(index=1)
    submit(page, "Merge")
    expect(page.get_by_role("heading", level=1)).to_contain_text("澄江丙")
    expect(page.get_by_role("link", name="库管")).to_be_visible()
    button(page, "Correct…").click()
    submit(page, Address="示例路1号")
    button(page, "Disable").click()
    expect(button(page, "Enable")).to_be_visible()
    expect(page.get_by_text("示例路1号")).to_be_visible()

    show(page, served.url, "postings")
    button(page, "Reprocess…").click()
    field(page, "Cleaned by").select_option("builtin")
    expect(page.get_by_text("Rows to clean again: 3")).to_be_visible()
    submit(page, "Reprocess")
    expect(page.get_by_text("Written 3")).to_be_visible()
