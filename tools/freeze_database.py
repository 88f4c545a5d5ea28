"""Freezes a small database made by this version, which every later version must open whole.

Run `tools/python tools/freeze_database.py` once for each release, and commit what it writes to tests/frozen.
The rows come from the bundled samples and the fake provider.
"""

import json
import sys
import tempfile
from pathlib import Path

from harness import ROOT, postings
from harness.api import Api, json_lines, url_of
from harness.database import KINDS, Database
from harness.dumps import dump
from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint
from harness.records import own_database

PASSWORD = "frozen-password"
UNUSED_ENTRIES = (
    "DELETE FROM bg_skill_tag WHERE category_id NOT IN (SELECT category_id FROM bg_job)",
    "DELETE FROM bg_china_regions_code WHERE level > 1"
    " AND code NOT IN (SELECT region_code FROM bg_job_region_relation)"
    " AND code NOT IN (SELECT region_code FROM bg_company WHERE region_code IS NOT NULL)",
)


def article(number: int, **fields: str) -> dict[str, str]:
    return {
        "title": f"滨江公园第{number}段步道开放",
        "content": f"滨江公园第{number}段步道今天开放，全长三公里，沿途设有休息亭和饮水点。",
        "url": f"https://daily.example.com/{number}.html",
        "publish_time": "2024-05-02 08:00:00",
        "gather_time": "2024-05-02 09:00:00",
        "account": "滨江发布",
        **fields,
    }


def set_up(winnow: Winnow, database: Database, provider: FakeProvider) -> str:
    """Rules, a person and tokens. Gives the admin's token."""
    nowhere = f"{provider.url}/nowhere"  # It answers 404, so pushes wait and an alert opens.
    winnow.configure(
        {
            "database": database.url,
            "ai": {"endpoints": [endpoint(provider, prices={"input": 2, "output": 8})]},
            "http": {"listen": "127.0.0.1:0"},
            "tasks": {"max_attempts": 1},
            "notify": {
                "check_every": "100ms",
                "patience": "0s",
                "channels": [{"name": "ops", "kind": "webhook", "url": nowhere}],
            },
        }
    )
    winnow.run("migrate")
    defaults = {"site_id": "7", "site_name": "示例日报", "collector_id": "spider-1", "owner_id": "admin"}
    no_bets = {"id": "no-bets", "check": "contains", "fields": ["content"], "keywords": ["博彩"]}
    rules = {
        "extends": "default",
        "rules": [no_bets | {"action": "quarantine"}],
        "sources": [{"name": "daily", "domains": ["daily.example.com"], "defaults": defaults}],
        "push_interfaces": [{"name": "search", "urls": [nowhere]}],
        "types": [{"name": "news", "push_interface": "search"}],
    }
    winnow.run("rules", "import", winnow.write("rules.yaml", json.dumps(rules)).name)
    winnow.run("user", "add", "admin", "--role", "admin", stdin=PASSWORD)
    winnow.run("token", "create", "--role", "crawler", "--name", "spider-1", "--source", "daily")
    return winnow.token("admin", "--name", "frozen")


def fill(winnow: Winnow, database: Database, provider: FakeProvider, token: str) -> None:
    def add_postings(name: str, rows: list[postings.Posting]) -> None:
        winnow.run("import", winnow.write(name, postings.as_lines(rows)).name)

    def has(rows: str) -> bool:
        return bool(database.count(rows))

    samples = (ROOT / "config/samples/postings.jsonl").read_text().splitlines()[:8]
    refused, short, in_progress, waiting = postings.made_up(4)
    control(provider, faults=[{"kind": "moderation", "containing": "第0号订单"}])
    add_postings("first.jsonl", [*map(json.loads, samples), refused, short | {"description": "详情面谈"}])
    daemon = winnow.start("run")
    api = Api(url_of(daemon), token)
    news = [article(1), article(1), article(2, title="<b>步道开放</b>"), article(3, content="")]
    api.post("records/news", json_lines([*news, article(4, content="博彩网站今天开放，注册即可领取礼金。")]))
    api.post("records/wechat", json_lines([article(5)]))
    daemon.wait_for(lambda: has("winnow_notice") and has("winnow_held_push"))
    daemon.wait_for(lambda: not has("app_job_data WHERE clean_status < 2"))
    daemon.wait_for(lambda: not has("winnow_task WHERE kind IN ('record', 'skills') AND waits_on IS NULL"))
    daemon.wait_for(lambda: has("winnow_company") and not has("bg_company WHERE status = 3"))
    [bets] = api.items("anomalies", rule="no-bets")
    api.post(f"anomalies/{bets['id']}/dismiss", {"version": bets["version"]})
    api.call("PATCH", "postings/1/job", {"title": "后端工程师（已改）"})

    # It dies with a call in flight, and more arrives while it is down.
    control(provider, faults=[{"kind": "hang"}])
    add_postings("second.jsonl", [in_progress])
    daemon.wait_for(lambda: control(provider)["in_flight"] and has("app_job_data WHERE clean_status = 1"))
    daemon.kill()
    add_postings("third.jsonl", [waiting])
    winnow.run("import", winnow.write("news.jsonl", json_lines([article(6)])).name, "--type", "news")


def frozen(kind: str, folder: Path) -> str:
    with (
        own_database(kind, folder) as (database, _),
        Winnow(folder) as winnow,
        FakeProvider(folder / "provider.log") as provider,
    ):
        token = set_up(winnow, database, provider)
        fill(winnow, database, provider, token)
        for statement in (*UNUSED_ENTRIES, "UPDATE winnow_node SET host = 'frozen', name = 'frozen'"):
            database.execute(statement)
        return f"-- Never edit this. Its admin's password is {PASSWORD} and token {token}\n{dump(database)}"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        version = Winnow(Path(scratch)).run("--version").stdout.split()[-1]
        target = ROOT / "tests/frozen" / version
        if target.exists():
            sys.exit(f"{target} exists. Remove it first, but only if that version was never released.")
        scripts = {kind: frozen(kind, Path(tempfile.mkdtemp(dir=scratch))) for kind in KINDS}
    target.mkdir(parents=True)
    for kind, script in scripts.items():
        (target / f"{kind}.sql").write_bytes(script.encode())
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
