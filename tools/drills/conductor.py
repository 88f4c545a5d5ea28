"""Runs one drill from start to end."""

import contextlib
import random
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from drills import checker
from drills.faults import Missed, Strike, cut_from_peers, freeze_briefly
from drills.load import Load
from drills.report import Report
from drills.schedule import Fault
from drills.stage import Setting, Stage
from drills.watch import Task, Watch
from harness.process import wait_until
from harness.provider import control

PATIENCE = 120  # For the cluster to show any progress.
SPARING = (cut_from_peers, freeze_briefly)  # The faults of a node that never stop it.
UNFINISHED = (
    "SELECT COUNT(*) FROM winnow_task WHERE waits_on IS NULL OR waits_on <> 'retry'",
    "SELECT COUNT(*) FROM app_job_data WHERE clean_status IN (0, 1)",
    "SELECT COUNT(*) FROM bg_company WHERE status IN (0, 3)",
)


class Conductor:
    def __init__(self, stage: Stage, load: Load) -> None:
        self._stage = stage
        self._load = load
        self._watch = Watch(stage.database)
        self._stranded: set[Task] = set()
        self._report = Report(judges_timing=not stage.is_hurried)

    def _strike(self, fault: Fault, is_alone: bool) -> None:
        node = self._stage.nodes[fault.node]
        strike = Strike(self._stage, self._watch, node, random.Random(fault.seed), is_alone)
        try:
            fault.kind.strike(strike)
        except Missed:
            self._report.say(f"{fault.kind.name} found no moment to strike")
        else:
            self._stranded |= strike.stranded
            self._report.add(fault.kind, strike)

    def _recover(self, after_orphaning: bool) -> None:
        """Waits until the cluster is whole again, so that the next round's effects are its own."""
        mended_at = time.time()
        for node in self._stage.nodes:
            if node.died_unasked:
                node.failures.append(f"{node.name} died: {node.process.log[-500:]}")
                node.revive()
            wait_until(lambda: self._watch.has_beaten(node, mended_at), PATIENCE, "a heartbeat")  # noqa: B023
        if after_orphaning:
            owners = ", ".join(str(self._watch.id_of(node)) for node in self._stage.nodes)
            orphans = f"SELECT kind, subject_id FROM winnow_task WHERE crashes > 0 OR owner NOT IN ({owners})"
            self._watch.orphaned.update(self._watch.query(orphans))

    def _play(self, faults: list[Fault]) -> None:
        # A node that is stopped while the database is away cannot hand its rows back either.
        leaves_rows = {"node", "database"} <= {f.kind.target for f in faults if f.kind.strike not in SPARING}
        orphaning = leaves_rows or any(fault.kind.orphans_rows for fault in faults)
        if orphaning and len(faults) == 1:
            # No row can move on while the last outage still holds up the other nodes.
            with contextlib.suppress(TimeoutError):
                wait_until(self._watch.is_calm, timeout=30)
        orphans = set(self._watch.orphaned)
        with ThreadPoolExecutor(len(faults)) as pool:
            list(pool.map(lambda fault: self._strike(fault, len(faults) == 1), faults))
        self._recover(orphaning)
        self._load.raise_failures()
        if not orphaning and self._report.judges_timing and (taken := self._watch.orphaned - orphans):
            names = " and ".join(fault.kind.name for fault in faults)
            self._report.violations["live nodes that lost rows"].append(f"{len(taken)} during {names}")

    def _drain(self) -> None:
        """Until all is done, or nothing has changed for a long time. The checker tells which."""
        offered = sum(1 for _ in self._stage.kafka.read("raw", "%o")) + self._load.acknowledged["http"]
        last, changed_at = None, time.monotonic()
        while time.monotonic() - changed_at < PATIENCE:
            queries = ("SELECT COUNT(*) FROM winnow_record", *UNFINISHED, UNFINISHED[0])
            stored, *left = (self._watch.query(sql)[0][0] for sql in queries)
            if stored >= offered and not any(left):
                return
            if (stored, left) != last:
                last, changed_at = (stored, left), time.monotonic()
            time.sleep(0.2 if self._stage.is_hurried else 3)

    def run(self, rounds: Iterable[list[Fault]], count: int) -> Report:
        stage, report = self._stage, self._report
        with self._watch.sampling():
            self._recover(False)
            for faults in rounds:
                self._play(faults)
                if report.faults.total() >= count:
                    break
            self._load.finish(timeout=1800)
            report.say(f"all is sent: {self._load.acknowledged}")
            self._drain()
            self._recover(False)
        report.violations["rows that lost an attempt to an outage"] += map(str, self._watch.lost_attempts)
        report.violations["rules missing from Redis"] += checker.missing_rules(stage.redis.url)
        for node in stage.nodes:
            node.stop()
            report.violations["nodes that failed by themselves"] += node.failures
        report.peak_mb = max(node.peak_mb for node in stage.nodes)
        report.say("checking")
        stranded = self._stranded if report.judges_timing else None
        evidence = checker.Evidence(self._load.acknowledged, control(stage.provider), stranded)
        report.conclude(checker.check(stage.database, stage.kafka, evidence))
        return report


def drill(setting: Setting, rounds: Iterable[list[Fault]], faults: int, rows: int, rate: float) -> Report:
    """At least that many faults and rows."""
    with contextlib.ExitStack() as running:
        stage = Stage(setting, running)
        return Conductor(stage, running.enter_context(Load(stage, rows, rate))).run(rounds, faults)
