"""Crawlers. Each repeats a batch until it is acknowledged."""

import http.client
import itertools
import math
import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from drills import rows
from drills.stage import Stage
from drills.watch import AWAY, Watch
from harness import postings
from harness.api import json_lines

PERIOD = 0.4
MAX_BATCH = 1000
MAX_SECONDS_BEHIND = 10
FAILURES = (OSError, http.client.HTTPException, subprocess.SubprocessError, *AWAY)


@dataclass
class Crawler:
    share: float
    send: Callable[[range], None]
    acknowledged: int = 0


class Load:
    """Goes on at a steady rate until `finish`, and until at least `total` rows are sent.

    It eases off while the nodes are far behind: on a busy machine the backlog would grow without end.
    """

    def __init__(self, stage: Stage, total: int, rate: float) -> None:
        self._stage = stage
        self._total = total
        self._rate = rate
        self._watch = Watch(stage.database)
        self._turns = itertools.cycle(stage.nodes)
        self._finishing = threading.Event()
        self._abandoned = threading.Event()
        self.crawlers = {
            "table": Crawler(0.2, self._insert_postings),
            "job": Crawler(0.05, lambda batch: self._post("job", [rows.posting("job", n) for n in batch])),
            "http": Crawler(0.35, lambda batch: self._post("news", [rows.record("http", n) for n in batch])),
            "topic": Crawler(0.4, self._produce),
        }
        self._pool = ThreadPoolExecutor(len(self.crawlers))
        self._feeds: list[Future[None]] = []

    @property
    def acknowledged(self) -> dict[str, int]:
        return {way: crawler.acknowledged for way, crawler in self.crawlers.items()}

    def _insert_postings(self, batch: range) -> None:
        postings.insert(self._stage.database, [rows.posting("table", number) for number in batch])

    def _produce(self, batch: range) -> None:
        lines = json_lines([rows.record("topic", number) for number in batch])
        self._stage.kafka.produce("raw", lines, "-X", "sticky.partitioning.linger.ms=0")

    def _post(self, kind: str, items: list[object]) -> None:
        """A repeat goes to another node, while the first may still be storing it."""
        connection = http.client.HTTPConnection(next(self._turns).http, timeout=3)
        try:
            headers = {"Authorization": f"Bearer {self._stage.token}"}
            connection.request("POST", f"/api/v1/records/{kind}", json_lines(items), headers)
            reply = connection.getresponse()
            body = reply.read()
        finally:
            connection.close()
        if reply.status in (429, 503):
            raise ConnectionError(reply.status)
        if reply.status != 202:
            raise RuntimeError(f"rows were refused with {reply.status}: {body[:500]!r}")

    def _deliver(self, crawler: Crawler, count: int) -> None:
        batch = range(crawler.acknowledged, crawler.acknowledged + min(count, MAX_BATCH))
        while not self._abandoned.is_set():
            try:
                crawler.send(batch)
            except FAILURES:
                self._abandoned.wait(PERIOD / 2)
            else:
                crawler.acknowledged = batch.stop
                return

    def _feed(self, crawler: Crawler) -> None:
        last = time.monotonic()
        while not self._finishing.wait(PERIOD):
            seconds, last = time.monotonic() - last, time.monotonic()
            if not self._watch.has_more_tasks_than(int(self._rate * MAX_SECONDS_BEHIND)):
                self._deliver(crawler, math.ceil(seconds * self._rate * crawler.share))
        quota = math.ceil(self._total * crawler.share)
        while crawler.acknowledged < quota and not self._abandoned.is_set():
            self._deliver(crawler, quota - crawler.acknowledged)

    def raise_failures(self) -> None:
        for feed in self._feeds:
            if feed.done():
                feed.result()

    def finish(self, timeout: float) -> None:
        self._finishing.set()
        for feed in self._feeds:
            feed.result(timeout)

    def __enter__(self) -> "Load":
        self._feeds = [self._pool.submit(self._feed, crawler) for crawler in self.crawlers.values()]
        return self

    def __exit__(self, *_: object) -> None:
        self._abandoned.set()
        self._finishing.set()
        self._pool.shutdown(wait=False)
