"""How much of a quota that Winnow is not told it uses, and how soon it follows a change.

The fake provider answers after 1 to 8 s. Each limit holds for a while, is halved, and is doubled again.
Each phase is measured from 30 s after its start. All scenarios run at once and mostly wait.

    tools/python tools/bench/quota.py [--seconds 120] [SCENARIO...]
"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness.programs import FakeProvider, Winnow
from harness.provider import control, endpoint, write_postings

SETTLE_SECONDS = 30


@dataclass(frozen=True)
class Scenario:
    limit: str
    amount: int
    behaviour: dict[str, object] = field(default_factory=dict)

    def used(self, change: dict[str, float]) -> float:
        """In the limit's own unit."""
        if self.limit == "concurrency":
            return change["busy_seconds"] / change["seconds"]
        tokens = change["input_tokens"] + change["output_tokens"]
        return (tokens if self.limit == "tokens_per_minute" else change["answered"]) * 60 / change["seconds"]


SCENARIOS = {
    "requests": Scenario("requests_per_minute", 900),
    "retry-after": Scenario("requests_per_minute", 900, {"retry_after": True}),
    "headers": Scenario("requests_per_minute", 900, {"rate_headers": True}),
    "window-1s": Scenario("requests_per_minute", 1200, {"window_seconds": 1}),
    "window-60s": Scenario("requests_per_minute", 900, {"window_seconds": 60}),
    "tokens": Scenario("tokens_per_minute", 2_400_000),
    "concurrency": Scenario("concurrency", 80),
}


def between(before: dict[str, Any], after: dict[str, Any]) -> dict[str, float]:
    return {name: after[name] - before.get(name, 0) for name in after}


def measure(name: str, seconds: int) -> tuple[list[str], bool]:
    scenario = SCENARIOS[name]
    lines, met = [], True
    with (
        tempfile.TemporaryDirectory() as folder,
        Winnow(Path(folder)) as winnow,
        FakeProvider(Path(folder) / "provider.log", "--latency-ms", "1000-8000") as provider,
    ):
        control(provider, **scenario.behaviour, **{scenario.limit: scenario.amount})
        # Small packs make the same calls from fewer rows, so that the scenarios can share a small machine.
        winnow.configure({"ai": {"endpoints": [endpoint(provider, pack_size=2)]}})
        winnow.run("import", write_postings(winnow, 50 * 3 * (SETTLE_SECONDS + seconds)))
        winnow.start("run").wait_for(lambda: control(provider)["requests"] > 0)
        for phase, amount in (("start", 1), ("halved", 0.5), ("doubled", 1)):
            limit = int(scenario.amount * amount)
            control(provider, **{scenario.limit: limit})
            time.sleep(SETTLE_SECONDS)
            settled = control(provider)
            time.sleep(15)
            early = between(settled, control(provider))
            time.sleep(seconds - 15)
            whole = between(settled, control(provider))
            share, throttled = scenario.used(whole) / limit, whole["throttled"] / max(whole["requests"], 1)
            met &= share >= 0.95 and throttled < 0.02
            lines.append(
                f"| {name} | {phase} | {limit} | {share:.1%} | {throttled:.2%} "
                f"| {scenario.used(early) / limit:.0%} |"
            )
    return lines, met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=", ".join(SCENARIOS))
    parser.add_argument("--seconds", type=int, default=120, help="measured in each phase; at least 15")
    arguments = parser.parse_args()
    with ThreadPoolExecutor(len(SCENARIOS)) as pool:
        results = list(
            pool.map(lambda name: measure(name, arguments.seconds), arguments.scenarios or SCENARIOS)
        )
    print("| Limit | Phase | Size | Quota used | Throttled | Used in seconds 30 to 45 |")
    print("|---" * 6 + "|")
    for lines, _ in results:
        print("\n".join(lines))
    return 0 if all(met for _, met in results) else 1


if __name__ == "__main__":
    sys.exit(main())
