"""Replaces an existing cleaner by the steps of docs/databases.md, with that page's own SQL."""

import contextlib
import itertools
import json
import re
import time
from collections.abc import Iterator
from pathlib import Path

from bench import reference_service
from harness import ROOT, postings
from harness.database import Database, sqlite_in
from harness.dumps import load
from harness.process import Process
from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint
from harness.servers import Server

GUIDE = (ROOT / "docs/databases.md").read_text()
ADD_READER, REMOVE_COPIES, ADD_WINNOW, COUNT_WRONG = re.findall(r"```sql\n(.*?)```", GUIDE, re.S)
DICTIONARIES = ("bg_job_category", "bg_industry", "bg_skill_tag", "bg_china_regions_code")
IN_PROGRESS = (
    ("app_job_data", "updated_at", "clean_status = 1"),
    ("bg_company", "update_time", "status = 3"),
)


class Rehearsal:
    def __init__(self, server: Server, winnow: Winnow, provider: FakeProvider) -> None:
        Database(server.url).execute("CREATE DATABASE jobs")
        self.database = Database(f"{server.url}/jobs")
        self.port = server.port
        self.winnow = winnow
        self.provider = provider
        samples = (ROOT / "config/samples/postings.jsonl").read_text().splitlines()
        blank = dict.fromkeys(postings.made_up(1)[0]) | {"experience": None, "education": None}
        self.postings = postings.distinct([blank | json.loads(line) for line in samples], 1_000_000)

    def count(self, rows: str) -> int:
        return int(self.database.value(f"SELECT COUNT(*) FROM {rows}"))

    def crawl(self, count: int) -> None:
        postings.insert(self.database, list(itertools.islice(self.postings, count)))

    def connect_as(self, user: str) -> None:
        self.winnow.configure(
            {
                "database": f"mysql://{user}:{user}-password@127.0.0.1:{self.port}/jobs",
                "ai": {"endpoints": [endpoint(self.provider, prices={"input": 2, "output": 8})]},
                "http": {"listen": "127.0.0.1:0"},
                "postings": {"duplicates": "keep"},
            }
        )

    @contextlib.contextmanager
    def old_program(self) -> Iterator[Process]:
        command, environment = reference_service.command(
            self.database.url, self.provider.url, period=1, resetPeriod=1, batch=50
        )
        with Process(command, self.winnow.folder / "old.log", env=environment) as process:
            yield process

    def age_rows_in_progress(self) -> None:
        """As if eleven minutes had passed, so that each program takes the other's rows."""
        for table, column, busy in IN_PROGRESS:
            if rows := self.database.query(f"SELECT id FROM {table} WHERE {busy}"):
                # One row a commit, so that this cannot deadlock with the programs.
                update = f"UPDATE {table} SET {column} = NOW() - INTERVAL 11 MINUTE WHERE id = "
                load(self.database, ";".join(f"{update}{row}" for (row,) in rows))

    def wait(self, worker: Process, rows: str, *, to_exist: bool) -> None:
        def is_so() -> bool:
            time.sleep(0.5)  # Each look is a new TLS connection.
            return bool(self.count(rows)) == to_exist

        worker.wait_for(is_so, 180)

    def settle(self, worker: Process) -> None:
        self.wait(worker, "app_job_data WHERE clean_status < 2", to_exist=False)
        self.wait(worker, "bg_company WHERE status = 3", to_exist=False)

    def check(self, step: str) -> None:
        faults = postings.faults(self.database)
        companies = faults.pop("doubled companies", 0)
        faults.pop("tasks left", None)  # Skills and companies, of a daemon that still runs.
        assert not faults and self.database.value(COUNT_WRONG) == 0, faults
        ours = self.count("winnow_posting WHERE field_digests IS NOT NULL")
        print(
            f"{step}: {self.count('app_job_data')} rows, {self.count('bg_job')} jobs, {ours} by Winnow;"
            f" none lost or doubled. Doubled company names: {companies}.",
            flush=True,
        )

    def begin(self) -> None:
        load(self.database, Path(__file__).with_name("old_tables.sql").read_text())
        self.winnow.run("migrate")
        for table in DICTIONARIES:
            rows = sqlite_in(self.winnow.folder).query(f"SELECT * FROM {table}")
            self.database.execute_many(
                f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows
            )
        self.crawl(200)
        with self.old_program() as old:
            self.settle(old)
        self.age_rows_in_progress()
        self.database.execute(
            "INSERT INTO bg_job (id, title, category_id, source_id, status, create_time, update_time)"
            " SELECT id + 1000, title, category_id, source_id, 0, NOW(), NOW()"
            " FROM bg_job ORDER BY id DESC LIMIT 1"
        )

    def compare(self) -> None:
        load(self.database, ADD_READER)
        self.connect_as("reader")
        for options in (("--engine", "builtin"), ()):
            [report] = self.winnow.json_lines("eval", *options, "--json")
            assert report["postings"] == 200 and report["fields"]["education"]["score"] > 0.8, report
        print(self.winnow.run("eval", "--worst", 2).stdout)
        assert "1 duplicate value" in self.winnow.run("migrate", "--dry-run", expect=1).stdout
        load(self.database, REMOVE_COPIES)
        self.winnow.run("migrate", "--dry-run")
        assert "denied" in self.winnow.run("migrate", expect=1).stderr

    def move_in(self) -> None:
        load(self.database, ADD_WINNOW)
        self.connect_as("winnow")
        with self.old_program() as old:
            control(self.provider, latency_ms=300)
            self.crawl(200)
            self.wait(old, "app_job_data WHERE clean_status = 1", to_exist=True)
            print(self.winnow.run("migrate").stdout, end="")
            control(self.provider, latency_ms=0)
            self.wait(old, "app_job_data WHERE clean_status = 0", to_exist=False)
            self.age_rows_in_progress()  # Those whose transaction a new index broke.
            self.settle(old)
        self.age_rows_in_progress()
        self.database.execute("REVOKE CREATE, ALTER, INDEX ON jobs.* FROM winnow")
        self.crawl(150)
        self.winnow.run("doctor")
        self.winnow.run("estimate")
        self.winnow.run("run", "--limit", 100)
        assert self.count("winnow_posting") == 100
        self.winnow.run("status")
        self.winnow.run("explain", self.database.value("SELECT MAX(source_id) FROM winnow_posting"))

    def run_both(self) -> Process:
        """Gives Winnow's daemon, which is left running alone."""
        control(self.provider, latency_ms=[200, 1500])
        with self.old_program() as old:
            daemon = self.winnow.start("run")
            for turn in range(30):
                self.crawl(60)
                time.sleep(0.5)  # The crawler's pace.
                if turn % 5 == 4:
                    self.age_rows_in_progress()
                if turn == 15:
                    daemon.kill()
                    daemon = self.winnow.start("run")
            control(self.provider, latency_ms=0)
            self.wait(old, "app_job_data WHERE clean_status = 0", to_exist=False)
            taken_over = sum(map(int, re.findall(r"reset (\d+) rows", old.log)))
        print(f"The old program's reset freed {taken_over} rows that were in progress.")
        self.crawl(100)
        self.age_rows_in_progress()
        self.settle(daemon)
        self.check("Both at once, then Winnow alone")
        return daemon

    def go_back(self, daemon: Process) -> None:
        control(self.provider, faults=[{"kind": "moderation", "containing": "第0号订单"}])
        postings.insert(self.database, postings.made_up(1))
        self.wait(daemon, "app_job_data WHERE clean_status = 4", to_exist=True)
        control(self.provider, faults=[], latency_ms=1000)
        self.crawl(200)
        self.wait(daemon, "app_job_data WHERE clean_status = 1", to_exist=True)
        with self.old_program() as old:
            assert daemon.stop(timeout=120) == 0
            assert not self.count("winnow_task WHERE owner IS NOT NULL")
            control(self.provider, latency_ms=0)
            self.winnow.run("retry")
            self.crawl(100)
            self.settle(old)
        self.age_rows_in_progress()
        self.crawl(50)
        self.winnow.run("run", "--until-idle")
        assert "tasks left" not in postings.faults(self.database), self.database.query(
            "SELECT * FROM winnow_task"
        )
        self.check("Back, and forth again")


def rehearse(server: Server, winnow: Winnow) -> None:
    with FakeProvider(winnow.folder / "provider.log") as provider:
        rehearsal = Rehearsal(server, winnow, provider)
        rehearsal.begin()
        rehearsal.compare()
        rehearsal.move_in()
        rehearsal.go_back(rehearsal.run_both())
