"""Streams real records through a real Kafka broker while Winnow, the broker and the database are killed.

Half come by HTTP and half by a topic. Each acknowledged record must be stored once, and end either on the
output topic or in quarantine.
"""

import argparse
import json
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import records
from harness.api import Api
from harness.database import Database
from harness.kafka import ApacheKafka
from harness.process import wait_until
from harness.programs import Winnow
from harness.servers import Server

BATCH = 500
OUTAGE_SECONDS = 15  # Longer than a push's time-out.


def feed_http(api: Api, lines: list[bytes], first: int, end: int) -> int:
    """Gives the number of repeated requests."""
    return sum(records.send(api, records.numbered(lines, n, BATCH)) - 1 for n in range(first, end, BATCH))


def feed_topic(kafka: ApacheKafka, lines: list[bytes], first: int, end: int) -> None:
    for n in range(first, end, BATCH * 10):
        body = records.numbered(lines, n, min(BATCH * 10, end - n))
        kafka.produce("raw", body, "-X", "enable.idempotence=true")


def judged(database: Database) -> int:
    return int(database.value("SELECT COALESCE(MAX(record_id), 0) FROM winnow_verdict"))


def disturb(winnow: Winnow, kafka: ApacheKafka, server: Server, database: Database, count: int) -> None:
    def kill_winnow() -> None:
        winnow.daemons[-1].kill()
        winnow.start("run")

    def kill_broker() -> None:
        kafka.stop()
        time.sleep(OUTAGE_SECONDS)
        kafka.start()

    def crash_database() -> None:
        server.restart(crash=True)

    faults: list[Callable[[], None]] = [kill_winnow, crash_database, kill_winnow, kill_broker, kill_winnow]
    for number, fault in enumerate(faults, 1):
        due = max(count * number // 10, judged(database) + count // 50)
        winnow.daemons[-1].wait_for(lambda: judged(database) >= due, timeout=900)  # noqa: B023
        print(f"at record {judged(database):,}: {fault.__name__.replace('_', ' ')}", flush=True)
        fault()


def check(winnow: Winnow, kafka: ApacheKafka, database: Database, count: int) -> list[str]:
    ids: dict[int, set[bytes]] = {}
    messages = 0
    for line in kafka.read("clean", "%k %s"):
        serial = re.search(rb'"serial":"(\d+)"', line)
        assert serial
        ids.setdefault(int(serial[1]), set()).add(line[:32])
        messages += 1
    anomalies = winnow.run("export", "anomalies", "--action", "quarantine", timeout=900).stdout.split("\n")
    quarantined = Counter(int(json.loads(line)["record"]["serial"]) for line in anomalies if line)
    faults = {
        "lost": len(set(range(count)) - ids.keys() - quarantined.keys()),
        "stored twice": database.value("SELECT COUNT(*) FROM winnow_record") - count,
        "both pushed and quarantined": len(ids.keys() & quarantined.keys()),
        "pushed under two ids": sum(len(keys) > 1 for keys in ids.values()),
        "parked": database.value("SELECT COUNT(*) FROM winnow_anomaly WHERE action = 'park'"),
        "miscounted": count
        - database.value("SELECT SUM(seen) FROM winnow_tally WHERE dimension = 'type' AND hours = 1"),
    }
    print(f"{len(ids):,} pushed ({messages - len(ids):,} repeats), {len(quarantined):,} quarantined")
    print(", ".join(f"{name}: {number}" for name, number in faults.items()))
    return [name for name, number in faults.items() if number]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with records/*.jsonl")
    parser.add_argument("--thousands", type=int, default=200, help="of records")
    parser.add_argument("--database", choices=["postgresql", "mysql"], default="postgresql")
    arguments = parser.parse_args()
    lines = records.crawled(arguments.data)
    count = arguments.thousands * 1000
    with (
        tempfile.TemporaryDirectory() as folder,
        ApacheKafka() as kafka,
        records.own_database(arguments.database, Path(folder)) as (database, server),
        Winnow(Path(folder)) as winnow,
    ):
        assert server
        for topic in ("raw", "clean"):
            kafka.create_topic(topic)
        api = records.set_up(
            winnow, database, {"brokers": kafka.brokers, "topics": [{"name": "raw"}]}, "clean"
        )
        winnow.start("run")
        with ThreadPoolExecutor() as feeders:
            by_http = feeders.submit(feed_http, api, lines, 0, count // 2)
            by_topic = feeders.submit(feed_topic, kafka, lines, count // 2, count)
            disturb(winnow, kafka, server, database, count)
            by_topic.result()
            print(f"all {count:,} are acknowledged; {by_http.result()} requests were repeated", flush=True)

        def is_over() -> bool:
            time.sleep(1)
            return database.value("SELECT COUNT(*) FROM winnow_record") >= count and records.is_idle(database)

        wait_until(is_over, timeout=900, what="the stream's end")
        if faults := check(winnow, kafka, database, count):
            raise SystemExit(f"failed: {', '.join(faults)}\n{winnow.daemons[-1].log[-4000:]}")
        print("passed")


if __name__ == "__main__":
    main()
