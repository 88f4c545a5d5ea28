"""The HTTP API's speed: durable ingest, and the console's lists over a large table.

tools/python tools/bench/api_speed.py DATA_FOLDER [--server URL] [--rows N] [--records N]
"""

import argparse
import contextlib
import itertools
import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.api import Api, json_lines, url_of
from harness.database import Database, sqlite_in, temporary_database
from harness.postings import made_up
from harness.process import cpu_seconds
from harness.programs import Winnow

PAGES: list[tuple[str, dict[str, str]]] = [
    ("postings", {}),
    ("postings", {"state": "written"}),
    ("postings", {"state": "parked"}),
    ("postings", {"q": "java"}),
    ("postings", {"q": "no row has this"}),
    ("postings", {"company_id": "7"}),
    ("postings/500", {}),
    ("companies", {}),
    ("companies", {"q": "no row has this"}),
    ("totals", {}),
    ("rules", {}),
]


def fill(database: Database, rows: int) -> None:
    """Finished postings, each with a job, of one company for every twenty."""
    database.execute("CREATE TABLE digit (d INTEGER)")
    database.execute_many("INSERT INTO digit VALUES (%s)", [(digit,) for digit in range(10)])
    places = range(len(str(rows - 1)))
    number = " + ".join(f"d{place}.d * {10**place}" for place in places)
    numbers = f"(SELECT 1 + {number} AS n FROM {', '.join(f'digit d{place}' for place in places)}) numbers"
    posting, companies = made_up(1)[0], rows // 20
    database.execute(
        "INSERT INTO app_job_data (id, job_title, company, detail_url, description, clean_status) "
        f"SELECT n, %s, %s, %s, %s, 2 FROM {numbers} WHERE n <= {rows} ORDER BY n",
        *(posting[key] for key in ("job_title", "company", "detail_url", "description")),
    )
    for statement in (
        "bg_company (id, short_name, status) "
        f"SELECT id, company, 1 FROM app_job_data WHERE id <= {companies}",
        "bg_job (id, source_id, title, category_id, company_id) "
        f"SELECT id, id, job_title, 1, 1 + MOD(id, {companies}) FROM app_job_data",
        "winnow_posting (source_id, job_id, engine, finished_ms) "
        "SELECT id, id, 'builtin', 1 FROM app_job_data",
    ):
        database.execute(f"INSERT INTO {statement}")


def time_pages(api: Api) -> None:
    for path, query in PAGES:
        times = []
        for _ in range(7):
            start = time.perf_counter()
            api.get(path, **query)
            times.append(1000 * (time.perf_counter() - start))
        print(f"{path} {query or ''}: first {times[0]:.0f} ms, then {statistics.median(times[1:]):.0f} ms")


def time_ingest(api: Api, pid: int, data: Path, count: int) -> None:
    files = sorted((data / "records").glob("*news.jsonl"))
    real = [json.loads(line) for path in files for line in path.read_bytes().splitlines()]
    records = (
        record | {"url": f"https://example.com/{number}"}
        for number, record in enumerate(itertools.cycle(real))
    )
    bodies = [json_lines(list(itertools.islice(records, 500))) for _ in range(count // 500)]
    start, cpu_start = time.perf_counter(), cpu_seconds(pid)
    with ThreadPoolExecutor(2) as pool:
        added = sum(pool.map(lambda body: api.post("records/news", body)["added"], bodies))
    rate = added / (time.perf_counter() - start)
    size = sum(map(len, bodies)) / added
    print(f"ingest: {rate:.0f} records/s of {size:.0f} bytes, 500 a request, while the engine judges them")
    print(f"        {added / (cpu_seconds(pid) - cpu_start):.0f} records a second of the daemon's CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--server", help="a MySQL or PostgreSQL server's URL (default: SQLite)")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--records", type=int, default=50_000)
    options = parser.parse_args()
    with contextlib.ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        database = (
            running.enter_context(temporary_database(options.server)) if options.server else sqlite_in(folder)
        )
        winnow = running.enter_context(Winnow(folder))
        winnow.configure({"database": database.url, "http": {"listen": "127.0.0.1:0"}})
        winnow.run("migrate")
        fill(database, options.rows)
        token = winnow.run("token", "create", "--role", "operator").stdout.strip()
        daemon = winnow.start("run")
        api = Api(url_of(daemon), token)
        time_pages(api)
        time_ingest(api, daemon.pid, options.data, options.records)


if __name__ == "__main__":
    main()
