"""One node, looked after as a service manager would."""

import contextlib
import http.client
import json
import os
import signal
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from drills.network import Loopback, Subnet, run
from drills.taps import DatabaseTap
from harness.api import DIRECT
from harness.process import Process, free_port, peak_mb
from harness.programs import Winnow

PATIENCE = 180


class Node:
    settings: Mapping[str, Any]
    tap: DatabaseTap
    process: Process

    def __init__(self, host: int, network: Loopback, binary: Path, winnow: Winnow) -> None:
        self.host = host
        self.name = chr(ord("a") + host - 1)
        self.http = f"{network.address(host, Subnet.SERVICES)}:{free_port()}"
        self.mesh = f"{network.address(host, Subnet.MESH)}:{free_port()}"
        self.is_tapped = False
        self.deaths = 0
        self.peak_mb = 0.0
        self.failures: list[str] = []
        self._network = network
        self._binary = binary
        self._winnow = winnow
        self._pid: int | None = None  # Set while the drill means it to run.
        self._lock = threading.Lock()

    @property
    def identity(self) -> tuple[str, int]:
        return self._network.identity(self.name, self.process)

    @property
    def is_down(self) -> bool:
        return self._pid is None

    @property
    def died_unasked(self) -> bool:
        with self._lock:
            return not self.is_down and not self.process.running

    def start(self, tapped: bool = False, skew: int = 0) -> None:
        """Returns once it is ready. Only a tapped node's SQL costs the drill any time."""
        settings = dict(self.settings)
        if tapped:
            login, _, place = settings["database"].partition("@")
            settings["database"] = f"{login}@{self.tap.address}/{place.partition('/')[2]}"
        file = self._winnow.write(f"{self.name}.yaml", json.dumps(settings))
        command = [*self._network.on_host(self.host, self.name), *skewed(skew, file.with_suffix(".so"))]
        command += [str(self._binary), "run", "--config", file.name]
        self.is_tapped = tapped
        deadline = time.monotonic() + PATIENCE
        while not self._launch(command):
            if self.process.wait() != 1 or time.monotonic() > deadline:  # 1: the database is away.
                raise RuntimeError(f"node {self.name} does not start:\n{self.process.log[-2000:]}")
            time.sleep(1)

    def _launch(self, command: list[str]) -> bool:
        folder = self._winnow.folder
        with self._lock:
            self.process = Process(command, folder / f"{self.name}.log", cwd=folder, env=self._winnow.env)
            self._winnow.daemons.append(self.process)
            self._pid = self._network.pid_of(self.process)
        self.process.wait_for(lambda: not self.process.running or self._is_ready(), PATIENCE)
        with self._lock:
            if self.process.running or self.is_down:  # A poisoned row may have killed it already.
                return True
            self._pid = None
            return False

    def _is_ready(self) -> bool:
        try:
            DIRECT.open(f"http://{self.http}/readyz", timeout=5).close()
        except (OSError, http.client.HTTPException):
            return False
        return True

    def signal(self, number: int) -> None:
        with self._lock, contextlib.suppress(OSError, IndexError):
            if self._pid is None:
                return
            pid = self._pid
            if number in (signal.SIGKILL, signal.SIGTERM):
                self._pid = None
                self.deaths += number == signal.SIGKILL
                self.peak_mb = max(self.peak_mb, peak_mb(pid))
            os.kill(pid, number)

    def kill(self) -> None:
        self.signal(signal.SIGKILL)

    def stop(self) -> None:
        self.signal(signal.SIGTERM)
        if code := self.process.wait(PATIENCE):
            self.failures.append(f"{self.name} exited {code} on SIGTERM: {self.process.log[-500:]}")

    def revive(self) -> None:
        self.kill()
        self.process.wait(PATIENCE)
        self.start()


def skewed(seconds: int, library: Path) -> list[str]:
    """What to put before a command to move its wall clock."""
    if not seconds:
        return []
    if not library.exists():
        run("gcc", "-shared", "-fPIC", "-O1", "-o", library, Path(__file__).with_name("skewed_clock.c"))
    return ["env", f"LD_PRELOAD={library}", f"DRILL_SKEW={seconds}"]
