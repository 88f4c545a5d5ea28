"""What a drill did and found."""

import statistics
import time
from collections import Counter, defaultdict

from drills.checker import Findings
from drills.faults import Kind, Strike

MAX_MEGABYTES = 1000
MAX_EXAMPLES = 5


class Report:
    def __init__(self, judges_timing: bool) -> None:
        self.judges_timing = judges_timing  # A short lease on a busy machine can run out by chance.
        self.faults: Counter[str] = Counter()
        self.takeovers: dict[str, list[float]] = defaultdict(list)
        self.violations: dict[str, list[str]] = defaultdict(list)
        self.figures: dict[str, int] = {}
        self.peak_mb = 0.0

    @staticmethod
    def say(text: str) -> None:
        print(f"{time.strftime('%H:%M:%S', time.gmtime())} {text}", flush=True)

    def add(self, kind: Kind, strike: Strike) -> None:
        self.faults[kind.name] += 1
        line = f"{self.faults.total():3} {'' if strike.is_alone else '+ '}{kind.name}"
        line += f" {strike.node.name}" if kind.target == "node" else ""
        line += f" ({strike.detail})" if strike.detail else ""
        if (takeover := strike.takeover) and kind.deadline:
            line += f": {takeover.rows} rows were freed in {takeover.freed_after:.1f} s"
            line += f" and moved on in {takeover.seconds:.1f} s"
            self.takeovers[kind.name].append(takeover.seconds)
            if self.judges_timing and takeover.seconds > kind.deadline:
                self.violations["takeovers that were late"].append(line.strip())
        self.say(line)

    def conclude(self, findings: Findings) -> None:
        self.figures = findings.figures
        if self.judges_timing and self.peak_mb > MAX_MEGABYTES:
            self.violations["nodes that took too much memory"].append(f"{self.peak_mb:.0f} MB")
        merged = self.violations | findings.violations
        self.violations = {name: cases for name, cases in merged.items() if cases}

    def __str__(self) -> str:
        lines = [f"{'Fault':20} {'Count':>5} {'Timed':>6} {'Median':>8} {'Slowest':>8}"]
        for name, count in sorted(self.faults.items()):
            lines.append(f"{name:20} {count:5}")
            if times := self.takeovers.get(name):
                lines[-1] += f" {len(times):6} {statistics.median(times):6.1f} s {max(times):6.1f} s"
        figures = {"faults": self.faults.total(), **self.figures, "MB at most in a node": round(self.peak_mb)}
        lines += ["", *(f"{number:11,} {name}" for name, number in figures.items()), ""]
        for name, cases in self.violations.items():
            lines.append(f"BROKEN: {name}: {len(cases):,}, such as {'; '.join(cases[:MAX_EXAMPLES])}")
        return "\n".join([*lines, "Failed." if self.violations else "Passed."])
