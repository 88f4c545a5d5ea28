"""Measures real records a second from HTTP in to Kafka out, with the default rules and a real broker.

The clock runs from the first request until the last push is acknowledged and committed. The clients, the
database and the broker share the machine.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import records
from harness.api import Api, url_of
from harness.database import KINDS, Database
from harness.kafka import ApacheKafka
from harness.process import Process, cpu_seconds, peak_mb
from harness.programs import Winnow

WARM_UP = 10_000
CLIENTS = 2


def stream(api: Api, daemon: Process, database: Database, bodies: list[bytes]) -> float:
    began = time.monotonic()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(lambda body: records.send(api, body), bodies))
    daemon.wait_for(lambda: records.is_idle(database), timeout=1800)
    return time.monotonic() - began


def measure(kind: str, kafka: ApacheKafka, lines: list[bytes], count: int, batch: int) -> None:
    def bodies(first: int, end: int) -> list[bytes]:
        return [records.numbered(lines, n, min(batch, end - n)) for n in range(first, end, batch)]

    with (
        tempfile.TemporaryDirectory() as folder,
        records.own_database(kind, Path(folder)) as (database, server),
        Winnow(Path(folder)) as winnow,
    ):
        kafka.create_topic(kind)
        api = records.set_up(winnow, database, {"brokers": kafka.brokers}, topic=kind)
        daemon = winnow.start("run")
        url_of(daemon)
        stream(api, daemon, database, bodies(count, count + WARM_UP))
        timed = bodies(0, count)
        running = {"winnow": daemon, "database": server and server.process, "broker": kafka.process}
        pids = {name: process.pid for name, process in running.items() if process}
        before = {name: cpu_seconds(pid) for name, pid in pids.items()}
        seconds = stream(api, daemon, database, timed)
        costs = [
            f"{name} {(cpu_seconds(pid) - before[name]) / count * 1e6:.0f}" for name, pid in pids.items()
        ]
        peak = peak_mb(daemon.pid)

        verdicts = records.verdicts(database)
        accepted = verdicts.get("pass", 0) + verdicts.get("fixed", 0)
        if sum(verdicts.values()) != count + WARM_UP or kafka.count(kind, kafka.PARTITIONS) < accepted:
            raise SystemExit(f"{kind}: records are missing: {verdicts}")
        print(
            f"{kind}: {count / seconds:,.0f} records/s, {sum(map(len, timed)) / seconds / 1e6:.1f} MB/s; "
            f"{accepted / (count + WARM_UP):.0%} pushed; CPU µs a record: {', '.join(costs)}; "
            f"peak memory {int(peak)} MB",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with records/*.jsonl")
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--batch", type=int, default=500, help="records a request")
    parser.add_argument("--database", choices=KINDS, action="append")
    arguments = parser.parse_args()
    lines = records.crawled(arguments.data)
    with ApacheKafka() as kafka:
        for kind in arguments.database or KINDS:
            measure(kind, kafka, lines, arguments.records, arguments.batch)


if __name__ == "__main__":
    main()
