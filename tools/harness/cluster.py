"""Nodes and workers of one cluster, on loopback."""

import json
from collections.abc import Mapping

from harness.api import Api, url_of
from harness.database import Database
from harness.process import Process, free_port
from harness.programs import Winnow


class Cluster:
    """Migrates the database and makes the certificates. `shared` has the settings of every node."""

    def __init__(self, winnow: Winnow, database: Database, shared: Mapping[str, object]) -> None:
        self.winnow = winnow
        self.database = database
        self.shared = dict(shared)
        self.addresses: dict[str, str] = {}
        winnow.configure({"database": database.url})
        winnow.run("migrate")
        winnow.run("cluster", "init", "certs")

    def node(self, name: str, certificates: str = "certs", **settings: object) -> Process:
        """A name keeps its address through restarts."""
        address = self.addresses.setdefault(name, f"127.0.0.1:{free_port()}")
        own = {
            "database": self.database.url,
            "http": {"listen": "127.0.0.1:0"},
            "cluster": {"name": name, "listen": address, "certificates": certificates},
        }
        daemon = self._start(name, self.shared | own | settings)
        url_of(daemon)
        return daemon

    def worker(self, name: str, via: str, endpoint: object, certificates: str = "certs") -> Process:
        cluster = {"name": name, "join": self.addresses[via], "certificates": certificates}
        return self._start(name, {"cluster": cluster, "ai": {"endpoints": [endpoint]}})

    def api(self, node: Process) -> Api:
        return Api(url_of(node), self.winnow.token("admin"))

    def _start(self, name: str, settings: Mapping[str, object]) -> Process:
        return self.winnow.start("run", "--config", self.winnow.write(f"{name}.yaml", json.dumps(settings)))
