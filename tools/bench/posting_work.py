"""The work that vs_reference and of_db_ceiling time: distinct postings, from MariaDB to MariaDB."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bench.frame import Bench, Usage, timed
from bench.reference_design import COLUMNS
from bench.skill_pools import import_dictionaries
from harness import BIN, postings
from harness.database import Database, create_database, temporary_database
from harness.process import cpu_seconds
from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint
from harness.servers import MariaDB

HASTY = ("--set", '{"hasty": true}')


@dataclass(frozen=True)
class Run:
    rows: int
    usage: Usage
    server_cpu_seconds: float
    provider_cpu_seconds: float

    @property
    def rate(self) -> float:
        return self.rows / self.usage.seconds

    def __str__(self) -> str:
        parts = (self.usage.cpu_seconds, self.server_cpu_seconds, self.provider_cpu_seconds)
        own, server, provider = (f"{seconds / self.rows * 1e6:.0f}" for seconds in parts)
        return (
            f"{self.rate:,.0f} postings/s in {self.usage.peak_mb:.0f} MB; "
            f"CPU µs a posting: its own {own}, MariaDB {server}, provider {provider}"
        )


def distinct_rows(bench: Bench, count: int) -> Iterator[postings.Posting]:
    for number, posting in enumerate(postings.distinct(postings.crawled(bench.data), count)):
        url = posting.get("detail_url") or "https://jobs.example.com/"
        yield {column: posting.get(column) for column in COLUMNS} | {"detail_url": f"{url}#{number}"}


def check_output(database: Database, rows: int) -> None:
    """Raises unless every posting came out once, and whole."""
    faults = postings.faults(database)
    faults.pop("doubled companies", None)  # The reference design's threads race to create them.
    jobs = database.value("SELECT COUNT(*) FROM bg_job")
    # Each is what a contender would save by doing less, with the least share of the jobs that must have it.
    shares = {
        "bg_job WHERE LENGTH(CONCAT_WS('', description, requirement)) >= 40 AND tags IS NOT NULL": 0.95,
        "bg_job j JOIN bg_job_category c ON c.id = j.category_id WHERE c.level = 3": 1,
        "bg_job j JOIN bg_company c ON c.id = j.company_id WHERE c.status IN (1, 4)": 0.8,
        "(SELECT DISTINCT job_id FROM bg_job_region_relation) r": 0.8,
        "(SELECT DISTINCT job_id FROM bg_job_skill_tag_relation) r": 0.99,
    }
    for source, share in shares.items():
        if (found := database.count(source)) < share * jobs:
            faults[source] = found
    if faults or jobs < 0.95 * rows:
        raise RuntimeError(f"{jobs} jobs from {rows} postings, with faults {faults}")


class PostingWork:
    """A server with the waiting postings. Each contender gets a copy of the database, and a new provider."""

    def __init__(self, bench: Bench, server: MariaDB, rows: int) -> None:
        assert server.process
        self.rows = rows
        self.server = server
        self.folder = bench.folder
        self._server_pid = server.process.pid
        self._template = create_database(server.url)
        self._winnow = Winnow(bench.folder)
        self._winnow.configure({"database": self._template.url})
        self._winnow.run("migrate")
        import_dictionaries(self._winnow, bench.data)
        waiting = distinct_rows(bench, rows)
        while part := list(itertools.islice(waiting, 10_000)):
            postings.insert(self._template, part)

    @contextlib.contextmanager
    def copy(self) -> Iterator[Database]:
        template = self._template.url.rpartition("/")[2]
        with temporary_database(self.server.url) as database:
            for (table,) in self._template.query("SHOW TABLES"):
                database.execute(f"CREATE TABLE {table} LIKE {template}.{table}")
                database.execute(f"INSERT INTO {table} SELECT * FROM {template}.{table}")
            yield database

    def run(self, contender: Callable[[Database, FakeProvider], Usage]) -> Run:
        with self.copy() as database, FakeProvider(self.folder / "provider.log", *HASTY) as provider:
            before = cpu_seconds(self._server_pid)
            usage = contender(database, provider)
            run = Run(self.rows, usage, cpu_seconds(self._server_pid) - before, cpu_seconds(provider.pid))
            check_output(database, self.rows)
        return run

    def winnow(self, database: Database, provider: FakeProvider) -> Usage:
        """With its default settings."""
        settings = {"database": database.url, "http": {"listen": "127.0.0.1:0"}}
        self._winnow.configure(settings | {"ai": {"endpoints": [endpoint(provider)]}})
        command = [str(BIN / "winnow"), "run", "--until-idle"]
        usage = timed(command, self.folder / "winnow.log", cwd=self.folder, env=self._winnow.env)
        if control(provider)["members"] < 2 * database.value("SELECT COUNT(*) FROM bg_job"):
            raise RuntimeError("some postings shared an answer")
        return usage
