"""The servers and the three nodes that a drill runs on."""

import contextlib
import itertools
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from drills import dictionaries, disk, mutation, rows
from drills.network import Loopback, Namespaces, Subnet
from drills.node import Node
from drills.taps import DatabaseTap, ProviderTap
from harness import BIN
from harness.database import create_database
from harness.kafka import ApacheKafka, MockKafka
from harness.programs import FakeProvider, Winnow
from harness.provider import endpoint
from harness.servers import SERVERS, Redis

NODES = 3
RULES = {
    "extends": "default",
    "push_interfaces": [{"name": "out", "topic": "clean"}],
    "types": [
        {
            "name": "news",
            "push_interface": "out",
            "extract": {"fields": [{"name": "line"}, {"name": "maker"}]},
        }
    ],
    "rules": [
        {
            "id": rule,
            "check": check,
            "types": ["job"],
            "fields": [field],
            "action": action,
            "keywords": [word],
        }
        for rule, check, field, action, word in (
            (rows.FIX, "delete_keyword", "job_title", "fix", rows.URGENT),
            (rows.FLAG, "contains", "description", "flag", rows.DEPOSIT),
        )
    ],
}
# A loopback drill is short, so it does not wait as long as the defaults do.
HURRIED = {"lease": "3s", "backoff": "50ms"}
# The mock broker waits 3 s before it forms a group, and a session must outlast that.
HURRIED_KAFKA = {"session.timeout.ms": "4500", "heartbeat.interval.ms": "300"}


@dataclass(frozen=True)
class Setting:
    database: str
    folder: Path  # For the nodes' settings and logs.
    loopback: bool = False
    token_check: bool = True


class Stage:
    def __init__(self, setting: Setting, running: contextlib.ExitStack) -> None:
        self.is_hurried = setting.loopback
        self.turns = itertools.count()  # Of the dictionaries' ids.
        self._running = running
        enter = running.enter_context
        self.network = Loopback() if setting.loopback else Namespaces(NODES, setting.folder, running)
        self.disk = Path(enter(tempfile.TemporaryDirectory(prefix="winnow-disk-")))
        self.disk.chmod(0o755)
        if not setting.loopback:
            enter(disk.mounted(self.disk))

        host = self.network.address(0, Subnet.DATABASE)
        self.server = enter(SERVERS[setting.database](host, self.disk, quick=self.is_hurried))
        self.database = create_database(self.server.url)
        self.redis = enter(Redis(self.network.address(0, Subnet.SERVICES)))
        self.kafka: MockKafka | ApacheKafka
        if setting.loopback:
            self.kafka = enter(MockKafka())
        else:
            self.kafka = enter(ApacheKafka(self.network.address(0, Subnet.KAFKA)))
        for topic in ("raw", "clean"):
            self.kafka.create_topic(topic)
        latency = "100-300" if self.is_hurried else "300-1200"
        behaviour = ("--latency-ms", latency, "--set", '{"contrary": true}')
        self.provider = enter(FakeProvider(setting.folder / "provider.log", *behaviour))

        self.winnow = enter(Winnow(setting.folder))
        self.token = self._prepare_database()
        binary = BIN / "winnow"
        if not setting.token_check:
            binary = mutation.without_token_check(binary, setting.folder, self.database)
        self.nodes = [Node(host, self.network, binary, self.winnow) for host in range(1, NODES + 1)]
        for node in self.nodes:
            node.tap = enter(DatabaseTap(self.server.host, (self.server.host, self.server.port)))
            node.settings = self._settings_of(node)
            node.start()

    def _prepare_database(self) -> str:
        winnow = self.winnow
        winnow.configure({"database": self.database.url, "kafka": {"brokers": self.kafka.brokers}})
        winnow.run("migrate")
        winnow.run("rules", "import", winnow.write("rules.yaml", json.dumps(RULES)))
        if not dictionaries.replace(winnow, self.database.query, next(self.turns)):
            raise RuntimeError("the dictionaries were refused")
        winnow.run("cluster", "init", "certificates")
        return winnow.token("admin")

    def _settings_of(self, node: Node) -> dict[str, Any]:
        provider = ("127.0.0.1", urlsplit(self.provider.url).port or 0)
        tap = ProviderTap(self.redis.host, provider, rows.POISON.encode(), node.kill)
        self._running.enter_context(tap)
        return {
            "database": self.database.url,
            "cluster": {"listen": node.mesh, "certificates": "certificates", "name": node.name},
            "http": {"listen": node.http},
            "ai": {"endpoints": [endpoint(self.provider, base_url=f"http://{tap.address}/v1")]},
            "kafka": {
                "brokers": self.kafka.brokers,
                "topics": [{"name": "raw", "type": "news"}],
                "properties": HURRIED_KAFKA if self.is_hurried else {},
            },
            "redis": {"url": self.redis.url},
            "tasks": HURRIED if self.is_hurried else {},
        }
