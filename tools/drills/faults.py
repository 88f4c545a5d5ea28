"""Each fault, from striking until it is mended."""

import contextlib
import http.client
import random
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from drills import dictionaries, disk, rows
from drills.network import Namespaces, Subnet
from drills.node import Node
from drills.stage import Stage
from drills.taps import Trap
from drills.watch import Takeover, Task, Watch
from harness import postings
from harness.api import Api
from harness.process import wait_until
from harness.provider import control

# A statement of each sort of transaction.
JOBS, VERDICTS = b"INTO bg_job ", b"INTO winnow_verdict"
OTHER_WRITES = (JOBS, b"INTO winnow_record", b"INTO winnow_answer", b"SET owner = ")
OUTAGES = ("rate_limit", "overload", "server_error", "no_money", "bad_key", "hang_up", "empty")
SKEWS = (600, -600, 3 * 3600, -3 * 3600, 48 * 3600, -48 * 3600)
TAKEOVER_PATIENCE = 90


class Missed(Exception):
    """The moment that the fault waited for did not come, so it does not count."""


@dataclass
class Strike:
    stage: Stage
    watch: Watch
    node: Node
    chance: random.Random
    is_alone: bool  # Only then does the time of a takeover mean anything.
    detail: str = ""
    takeover: Takeover | None = None
    stranded: set[Task] = field(default_factory=set)  # Those whose answers it may have made useless.

    def last(self, least: float, most: float) -> None:
        time.sleep(self.chance.uniform(least, most) / (5 if self.stage.is_hurried else 1))

    def busy_owner(self) -> int:
        """The node's id, at a moment when it holds rows."""
        owner = self.watch.id_of(self.node)
        with contextlib.suppress(TimeoutError):
            wait_until(lambda: self.watch.held_by(owner), timeout=10 if self.is_alone else 1)
        return owner

    def lose_touch(self, owner: int) -> None:
        """Lasts until the node's rows have moved on."""
        struck_at = time.monotonic()
        time.sleep(0.3)  # For a claim that was on its way.
        self.stranded = self.watch.held_by(owner)
        if self.is_alone:
            self.takeover = self.watch.takeover(owner, struck_at, TAKEOVER_PATIENCE)
        else:
            self.last(5, 22)

    @contextlib.contextmanager
    def stranding_all(self, *kinds: str) -> Iterator[None]:
        """For a fault after which any task of those kinds that was under way may be asked about again."""
        since_ms = int(time.time() * 1000)
        yield
        unfinished = self.watch.query("SELECT kind, subject_id FROM winnow_task")
        finished = self.watch.query(
            "SELECT 'posting', source_id FROM winnow_posting WHERE finished_ms >= %s"
            " UNION ALL SELECT 'extract', subject_id FROM winnow_extraction WHERE extracted_ms >= %s",
            since_ms,
            since_ms,
        )
        self.stranded = {task for task in unfinished + finished if task[0] in kinds}

    def call(self, method: str, path: str) -> Any:
        """To the node's API, which refuses while the database is away."""

        def answer() -> list[Any] | None:
            with contextlib.suppress(OSError, http.client.HTTPException):
                reply = Api(f"http://{self.node.http}", self.stage.token).send(method, path)
                return [reply.json()] if reply.status < 300 else None
            return None

        return wait_until(answer, TAKEOVER_PATIENCE, f"{method} {path}")[0]

    def cut(self, subnets: list[Subnet]) -> contextlib.AbstractContextManager[None]:
        assert isinstance(self.stage.network, Namespaces)
        peers = [node.host for node in self.stage.nodes if node is not self.node]
        return self.stage.network.cut(
            [(self.node.host, far, net) for net in subnets for far in (peers if net == Subnet.MESH else [0])]
        )

    @contextlib.contextmanager
    def sprung(self, trap: Trap) -> Iterator[None]:
        self.detail = trap.marker.decode().strip()
        self.node.tap.trap = trap
        try:
            if not trap.sprung.wait(20):
                raise Missed
            yield
        finally:
            self.node.tap.trap = None
            trap.released = True

    def tap(self) -> None:
        if not self.node.is_tapped:
            self.node.stop()
            self.node.start(tapped=True)


def kill(strike: Strike) -> None:
    owner = strike.busy_owner()
    strike.node.kill()
    if strike.is_alone:
        strike.takeover = strike.watch.takeover(owner, time.monotonic(), TAKEOVER_PATIENCE)
    else:
        strike.last(0, 3)
    strike.node.revive()


def freeze(strike: Strike) -> None:
    owner = strike.busy_owner()
    strike.node.signal(signal.SIGSTOP)
    strike.lose_touch(owner)
    strike.node.signal(signal.SIGCONT)


def freeze_briefly(strike: Strike) -> None:
    """For less than a lease, so it must keep its rows."""
    strike.busy_owner()
    strike.node.signal(signal.SIGSTOP)
    strike.last(1, 6)
    strike.node.signal(signal.SIGCONT)


def freeze_in_commit(strike: Strike) -> None:
    """Its outcomes are written and locked, and its COMMIT comes only after it wakes."""
    strike.tap()
    trap = Trap(strike.chance.choice((JOBS, VERDICTS)), on_spring=lambda: strike.node.signal(signal.SIGSTOP))
    with strike.sprung(trap):
        strike.lose_touch(strike.watch.id_of(strike.node))
    strike.node.signal(signal.SIGCONT)


def lose_commit_reply(strike: Strike, markers: Sequence[bytes] = OTHER_WRITES) -> None:
    strike.tap()
    trap = Trap(strike.chance.choice(markers), silence=strike.chance.choice((0, 0, 2)))
    with strike.sprung(trap):
        time.sleep(trap.silence or 0)


def lose_verdicts_reply(strike: Strike) -> None:
    """Nothing but the claim token keeps the repeated commit from counting."""
    lose_commit_reply(strike, [VERDICTS])


def poison(strike: Strike) -> None:
    nodes = strike.stage.nodes
    deaths = sum(node.deaths for node in nodes)
    parked = "SELECT COUNT(*) FROM app_job_data WHERE clean_status = 4 AND job_title = %s"
    [(before,)] = strike.watch.query(parked, rows.POISON)
    postings.insert(strike.stage.database, [rows.posting("poison", before)])

    def is_parked() -> bool:
        for node in nodes:
            if node.is_down:
                node.revive()
        return bool(strike.watch.query(parked, rows.POISON) != [(before,)])

    wait_until(is_parked, timeout=600, what="the poisoned row to be parked")
    strike.detail = f"parked after {sum(node.deaths for node in nodes) - deaths} deaths"


def restart_actors(strike: Strike) -> None:
    """Every actor of the node in turn, each at a moment when the node holds rows."""

    def actors() -> dict[str, Any]:
        return {each["name"]: each for each in strike.call("GET", "actors")["actors"] if each["parent"]}

    before = actors()
    with strike.stranding_all("posting", "extract"):
        for name in strike.chance.sample(sorted(before), len(before)):
            strike.busy_owner()
            strike.call("POST", f"actors/{name}/restart")

            def is_back(name: str = name) -> bool:
                actor = actors()[name]
                return bool(actor["alive"] and actor["restarts"] > before[name]["restarts"])

            wait_until(is_back, TAKEOVER_PATIENCE, f"{name} to return")
            strike.last(0.2, 0.6)
    strike.detail = f"{len(before)} actors"


def replace_dictionaries(strike: Strike) -> None:
    stage, turn = strike.stage, next(strike.stage.turns)
    held = "SELECT 1 FROM winnow_task WHERE kind = 'posting' AND owner > 0 LIMIT 1"
    with strike.stranding_all("posting"):
        with contextlib.suppress(TimeoutError):
            wait_until(lambda: strike.watch.query(held), timeout=10)
        wait_until(lambda: dictionaries.replace(stage.winnow, strike.watch.query, turn), 300, "the imports")


def cut_off(strike: Strike) -> None:
    owner = strike.busy_owner()
    with strike.cut(list(Subnet)):
        strike.lose_touch(owner)


def cut_from_database(strike: Strike) -> None:
    owner = strike.busy_owner()
    with strike.cut([Subnet.DATABASE]):
        strike.lose_touch(owner)


def cut_from_peers(strike: Strike) -> None:
    with strike.cut([Subnet.MESH]):
        strike.last(5, 20)


def skew_clock(strike: Strike) -> None:
    """It stays wrong until the node is next restarted."""
    seconds = strike.chance.choice(SKEWS)
    strike.detail = f"{seconds:+} s"
    strike.node.stop()
    strike.node.start(skew=seconds)
    strike.last(4, 8)


def restart_database(strike: Strike) -> None:
    crash = strike.chance.random() < 0.7
    strike.detail = "a crash" if crash else "in order"
    strike.stage.server.stop(crash)
    strike.last(0, 18)
    strike.stage.server.start()


def fill_disk(strike: Strike) -> None:
    """Until the nodes feel it. The database may die of it, and is then started again."""
    server = strike.stage.server
    logs = [node.process.log_path for node in strike.stage.nodes]
    sizes = [log.stat().st_size for log in logs]

    def is_felt() -> bool:
        time.sleep(0.5)
        return any(b"database" in log.read_bytes()[size:] for log, size in zip(logs, sizes, strict=True))

    try:
        with disk.full(strike.stage.disk):
            wait_until(is_felt, timeout=40)
            strike.last(2, 8)
    except TimeoutError:
        raise Missed from None
    finally:
        time.sleep(1)
        if server.process and not server.process.running:
            strike.detail = "the server died"
            server.start()


def storm(strike: Strike) -> None:
    strike.detail = kind = strike.chance.choice(OUTAGES)
    # A 500 that only some calls get looks like those rows' own fault, and may rightly cost an attempt.
    share = 1 if kind == "server_error" else strike.chance.choice((0.5, 1))
    control(strike.stage.provider, faults=[{"kind": kind, "share": share}])
    strike.last(3, 12)
    control(strike.stage.provider, faults=[])


def crash_kafka(strike: Strike) -> None:
    strike.stage.kafka.stop()
    strike.last(0, 10)
    strike.stage.kafka.start()


def cut_from_kafka(strike: Strike) -> None:
    assert isinstance(strike.stage.network, Namespaces)
    with strike.stage.network.cut([(node.host, 0, Subnet.KAFKA) for node in strike.stage.nodes]):
        strike.last(4, 14)


def crash_redis(strike: Strike) -> None:
    strike.stage.redis.stop(crash=True)
    strike.last(2, 8)
    strike.stage.redis.start()


@dataclass(frozen=True)
class Kind:
    strike: Callable[[Strike], None]
    weight: int
    target: str = "node"  # Faults that strike together have different targets. "all" strikes alone.
    deadline: float | None = None  # For the node's rows to move on.
    needs_namespaces: bool = False

    @property
    def name(self) -> str:
        return self.strike.__name__.replace("_", "-")

    @property
    def orphans_rows(self) -> bool:
        return self.deadline is not None or self.strike in (poison, restart_actors)


KINDS = (
    Kind(kill, 9, deadline=5),
    Kind(freeze, 2, deadline=30),
    Kind(freeze_in_commit, 2, deadline=30),
    Kind(freeze_briefly, 3),
    Kind(lose_commit_reply, 6),
    Kind(lose_verdicts_reply, 2),
    Kind(poison, 1, target="all"),
    Kind(restart_actors, 4),
    Kind(replace_dictionaries, 4, target="dictionaries"),
    Kind(cut_off, 2, deadline=30, needs_namespaces=True),
    Kind(cut_from_database, 2, deadline=30, needs_namespaces=True),
    Kind(cut_from_peers, 4, needs_namespaces=True),
    Kind(skew_clock, 3, needs_namespaces=True),
    Kind(restart_database, 3, target="database"),
    Kind(fill_disk, 2, target="database", needs_namespaces=True),
    Kind(storm, 5, target="provider"),
    Kind(crash_kafka, 1, target="kafka"),
    Kind(cut_from_kafka, 2, target="kafka", needs_namespaces=True),
    Kind(crash_redis, 3, target="redis"),
)
