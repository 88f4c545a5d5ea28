"""Sending records, and handling their anomalies."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

from harness.api import json_lines
from served import Served, article


def counts(report):
    return report["added"], report["known"], report["malformed"]


def test_a_retried_request_adds_nothing(winnow, database):
    served = Served(winnow, database)
    crawler = served.token("crawler")
    body = json_lines([article(1)]) + b'{"title": broken\n' + json_lines([article(2)])
    first = crawler.post("records/news", body)
    assert counts(first) == (2, 0, 1)
    assert first["problems"][0]["line"] == 2 and "JSON" in first["problems"][0]["cause"]
    assert crawler.post("records/news", body)["added"] == 0

    key = {"Idempotency-Key": "batch-7"}
    with ThreadPoolExecutor(3) as pool:
        tries = pool.map(
            lambda _: crawler.post("records/news", [article(3), article(4)], headers=key), range(3)
        )
        assert sorted(map(counts, tries)) == [(0, 2, 0), (0, 2, 0), (2, 0, 0)]
    crawler.post("records/news", article(5), headers=key, expect=422)
    assert counts(served.token("crawler").post("records/news", article(5), headers=key)) == (1, 0, 0)
    assert counts(crawler.post("records", article(6, data_type="blog"))) == (1, 0, 0)
    served.seen(7)
    assert [anomaly["exe_rule_id"] for anomaly in served.anomalies(1)] == ["malformed"]

    assert "news" in crawler.post("records/nwes", article(7), expect=404)["error"]
    crawler.post("records/news", b"", expect=400)
    crawler.post("records/news", b"x", headers={"Content-Encoding": "gzip"}, expect=415)


def test_what_was_acknowledged_survives_a_kill(winnow):
    served = Served(winnow)
    served.admin.post("records/news", [article(number, title="") for number in range(300)])
    served.daemon.kill()
    winnow.run("run", "--until-idle")
    assert len(winnow.json_lines("export", "anomalies")) == 300


def test_a_full_backlog_asks_the_sender_to_wait(winnow, wait_until):
    admin = Served(winnow, ai={}, records={"max_backlog": 2}).admin
    postings = [
        {"job_title": "会计", "description": f"负责第{n}分公司的日常账务处理与纳税申报工作。"}
        for n in range(5)
    ]
    assert admin.post("records/job", postings)["added"] == 5
    reply = wait_until(lambda: (reply := admin.send("POST", "records/job", postings)).status == 429 and reply)
    assert int(reply.headers["Retry-After"]) > 0
    assert admin.post("records/news", article(1))["added"] == 1


def test_the_same_body_from_another_source_is_new(winnow):
    served = Served(winnow)
    for source in ("portal", "forum"):
        served.admin.post("sources", {"name": source})
        assert served.admin.post("records/news", article(1), source=source)["added"] == 1


def test_a_token_names_the_sender_and_a_collector_sees_only_their_own(winnow, database):
    served = Served(winnow, database)
    wang, li = served.person("wang", "collector"), served.person("li", "collector")
    served.admin.post("sources", {"name": "portal", "defaults": {"site_id": "42"}})
    spider = served.token("crawler", name="spider-9", owner="wang", source="portal")
    spider.post("records/news", article(1), source="other", expect=403)
    spider.post("records/news", article(1, title="", collector_id=None))
    served.admin.post("records/news", [article(2, title="", owner_id="li"), article(3, title="")])
    served.anomalies(3)

    [own] = wang.items("anomalies")
    assert (own["exe_crawler_id"], own["exe_gather_id"]) == ("wang", "spider-9")
    assert li.items("anomalies", person="wang") == li.items("anomalies", without="person") == []
    assert served.token("collector").items("anomalies") == []
    assert len(served.admin.items("anomalies", without="person")) == 1
    path, change = f"anomalies/{own['id']}", {"version": own["version"]}
    li.get(path, expect=404)
    li.call("PATCH", path, change, expect=404)
    li.post(f"{path}/check", change, expect=404)
    li.post(f"{path}/preview", expect=404)
    assert json.loads(li.send("GET", "anomalies/export").body)["exe_crawler_id"] == "li"
    for by in ("rule", "person", "collector", "site", "type"):
        assert [group["quarantined"] for group in li.get("statistics", by=by, step_hours=24)["groups"]] == [1]
    li.get("statistics", person="wang", expect=403)
    assert served.admin.get("statistics", by="person")["total"]["quarantined"] == 3


def test_an_anomaly_is_edited_checked_and_pushed(winnow, database, wait_until):
    served = Served(winnow, database)
    admin = served.admin
    admin.post("records/news", [article(1, title=""), article(2, site_id="")])
    second, first = sorted(served.anomalies(2), key=lambda anomaly: anomaly["exe_url"], reverse=True)
    path, edits = f"anomalies/{first['id']}", {"title": article(1)["title"]}
    assert admin.post(f"{path}/preview", {"edits": edits})["verdict"] == "pass"
    saved = admin.call("PATCH", path, {"version": first["version"], "edits": edits})
    assert (saved["original"]["title"], saved["record"]["title"]) == ("", edits["title"])
    admin.call("PATCH", path, {"version": first["version"], "edits": {"title": "晚了一步"}}, expect=409)
    admin.post(f"{path}/check", {"version": saved["version"]})
    admin.post(f"anomalies/{second['id']}/push", {"version": second["version"]})
    served.anomalies(2, state="resolved")
    audit = admin.items("audit", kind="anomaly", name=first["id"])
    assert [entry["action"] for entry in audit] == ["check", "save"]
    assert audit[1]["after"]["edits"] == edits


def test_anomalies_are_exported_dismissed_and_repaired_in_bulk(winnow):
    served = Served(winnow)
    admin = served.admin
    admin.post("records/news", [article(number, title="=1+1", site_id="") for number in range(230)])
    admin.post("records/blog", [article(number, title="") for number in range(3)])
    blogs = served.anomalies(3, type="blog")
    served.anomalies(230, type="news")
    exported = admin.send("GET", "anomalies/export", format="csv", type="news").body.decode("utf-8-sig")
    assert [row["exe_title"] for row in csv.DictReader(io.StringIO(exported))] == ["'=1+1"] * 230

    admin.post("anomalies/bulk", {"step": "dismiss"}, expect=400)
    admin.post("anomalies/bulk", {"step": "dismiss", "filter": {"tipe": "blog"}}, expect=400)
    assert admin.post("anomalies/bulk", {"step": "dismiss", "ids": [blogs[0]["id"]]})["changed"] == 1
    admin.post(f"anomalies/{blogs[1]['id']}/dismiss", {"version": blogs[1]["version"]})
    repair = {
        "step": "check",
        "filter": {"type": "news"},
        "edits": {"site_id": "7", "title": "市图书馆分馆正式开放"},
    }
    assert admin.post("anomalies/bulk", repair)["changed"] == 230
    served.anomalies(230, state="resolved")
    assert [anomaly["id"] for anomaly in admin.items("anomalies", state="open")] == [blogs[2]["id"]]
