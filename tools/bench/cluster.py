"""Three nodes against one, their use of a shared quota, a rolling restart, and what an idle node costs.

The nodes share this machine and a MariaDB server. The fake provider answers after seconds, so they mostly
wait, and the scenarios run at once.
"""

import contextlib
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from bench.frame import Bench, Figure
from bench.quota import Scenario, between
from harness import postings
from harness.cluster import Cluster
from harness.database import Database, temporary_database
from harness.process import Process, cpu_seconds, peak_mb, wait_until
from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint
from harness.servers import SERVERS

LIMITS: dict[str, tuple[str, int, dict[str, object], bool]] = {
    # The limit, its size, what else the provider does, and whether the settings name it.
    "set": ("requests_per_minute", 1800, {}, True),
    "set_tokens": ("tokens_per_minute", 4_800_000, {}, True),
    "stated": ("requests_per_minute", 1800, {"rate_headers": True}, False),
    "hidden": ("requests_per_minute", 1800, {}, False),
}


@dataclass
class Scene:
    cluster: Cluster
    provider: FakeProvider
    nodes: dict[str, Process]


@contextlib.contextmanager
def scene(
    bench: Bench, url: str, name: str, nodes: int, rows: int, behaviour: Mapping[str, object], **own: object
) -> Iterator[Scene]:
    folder = bench.folder / name
    folder.mkdir()
    with (
        temporary_database(url) as database,
        FakeProvider(folder / "provider.log") as provider,
        Winnow(folder) as winnow,
    ):
        control(provider, **behaviour)
        cluster = Cluster(winnow, database, {"ai": {"endpoints": [endpoint(provider, **own)]}})
        if rows:
            postings.insert(database, postings.made_up(rows))
        yield Scene(cluster, provider, {f"n{number}": cluster.node(f"n{number}") for number in range(nodes)})


def postings_a_second(bench: Bench, url: str, nodes: int, seconds: int) -> float:
    behaviour = {"latency_ms": [1000, 3000]}
    rows = 60 * nodes * (seconds + 20)
    with scene(bench, url, f"scale-{nodes}", nodes, rows, behaviour, max_concurrency=24, pack_size=4) as run:

        def written() -> tuple[int, float]:
            return run.cluster.database.value("SELECT COUNT(*) FROM bg_job"), time.monotonic()

        time.sleep(20)
        before, started = written()
        time.sleep(seconds)
        after, ended = written()
        assert after < rows, "the backlog ran out"
        return (after - before) / (ended - started)


def quota_use(bench: Bench, url: str, name: str, seconds: int) -> tuple[float, float]:
    limit, size, also, is_set = LIMITS[name]
    behaviour = {"latency_ms": [1000, 8000], limit: size, **also}
    settle = 20 if is_set or also else 40
    own = {limit: size} if is_set else {}
    with scene(bench, url, name, 3, 60 * (settle + seconds), behaviour, pack_size=2, **own) as run:
        time.sleep(settle)
        before = control(run.provider)
        time.sleep(seconds)
        change = between(before, control(run.provider))
    used = Scenario(limit, size).used(change)
    return 100 * used / size, 100 * change["throttled"] / change["requests"]


def repeated_calls(bench: Bench, url: str, rounds: int) -> int:
    with scene(
        bench, url, "rolling", 3, 6000 * rounds, {"latency_ms": [1000, 8000]}, max_concurrency=16
    ) as run:
        for name in list(run.nodes) * rounds:
            wait_until(lambda: control(run.provider)["in_flight"] > 36, 60, "all three nodes to be busy")
            assert run.nodes[name].stop(timeout=60) == 0
            run.nodes[name] = run.cluster.node(name)
        control(run.provider, latency_ms=0)
        database = run.cluster.database

        def is_over() -> bool:
            time.sleep(1)
            return not postings.faults(database)

        wait_until(is_over, 300)
        unbooked = control(run.provider)["answered"] - database.value("SELECT COUNT(*) FROM winnow_call")
        return int(unbooked + postings.asked_twice(database))


def idle_costs(bench: Bench, url: str, nodes: int) -> Iterator[Figure]:
    def counted(run: Scene) -> dict[str, float]:
        status = dict(Database(url).query("SHOW GLOBAL STATUS"))
        return {
            "statements": int(status["Questions"]),
            "connections": int(status["Threads_connected"]),
            "cpu": sum(cpu_seconds(node.pid) for node in run.nodes.values()),
            "seconds": time.monotonic(),
        }

    with scene(bench, url, f"idle-{nodes}", nodes, 0, {}) as run:
        api = run.cluster.api(run.nodes["n0"])
        wait_until(lambda: sum(bool(peer["view"]) for peer in api.get("actors")["cluster"]) == nodes - 1, 60)
        time.sleep(6)  # Until the nodes know that nobody is looking.
        before = counted(run)
        time.sleep(15)
        after = counted(run)
        change = between(before, after)
        each = nodes * change["seconds"]
        memory = max(peak_mb(node.pid) for node in run.nodes.values())
    for name, title, value, unit in (
        ("connections", "Database connections", after["connections"] / nodes, ""),
        ("statements", "Statements a second", change["statements"] / each, ""),
        ("cpu", "Share of a core", 100 * change["cpu"] / each, "%"),
        ("memory", "Memory", memory, "MB"),
    ):
        yield Figure(f"idle_{nodes}_{name}", f"{title}, each of {nodes} idle nodes", [value], unit)


def measure(bench: Bench) -> Iterator[Figure]:
    seconds = bench.size(quick=30, full=120)
    with SERVERS["mysql"]() as server:
        url = server.url
        Database(url).execute("SET GLOBAL max_connections = 2000")
        with ThreadPoolExecutor(8) as pool:
            one, three = (pool.submit(postings_a_second, bench, url, nodes, seconds) for nodes in (1, 3))
            uses = {name: pool.submit(quota_use, bench, url, name, seconds) for name in LIMITS}
            repeats = pool.submit(repeated_calls, bench, url, bench.size(quick=1, full=3))
        yield Figure("three_nodes", "Three nodes against one", [three.result() / one.result()], target=2.8)
        for name, use in uses.items():
            used, throttled = use.result()
            yield Figure(f"shared_{name}", f"Quota used by three nodes: {name}", [used], "%", 95)
            yield Figure(f"throttled_{name}", f"Their calls throttled: {name}", [throttled], "%")
        yield Figure("repeated", "Paid calls repeated by rolling restarts", [repeats.result()], "")
        for nodes in bench.size(quick=(3,), full=(3, 50)):
            yield from idle_costs(bench, url, nodes)
