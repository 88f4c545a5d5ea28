"""Times each page of the console in Chromium, over a million postings and a million anomalies.

The engine makes a few thousand of each, and SQL multiplies them. A load is timed from a fresh navigation,
scripts and login check included, to the first frame with all the page's data.
"""

import argparse
import contextlib
import math
import random
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from bench.anomaly_statistics import broken, spread_over_time
from harness import ROOT, records
from harness.api import Api, url_of
from harness.browser import IS_LOADED, LIST_PAGES, chromium, log_in
from harness.database import KINDS, Database
from harness.programs import Winnow

TARGET_MS = 300
SEED_ROWS = 2_000
PASSWORD = "only for this benchmark"
STOPWATCH = f"""window.loaded = new Promise((done) => new MutationObserver(() => {{
  if ({IS_LOADED}) requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}}).observe(document, {{subtree: true, childList: true, attributes: true}}))"""


def copy_rows(database: Database, table: str, where: str, **shifts: int) -> None:
    """Adds the rows that match once more, with those columns raised."""
    with contextlib.closing(database.connect()) as connection:
        cursor = connection.cursor()
        cursor.execute(f"SELECT * FROM {table} LIMIT 0")
        names = [column[0] for column in cursor.description]
    values = ", ".join(f"{name} + {shifts[name]}" if name in shifts else name for name in names)
    database.execute(f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {table} WHERE {where}")


def highest(database: Database, *tables: str) -> int:
    return max(int(database.value(f"SELECT MAX(id) FROM {table}")) for table in tables)


def multiply_postings(database: Database, count: int) -> None:
    while (rows := highest(database, "app_job_data")) < count:
        ids = highest(database, "bg_job", "bg_company", "bg_job_region_relation")
        wanted = f"source_id <= {count - rows}"
        copy_rows(database, "app_job_data", f"id <= {count - rows}", id=rows)
        copy_rows(database, "winnow_posting", wanted, source_id=rows, job_id=ids)
        copy_rows(database, "bg_job", wanted, id=ids, source_id=rows, company_id=ids)
        copy_rows(database, "bg_company", "id > 0", id=ids)
        has_copy = f"job_id + {ids} IN (SELECT id FROM bg_job)"
        copy_rows(database, "bg_job_region_relation", has_copy, id=ids, job_id=ids)


def multiply_anomalies(database: Database, count: int) -> None:
    while (
        missing := count - database.value("SELECT COUNT(*) FROM winnow_anomaly WHERE kind = 'record'")
    ) > 0:
        rows, ids = highest(database, "winnow_record"), highest(database, "winnow_anomaly")
        earlier = -2_000 * rows
        copy_rows(database, "winnow_record", f"id <= {missing}", id=rows)
        copy_rows(database, "winnow_verdict", f"record_id <= {missing}", record_id=rows)
        wanted = f"kind = 'record' AND subject_id <= {missing}"
        copy_rows(database, "winnow_anomaly", wanted, id=ids, subject_id=rows, found_ms=earlier)
        has_copy = f"anomaly_id + {ids} IN (SELECT id FROM winnow_anomaly)"
        copy_rows(database, "winnow_anomaly_rule", has_copy, anomaly_id=ids, found_ms=earlier)
    database.execute(f"UPDATE winnow_tally SET seen = seen * {max(1, count // SEED_ROWS)}")


def fill(winnow: Winnow, database: Database, count: int) -> None:
    chance = random.Random(1)
    samples = (ROOT / "config/samples/postings.jsonl").read_text(encoding="utf-8")
    winnow.run("import", winnow.write("postings.jsonl", samples * (SEED_ROWS // samples.count("\n"))))
    faulty = "".join(broken(number, chance) for number in range(SEED_ROWS))
    winnow.run("import", winnow.write("broken.jsonl", faulty), "--mixed")
    winnow.run("run", "--until-idle", timeout=600)
    multiply_postings(database, count)
    multiply_anomalies(database, count)
    spread_over_time(database, chance)
    for table in ("app_job_data", "winnow_posting", "bg_job", "bg_company", "bg_job_region_relation"):
        if database.kind != "sqlite":
            database.execute(f"{'ANALYZE TABLE' if database.kind == 'mysql' else 'VACUUM ANALYZE'} {table}")


def pages(api: Api) -> list[str]:
    lists = ("anomalies", "postings", "companies")
    return [
        *LIST_PAGES,
        *(f"{name}/{api.get(name)['items'][0]['id']}" for name in lists),
        "anomalies?rule=title-garbled&person=person-3",
        "anomalies?state=resolved",
        "statistics?by=site&days=30",
        "postings?state=discarded",
        "postings?q=工程师",
        "companies?q=科技",
    ]


def load(page: Page, address: str) -> tuple[float, str]:
    """Milliseconds, and the request that took longest. A page that shows an error never loads."""
    page.goto("about:blank")
    page.goto(address)
    taken = page.evaluate("window.loaded")
    if errors := page.get_by_role("alert").all_inner_texts():
        return math.inf, errors[0]
    requests = page.evaluate("performance.getEntriesByType('resource').map((r) => [r.duration, r.name])")
    duration, name = max(requests)
    return taken, f"{name.partition('?')[0].split('/', 3)[3]} {duration:.0f} ms"


def measure(kind: str, count: int, rounds: int) -> int:
    """Gives the number of pages over the target."""
    with (
        tempfile.TemporaryDirectory() as folder,
        records.own_database(kind, Path(folder)) as (database, _),
        Winnow(Path(folder)) as winnow,
    ):
        api = records.set_up(winnow, database)
        fill(winnow, database, count)
        url = url_of(winnow.start("run"))
        api.post("people", {"name": "bench", "role": "admin", "password": PASSWORD})
        tables = ("app_job_data", "bg_job", "bg_company", "winnow_anomaly")
        print(kind, *(f"{table} {database.value(f'SELECT COUNT(*) FROM {table}'):,}" for table in tables))
        print(f"  {'page':<46}{'first':>7}{'median':>8}  slowest request")
        slow = 0
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.add_init_script(STOPWATCH)
            log_in(page, url, "bench", PASSWORD)
            load(page, f"{url}/#/people")  # The browser's own start is no page's fault.
            for path in pages(api):
                loads = [load(page, f"{url}/#/{path}") for _ in range(rounds)]
                median, request = statistics.median_high(loads)
                slow += median > TARGET_MS
                print(f"  {path:<46}{loads[0][0]:>7.0f}{median:>8.0f}  {request}", flush=True)
        return slow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--database", choices=KINDS, action="append")
    arguments = parser.parse_args()
    slow = sum(measure(kind, arguments.rows, arguments.rounds) for kind in arguments.database or KINDS)
    raise SystemExit(f"{slow} pages took over {TARGET_MS} ms." if slow else 0)


if __name__ == "__main__":
    main()
