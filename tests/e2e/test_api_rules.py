"""The rule base: by the API, as YAML, and in Redis."""

import json
from concurrent.futures import ThreadPoolExecutor

from harness.servers import Redis, redis_cluster
from served import Served, article

NO_BETS = {
    "id": "no-bets",
    "check": "contains",
    "fields": ["content"],
    "keywords": ["博彩"],
    "action": "quarantine",
}


def test_each_kind_of_object_is_added_edited_and_deleted(winnow, database):
    admin = Served(winnow, database).admin
    for path, item, change in [
        ("push-interfaces", {"name": "pushNews", "topic": "clean"}, {"topic": "cleaner"}),
        ("sources", {"name": "示例", "domains": ["example.com"]}, {"defaults": {"site_name": "示例网"}}),
        ("types", {"name": "patent", "fields": [{"name": "title"}]}, {"owners": ["wang"], "label": "专利"}),
        ("rules", NO_BETS, {"keywords": ["博彩", "007"]}),
    ]:
        one = f"{path}/{item.get('name') or item['id']}"
        added = admin.post(path, item, expect=201)
        admin.post(path, item, expect=409)
        assert admin.get(one) == added == admin.items(path)[-1]
        assert "version" in admin.call("PUT", one, item, expect=400)["error"]
        edited = admin.call("PUT", one, {**added, **change})
        assert edited == {**added, **change, "version": added["version"] + 1}
        assert admin.call("PUT", one, edited) == edited
        admin.call("PUT", one, added, expect=409)
        admin.call("DELETE", one, version=added["version"], expect=409)
        admin.call("DELETE", one, version=edited["version"])
        admin.get(one, expect=404)
        history = [(entry["who"], entry["before"], entry["after"]) for entry in admin.items(f"{one}/history")]
        assert history == [
            ("token:root", edited, None),
            ("token:root", added, edited),
            ("token:root", None, added),
        ]


def test_what_does_not_compile_is_refused(winnow):
    admin = Served(winnow).admin
    before = admin.get("rule-base")
    refused = admin.post("rules", {**NO_BETS, "patterns": ["(a)\\1"]}, expect=422)
    assert "no-bets" in refused["error"] and refused["pointer"].startswith("/patterns")
    assert admin.post("rules", {**NO_BETS, "actoin": "fix"}, expect=422)["pointer"] == "/actoin"
    assert "in use" in admin.call("DELETE", "types/job", expect=409)["error"]
    admin.call("PUT", "rule-base", {"version": before["version"], "types": before["types"]}, expect=400)
    assert admin.get("rule-base") == before
    assert admin.items("audit", kind="rule") == []


def test_simultaneous_changes_lose_nothing(winnow, database):
    admin = Served(winnow, database).admin
    rule = admin.get("rules/title-garbled")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: admin.post("sources", {"name": f"s{number}"}), range(4)))
        edits = [{**rule, "description": f"edit {number}"} for number in range(4)]
        statuses = list(pool.map(lambda edit: admin.send("PUT", "rules/title-garbled", edit).status, edits))
    assert len(admin.items("sources")) == 4
    assert sorted(statuses) == [200, 409, 409, 409]
    assert admin.get("rules/title-garbled")["description"] == f"edit {statuses.index(200)}"


def test_rules_are_queried_and_reordered(winnow):
    admin = Served(winnow).admin
    admin.post("rules", {**NO_BETS, "types": ["forum"]})
    assert [rule["id"] for rule in admin.items("rules", q="博彩", type="forum", field="content")] == [
        "no-bets"
    ]
    assert admin.items("rules", q="博彩", type="news") == []
    assert {rule["kind"] for rule in admin.items("rules", kind=1)} == {1}
    forum = next(node for node in admin.items("rule-tree") if node["name"] == "forum")
    assert [field["name"] for field in forum["fields"] if "no-bets" in field["rules"]] == ["content"]
    assert "contains" in [check["name"] for check in admin.items("checks")]
    base = admin.get("rule-base")
    saved = admin.call("PUT", "rule-base", {**base, "rules": base["rules"][::-1], "time_zone": "UTC"})
    assert saved["rules"][0]["id"] == "no-bets"
    assert admin.items("audit", kind="rule_base")[0]["after"]["time_zone"] == "UTC"
    admin.call("PUT", "rule-base", base, expect=409)


def test_a_draft_is_tried_and_is_live_once_saved(winnow):
    served = Served(winnow)
    admin = served.admin
    betting = "市图书馆分馆今天正式开放，馆内不得宣传博彩网站。"
    admin.post("records/news", [article(1), article(2, content=betting)])
    served.seen(2)
    recent = admin.post("trials", {"type": "news", "rule": NO_BETS})
    assert (recent["tried"], recent["matched"]) == (2, 1)
    assert (recent["items"][0]["verdict_before"], recent["items"][0]["verdict"]) == ("pass", "quarantined")
    pasted = {"type": "news", "field": "content", "text": "来博彩"}
    [finding] = admin.post("trials", {**pasted, "rule": NO_BETS})["items"][0]["findings"]
    assert (finding["rule"], finding["span"]) == ("no-bets", [3, 9])
    title = admin.post("trials", {"type": "news", "field": "title", "text": "甲&amp;乙签约"})["items"][0]
    assert (title["verdict"], title["record"]["title"]) == ("fixed", "甲&乙签约")
    whole = admin.post("trials", {"type": "news", "rule": NO_BETS, "record": article(3, content=betting)})
    assert whole["matched"] == 1
    broken = admin.post("trials", {**pasted, "rule": {**NO_BETS, "patterns": ["("]}}, expect=422)
    assert broken["pointer"].startswith("/patterns")
    admin.get("rules/no-bets", expect=404)

    admin.post("rules", NO_BETS)
    admin.post("records/news", article(4, content=betting))
    assert served.anomalies(1, rule="no-bets")[0]["exe_url"].endswith("/4.html")


def test_exported_rules_import_unchanged(winnow, database):
    winnow.configure({"database": database.url})
    winnow.run("migrate")
    winnow.write("mine.yaml", json.dumps({"extends": "default", "rules": [NO_BETS]}))
    assert (
        winnow.run("rules", "import", "mine.yaml", "--dry-run").stdout
        == "add rule no-bets\nNothing was saved.\n"
    )
    assert "no-bets" not in winnow.run("rules", "export").stdout
    winnow.run("rules", "import", "mine.yaml")
    exported = winnow.run("rules", "export").stdout
    assert "no-bets" in exported
    assert "the same already" in winnow.run("rules", "import", "-", stdin=exported).stdout
    winnow.write("bad.yaml", "extends: default\nrules:\n  - id: odd\n    check: unheard_of\n")
    assert "bad.yaml:4" in winnow.run("rules", "import", "bad.yaml", expect=2).stderr
    assert database.value("SELECT who FROM winnow_audit").startswith("cli:")


def test_redis_mirrors_the_rules_through_losses_and_an_outage(winnow, wait_until):
    with Redis() as redis:

        def ask(*command):
            return redis.ask("-n", "3", *command)

        def news_rules():
            return json.loads(ask("GET", "winnow:rules:news") or "{}").get("rules", [])

        ask("SET", "winnow:rules:theirs", "kept")
        served = Served(winnow, redis={"url": redis.url + "/3"})
        admin = served.admin
        assert {rule["kind"] for rule in wait_until(news_rules)} == {1, 2, 3, 4}
        admin.post("push-interfaces", {"name": "push", "urls": ["http://a.example/x,y", "http://b.example/"]})
        wait_until(lambda: ask("GET", "winnow:push:push") == "http://a.example/x%2Cy,http://b.example/")
        admin.call("DELETE", "push-interfaces/push")
        wait_until(lambda: ask("EXISTS", "winnow:push:push") == "0")
        assert ask("GET", "winnow:rules:theirs") == "kept"
        for loss in (["DEL", "winnow:rules:news"], ["FLUSHALL"]):
            ask(*loss)
            wait_until(news_rules)

        redis.stop(crash=True)
        served.daemon.wait_for_log("work goes on without it")
        admin.post("rules", NO_BETS)
        admin.post("records/news", article(1))
        served.seen(1)
        redis.start()
        wait_until(lambda: "no-bets" in [rule["id"] for rule in news_rules()])
        assert redis.password not in served.daemon.log


def test_a_redis_cluster_mirrors_the_rules(winnow, wait_until):
    with redis_cluster() as nodes:
        ask = nodes[-1].ask
        served = Served(winnow, redis={"url": nodes[0].url})
        keys = [f"winnow:rules:{each['name']}" for each in served.admin.items("types")]
        wait_until(lambda: all(ask("EXISTS", key) == "1" for key in keys))
        assert sum(bool(node.ask("KEYS", "winnow:rules:*")) for node in nodes) > 1

        served.admin.post("push-interfaces", {"name": "push", "urls": ["http://a.example/"]})
        wait_until(lambda: ask("GET", "winnow:push:push") == "http://a.example/")
        served.admin.call("DELETE", "push-interfaces/push")
        wait_until(lambda: ask("EXISTS", "winnow:push:push") == "0")
        for node in nodes:
            node.ask("FLUSHALL")
            wait_until(lambda: all(ask("EXISTS", key) == "1" for key in keys))
        assert "cannot be kept current" not in served.daemon.log
