"""A person says in the console which jobs and companies are one."""

from playwright.sync_api import expect

from console_fixtures import button, submit
from harness import postings
from harness.browser import show
from served import Served
from vacancies import exported, seen

pytest_plugins = ["console_fixtures"]


def test_likely_duplicates_are_merged_and_parted_again(winnow, database, console):
    served = Served(winnow, database)
    namesake = seen(1, company="宁波澄江网络科技有限公司", location="宁波", detail_url="")
    for count, row in enumerate([seen(1), seen(2, ("3年", "5年"), detail_url=""), namesake], 1):
        served.admin.post("records/job", [row])
        served.daemon.wait_for(lambda count=count: postings.written(database) == count)

    page = console(served, "likely")
    expect(page.locator("mark")).to_contain_text(["3年以上", "5年以上"])
    colleague = console(served, "likely", name="lin")
    button(page, "Yes, merge them").dblclick()
    expect(page.get_by_text("No pair waits")).to_be_visible()
    button(colleague, "No, keep both").click()
    expect(colleague.locator(".toast")).to_contain_text("waits for a decision")
    expect(colleague.get_by_text("No pair waits")).to_be_visible()
    page.get_by_role("main").get_by_role("link", name="Companies").click()
    button(page, "Yes, merge them").click()
    expect(page.get_by_text("No pair waits")).to_be_visible()
    assert exported(winnow, "company") == [("澄江网络",)] * 2

    show(page, served.url, "postings/1")
    button(page, "Split off…").click()
    submit(page, "Split off")
    expect(page.get_by_text("Rows that show this job")).to_be_hidden()
    page.get_by_role("link", name="澄江网络").click()
    button(page, "Undo the merge").click()
    expect(button(page, "Undo the merge")).to_be_hidden()
    assert exported(winnow, "company") == [("澄江网络",), ("澄江网络",), ("宁波澄江网络",)]

    served.admin.post("records/job", [seen(1, company="澄江网络", location="成都", detail_url="")])
    served.daemon.wait_for(lambda: postings.written(database) == 4)
    page.reload()
    button(page, "Split off…").click()
    page.get_by_label("杭州澄江网络科技有限公司").check()
    submit(page, "Split off")
    expect(page.get_by_role("heading", level=1)).to_have_text("杭州澄江网络")
