"""Winnow's speed as a share of a bare replay of its own statements, taken from the server's general log.

The replay has a thread for each of Winnow's connections, and reads no result. A transaction waits only for
those that had been committed when it first began, as it may need their rows.
"""

import ctypes
import re
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from bench.frame import Bench, Figure, Usage, interleaved, ratios
from bench.posting_work import PostingWork
from bench.roomy import RoomyMariaDB
from harness.database import Database
from harness.programs import FakeProvider

LOGGED = re.compile(rb"[\d: ]*\t+ *(\d+) Query\t(.*)", re.DOTALL)
DEADLOCK = 1213


@dataclass
class Transaction:
    """Or a lone statement."""

    after: list[threading.Event]
    statements: list[bytes] = field(default_factory=list)
    done: threading.Event = field(default_factory=threading.Event)


def transactions_in(log: Iterable[bytes]) -> list[list[Transaction]]:
    """For each connection, in order."""
    connections: dict[bytes, list[Transaction]] = defaultdict(list)
    unfinished: set[bytes] = set()
    last_commits: dict[bytes, threading.Event] = {}
    for line in log:
        entry = LOGGED.match(line)
        if not entry or (sql := entry[2].rstrip()).startswith(b"SET GLOBAL"):
            continue
        connection = entry[1]
        if connection not in unfinished:
            connections[connection].append(Transaction(list(last_commits.values())))
        connections[connection][-1].statements.append(sql)
        if sql == b"BEGIN":
            unfinished.add(connection)
        elif sql in (b"COMMIT", b"ROLLBACK"):
            unfinished.discard(connection)
            last_commits[connection] = connections[connection][-1].done
    return list(connections.values())


def send(database: Database, transactions: list[Transaction]) -> None:
    """Through the C client library, so that the client costs next to nothing."""
    client = ctypes.CDLL("libmariadb.so.3")
    client.mysql_init.restype = client.mysql_store_result.restype = ctypes.c_void_p
    client.mysql_error.restype = ctypes.c_char_p
    handle = ctypes.c_void_p(client.mysql_init(None))
    url = urlsplit(database.url)
    account = (str(part).encode() for part in (url.hostname, url.username, url.password, url.path[1:]))

    def succeeds(sql: bytes) -> bool:
        client.mysql_real_query(handle, sql, ctypes.c_ulong(len(sql)))
        client.mysql_free_result(ctypes.c_void_p(client.mysql_store_result(handle)))
        if (error := client.mysql_errno(handle)) not in (0, DEADLOCK):
            raise RuntimeError(f"{client.mysql_error(handle).decode()}, in {sql[:200]!r}")
        return not error

    try:
        client.mysql_real_connect(handle, *account, url.port, None, ctypes.c_ulong(0))
        client.mysql_set_character_set(handle, b"utf8mb4")
        for transaction in transactions:
            for earlier in transaction.after:
                earlier.wait()
            while not all(map(succeeds, transaction.statements)):
                print("the replay repeats a transaction after a deadlock")
            transaction.done.set()
    finally:
        client.mysql_close(handle)
        for transaction in transactions:
            transaction.done.set()


def record(work: PostingWork) -> list[list[Transaction]]:
    log = work.server.folder / "general.log"

    def logged(database: Database, provider: FakeProvider) -> Usage:
        database.execute("SET GLOBAL general_log_file = %s, general_log = 1", str(log))
        usage = work.winnow(database, provider)
        database.execute("SET GLOBAL general_log = 0")
        return usage

    print(f"with the general log on: {work.run(logged)}")
    with log.open("rb") as lines:
        return transactions_in(lines)


def replay(database: Database, connections: list[list[Transaction]]) -> Usage:
    for transactions in connections:
        for transaction in transactions:
            transaction.done.clear()
    send(database, [])  # The client library starts itself on one thread.
    started, used = time.monotonic(), time.process_time()
    with ThreadPoolExecutor(len(connections)) as threads:
        list(threads.map(lambda transactions: send(database, transactions), connections))
    return Usage(time.monotonic() - started, time.process_time() - used, 0)


def measure(bench: Bench) -> Iterator[Figure]:
    with RoomyMariaDB() as server:
        work = PostingWork(bench, server, bench.size(quick=20_000, full=100_000))
        connections = record(work)
        contenders = {
            "winnow": lambda: work.run(work.winnow),
            "replay": lambda: work.run(lambda database, _: replay(database, connections)),
        }
        runs = interleaved(contenders, bench.size(quick=2, full=3))
    ours, ceiling = ([run.rate for run in runs[name]] for name in contenders)
    shares = [100 * share for share in ratios(ours, ceiling)]
    yield Figure("of_db_ceiling", "Share of a bare replay of Winnow's statements", shares, "%", 50)
    yield Figure("db_ceiling", "The replay's postings", ceiling, "a second")
