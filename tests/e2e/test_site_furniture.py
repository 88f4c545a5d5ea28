import json

from harness.api import json_lines
from served import Served

DEFAULTS = ["--default", "gather_time=now", "--default", "collector_id=spider-1"]
FOOTER = '江畔小站 (c) "每天"陪你读书 #1'


def article(number, host, tail="", footer=""):
    return {
        "title": f"第{number}家社区图书馆开放{tail}",
        "content": f"第{number}家社区图书馆今天在{host}开放。\n{footer}".strip(),
        "url": f"https://{host}/{number}",
        "publish_time": "2025-03-09 18:00:00",
    }


def test_what_recurs_on_a_site_is_offered_as_rules_that_delete_only_that(winnow, tmp_path):
    furnished = [article(number, "river.example", " | 江畔小站", FOOTER) for number in range(6)]
    quoting = article(7, "hill.example", footer=f"他们的口号是{FOOTER}。")
    reposts = [article(8, "hill.example", footer="借书免费，不收押金。")] * 6
    records = [*furnished, quoting, *reposts]
    (tmp_path / "blogs.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))

    offered = winnow.run("rules", "suggest", "blogs.jsonl", "--type", "blog").stdout

    assert offered.count("- id:") == 2
    assert "In 6 of 6 records" in offered
    assert furnished[1]["title"] in offered
    (tmp_path / "furniture.yaml").write_text(offered)
    checked = winnow.run("check", "blogs.jsonl", "--type", "blog", "--rules", "furniture.yaml", *DEFAULTS)
    cleaned = [json.loads(line)["record"] for line in checked.stdout.splitlines()]
    assert cleaned[0]["title"] == "第0家社区图书馆开放"
    assert cleaned[0]["content"] == "第0家社区图书馆今天在river.example开放。"
    assert cleaned[6]["content"] == quoting["content"]
    again = winnow.run("rules", "suggest", "blogs.jsonl", "--type", "blog", "--rules", "furniture.yaml")
    assert "- id:" not in again.stdout


def test_the_api_offers_rules_from_the_stored_records(winnow):
    served = Served(winnow)
    crawl = {"gather_time": "2025-03-09 19:00:00", "collector_id": "spider-1"}
    served.admin.post(
        "records/blog", json_lines([article(n, "river.example", footer=FOOTER) | crawl for n in range(6)])
    )
    served.seen(6)
    [offered] = served.admin.get("types/blog/suggestions")["items"]
    assert (offered["site"], offered["records"]) == ("river.example", 6)
    served.admin.post("rules", offered["rule"])
    served.daemon.wait_for(lambda: not served.admin.get("types/blog/suggestions")["items"])
    served.admin.get("types/diary/suggestions", expect=404)
