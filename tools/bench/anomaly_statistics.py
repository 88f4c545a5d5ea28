"""Times statistics and lists over a million anomalies, through the API.

The engine quarantines and counts every record itself. The day's roll-up rows are then dealt out over 90 days,
as a longer run would have left them, since one hour's rows would be too easy.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from harness import records
from harness.api import Api, url_of
from harness.database import KINDS, Database
from harness.programs import Winnow

SITES = 2_000
DAYS = 90
HOUR_MS = 3_600_000
PERIOD_HOURS = (1, 24, 96, 384)
FAULTS: list[dict[str, str]] = [{"title": ""}, {"publish_time": "soon"}, {"title": "锟斤拷锟斤拷锟斤拷"}]


def broken(number: int, chance: random.Random) -> str:
    site = int(SITES * chance.random() ** 2)
    record = {
        "data_type": chance.choice(("news", "forum", "blog", "video")),
        "title": "地铁开通",
        "content": "地铁今天开通。",
        "url": f"https://site-{site}.example.com/{number}",
        "site_id": site,
        "site_name": "示例",
        "publish_time": "2024-05-02 08:00:00",
        "gather_time": "2024-05-02 09:00:00",
        "collector_id": f"spider-{site % 200}",
        "owner_id": f"person-{site % 20}",
    }
    return json.dumps(record | chance.choice(FAULTS), ensure_ascii=False) + "\n"


def spread_over_time(database: Database, chance: random.Random) -> int:
    """Gives the number of roll-up rows."""
    now = int(time.time()) // 3600
    counts: Counter[tuple[str, int, int, str, str]] = Counter()
    sums = "SELECT dimension, name, owner, SUM(seen) FROM winnow_tally WHERE hours = 1 GROUP BY 1, 2, 3"
    for dimension, name, owner, seen in database.query(sums):
        for hour, count in Counter(chance.choices(range(now - DAYS * 24 + 1, now + 1), k=int(seen))).items():
            for hours in PERIOD_HOURS:
                counts[dimension, hours, hour // hours * hours, name, owner] += count
    database.execute("DELETE FROM winnow_tally")
    rows = [(*key, count, 0, 0, count, 0, 0, key[2] * HOUR_MS) for key, count in counts.items()]
    rows.sort(key=lambda row: row[2])
    database.execute_many(f"INSERT INTO winnow_tally VALUES ({', '.join(['%s'] * 12)})", rows)
    if database.kind != "sqlite":  # As the servers do by themselves within minutes.
        for table in ("winnow_tally", "winnow_anomaly", "winnow_anomaly_rule"):
            database.execute(f"ANALYZE {'TABLE ' if database.kind == 'mysql' else ''}{table}")
    return len(rows)


def report(what: str, api: Api, path: str, queries: list[dict[str, Any]]) -> None:
    def milliseconds(query: dict[str, Any]) -> float:
        began = time.perf_counter()
        api.get(path, **query)
        return (time.perf_counter() - began) * 1000

    medians = [(statistics.median(milliseconds(query) for _ in range(5)), str(query)) for query in queries]
    slowest, which = max(medians)
    middle = statistics.median(taken for taken, _ in medians)
    print(
        f"  {what}: median {middle:.0f} ms; slowest of {len(queries)} {slowest:.0f} ms, {which}", flush=True
    )


def measure(kind: str, count: int) -> None:
    chance = random.Random(1)
    with (
        tempfile.TemporaryDirectory() as folder,
        records.own_database(kind, Path(folder)) as (database, _),
        Winnow(Path(folder)) as winnow,
    ):
        api = records.set_up(winnow, database)
        with (Path(folder) / "broken.jsonl").open("w", encoding="utf-8") as file:
            file.writelines(broken(number, chance) for number in range(count))
        winnow.run("import", "broken.jsonl", "--mixed", timeout=3600)
        winnow.run("run", "--until-idle", timeout=3600)
        rows = spread_over_time(database, chance)
        url_of(winnow.start("run"))
        until = (int(time.time()) // 3600 + 1) * HOUR_MS
        counted = api.get("statistics", by="site", since_ms=0, until_ms=until)["total"]["anomalies"]
        stored = database.value("SELECT COUNT(*) FROM winnow_anomaly")
        if not counted == stored == count:
            raise SystemExit(f"{kind}: {stored} anomalies are stored and {counted} counted, of {count}")
        print(f"{kind}: {count:,} anomalies, {rows:,} roll-up rows")
        charts = [
            {"by": by, "since_ms": until - days * 24 * HOUR_MS, "step_hours": step, **scope}
            for by in ("rule", "person", "collector", "site", "type")
            for days, step in ((1, 1), (7, 1), (30, 24), (DAYS, 24))
            for scope in ({}, {"person": "person-3"})
        ]
        report("statistics with series", api, "statistics", charts)
        filters: list[dict[str, Any]] = [
            {"state": "open"},
            {"state": "resolved"},
            {"rule": "title-garbled", "state": "open"},
            {"site": f"site-{SITES - 1}.example.com", "rule": "required", "state": "open"},
            {"collector": "spider-7", "type": "blog"},
            {"person": "person-3", "action": "quarantine"},
            {"action": "park"},
        ]
        report("pages of anomalies", api, "anomalies", filters)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--anomalies", type=int, default=1_000_000)
    parser.add_argument("--database", choices=KINDS, action="append")
    arguments = parser.parse_args()
    for kind in arguments.database or KINDS:
        measure(kind, arguments.anomalies)


if __name__ == "__main__":
    main()
