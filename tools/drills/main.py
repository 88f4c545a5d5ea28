"""Runs three nodes under load, strikes them with faults drawn from a seed, and checks the result."""

import argparse
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from drills import conductor, schedule
from drills.faults import KINDS
from drills.network import ISOLATED
from drills.stage import Setting
from harness import ROOT
from harness.kafka import broker_jars

DATABASES = ("mysql", "postgresql")
SECONDS_A_FAULT = 12  # On average. It spreads the rows over the faults.


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/drill", description=__doc__)
    add = parser.add_argument
    add("--database", choices=DATABASES, help="default: each in turn")
    add("--faults", type=int, default=20, help="at least this many (default: 20)")
    add("--rows", type=int, default=50_000, help="at least this many (default: 50000)")
    add("--seed", type=int, default=secrets.randbelow(10_000), help="default: a new one")
    add("--only", nargs="+", choices=[kind.name for kind in KINDS], metavar="FAULT", help="of: %(choices)s")
    add("--loopback", action="store_true", help="needs no root, and leaves out the faults that do")
    add("--without-token-check", action="store_true", help="run a broken copy, which must fail the drill")
    add("--logs", type=Path, default=ROOT / "build/drill", help="default: build/drill")
    add("--isolated", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    arguments.kinds = [kind for kind in KINDS if not arguments.only or kind.name in arguments.only]
    if arguments.loopback:
        arguments.kinds = [kind for kind in arguments.kinds if not kind.needs_namespaces]
    if not arguments.kinds:
        parser.error("those faults need namespaces, so leave out --loopback")
    if not arguments.loopback and os.geteuid() != 0:
        parser.error("namespaces need root; or use --loopback")
    return arguments


def passes(arguments: argparse.Namespace, database: str) -> bool:
    if not (arguments.loopback or arguments.isolated):
        broker_jars()  # There is no network inside.
        again = [*sys.argv[1:], "--isolated", f"--database={database}", f"--seed={arguments.seed}"]
        with tempfile.TemporaryDirectory(prefix="winnow-drill-") as scratch:
            os.chmod(scratch, 0o755)  # The servers run as nobody.
            command = [*ISOLATED, sys.executable, "-m", "drills.main", *again]
            return subprocess.call(command, env={**os.environ, "TMPDIR": scratch}) == 0
    folder = arguments.logs.resolve() / f"{database}-{arguments.seed}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    print(f"Drill on {database} with seed {arguments.seed}. The nodes' logs are in {folder}.", flush=True)
    report = conductor.drill(
        Setting(database, folder, arguments.loopback, not arguments.without_token_check),
        schedule.rounds(arguments.kinds, arguments.seed),
        arguments.faults,
        arguments.rows,
        rate=arguments.rows / (max(arguments.faults, 1) * SECONDS_A_FAULT),
    )
    print(f"\n{report}", flush=True)
    return not report.violations


def main() -> int:
    arguments = read_arguments()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    results = [passes(arguments, each) for each in DATABASES if arguments.database in (None, each)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
