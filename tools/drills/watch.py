"""What the drill sees in the database while the faults go on."""

import contextlib
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import psycopg
import pymysql

from drills.node import Node
from harness.database import Database

AWAY = (pymysql.OperationalError, pymysql.InternalError, pymysql.InterfaceError, psycopg.OperationalError)
PERIOD = 0.1
Task = tuple[str, int]


@dataclass(frozen=True)
class Takeover:
    rows: int
    freed_after: float
    seconds: float


class Watch:
    """Any thread may use it. Its queries wait out an outage, but not for ever."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: Any = None
        self._lock = threading.Lock()
        self.lost_attempts: set[Task] = set()  # With no death of its own to explain it.
        self.orphaned: set[Task] = set()  # Its owner was taken for dead.

    def query(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        deadline = time.monotonic() + 180
        while True:
            with self._lock:
                try:
                    self._connection = self._connection or self._database.connect()
                    cursor = self._connection.cursor()
                    cursor.execute(sql, parameters or None)
                    return list(cursor.fetchall())
                except AWAY:
                    self._connection = None
                    if time.monotonic() > deadline:
                        raise
            time.sleep(0.5)

    def id_of(self, node: Node) -> int:
        """0 until it has shown a heartbeat."""
        sql = "SELECT id FROM winnow_node WHERE host = %s AND pid = %s ORDER BY heartbeat_ms DESC LIMIT 1"
        return next((int(found) for (found,) in self.query(sql, *node.identity)), 0)

    def has_beaten(self, node: Node, since: float) -> bool:
        sql = "SELECT 1 FROM winnow_node WHERE host = %s AND pid = %s AND heartbeat_ms > %s"
        return bool(self.query(sql, *node.identity, int(since * 1000)))

    def is_calm(self) -> bool:
        """Whether no node is paused, and the pushes that an outage held up are nearly gone."""
        held_up = "SELECT 1 FROM winnow_task WHERE kind = 'push' AND not_before_ms = 0 LIMIT 1 OFFSET 2000"
        return not (self.query("SELECT 1 FROM winnow_node WHERE pause IS NOT NULL") or self.query(held_up))

    def has_more_tasks_than(self, count: int) -> bool:
        return bool(self.query("SELECT 1 FROM winnow_task LIMIT 1 OFFSET %s", count))

    def held_by(self, owner: int) -> set[Task]:
        return set(self.query("SELECT kind, subject_id FROM winnow_task WHERE owner = %s", owner))

    def takeover(self, owner: int, struck_at: float, patience: float) -> Takeover | None:
        """Waits until each of the owner's tasks is finished or in another's hands, not merely freed."""
        waiting = self.held_by(owner)
        held = len(waiting)
        freed_after = 0.0
        while waiting and time.monotonic() - struck_at < patience:
            time.sleep(PERIOD)
            if self.query("SELECT 1 FROM winnow_task WHERE owner = %s LIMIT 1", owner):
                continue
            freed_after = freed_after or time.monotonic() - struck_at
            kinds = ", ".join({f"'{kind}'" for kind, _ in waiting})
            ids = ", ".join(str(subject) for _, subject in waiting)
            waiting &= set(
                self.query(
                    f"SELECT kind, subject_id FROM winnow_task WHERE kind IN ({kinds})"
                    f" AND subject_id IN ({ids}) AND (not_before_ms = 0 OR waits_on = 'room')"
                )
            )
        return Takeover(held, freed_after, time.monotonic() - struck_at) if held else None

    def sample(self) -> None:
        for kind, subject, crashes in self.query(
            "SELECT kind, subject_id, crashes FROM winnow_task WHERE owner > 0 AND attempts + crashes > 0"
        ):
            (self.orphaned if crashes else self.lost_attempts).add((kind, subject))

    @contextlib.contextmanager
    def sampling(self) -> Iterator[None]:
        over = threading.Event()

        def keep_sampling() -> None:
            while not over.wait(3 * PERIOD):
                self.sample()

        threading.Thread(target=keep_sampling, daemon=True).start()
        try:
            yield
        finally:
            over.set()
