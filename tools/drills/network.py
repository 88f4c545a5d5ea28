"""Where the drill's programs run: on loopback, or on hosts made of namespaces."""

import contextlib
import json
import os
import socket
import subprocess
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path

from harness.process import Process

# Nothing made inside these is seen outside, and all of it ends with the drill, however that ends.
ISOLATED = ["unshare", "--net", "--ipc", "--pid", "--mount-proc", "--fork", "--kill-child"]
NOBODY = "02:00:00:00:00:ff"


class Subnet(IntEnum):
    """A host has an address in each, so that one sort of traffic can be cut alone."""

    MESH = 0
    DATABASE = 1
    KAFKA = 2
    SERVICES = 3


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True).stdout


class Loopback:
    """Host 0 has the servers and the drill itself, and the nodes' hosts follow."""

    def address(self, host: int, subnet: Subnet) -> str:
        return "127.0.0.1"

    def on_host(self, host: int, name: str) -> list[str]:
        """What to put before a node's command."""
        return []

    def pid_of(self, process: Process) -> int:
        return process.pid

    def identity(self, name: str, process: Process) -> tuple[str, int]:
        """The host name and the process id, as the node sees them."""
        return socket.gethostname(), process.pid


class Namespaces(Loopback):
    """Hosts on a bridge. The drill itself must have been started under ISOLATED."""

    def __init__(self, hosts: int, folder: Path, running: contextlib.ExitStack) -> None:
        if os.getpid() != 1 or any(json.loads(run("ip", "-json", "link", "show", "up"))):
            raise RuntimeError("the drill makes its network only inside new namespaces of its own")
        run("mount", "-t", "tmpfs", "drill", "/dev/shm")
        run("ip", "link", "add", "lan", "type", "bridge")
        self._entries: list[list[str]] = [[]]
        for host in range(1, hosts + 1):
            command = ["unshare", "--net", "sh", "-c", "echo made; exec sleep infinity"]
            holder = running.enter_context(Process(command, folder / f"host-{host}.log"))
            holder.wait_for_log("made")
            holder.log_path.unlink()
            self._entries.append(["nsenter", f"--net=/proc/{holder.pid}/ns/net"])
            peer = ["peer", "name", "lan", "netns", holder.pid]
            run("ip", "link", "add", f"port{host}", "type", "veth", *peer)
            run("ip", "link", "set", f"port{host}", "master", "lan", "up")
        for host in range(hosts + 1):
            for subnet in Subnet:
                self._ip(host, "address", "add", f"{self.address(host, subnet)}/24", "dev", "lan")
            for link in ("lo", "lan"):
                self._ip(host, "link", "set", link, "up")

    def _ip(self, host: int, *words: str) -> None:
        run(*self._entries[host], "ip", *words)

    def address(self, host: int, subnet: Subnet) -> str:
        return f"10.77.{subnet.value}.{host + 1}"

    def on_host(self, host: int, name: str) -> list[str]:
        # With process ids of its own, no node can see another's death as a neighbour on one machine would.
        apart = ["unshare", "--uts", "--pid", "--mount-proc", "--fork", "--kill-child"]
        return [*self._entries[host], *apart, "sh", "-c", f'hostname {name} && exec "$@"', "node"]

    def pid_of(self, process: Process) -> int:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        return int(process.wait_for(children.read_text))

    def identity(self, name: str, process: Process) -> tuple[str, int]:
        return name, 1

    @contextlib.contextmanager
    def cut(self, links: Sequence[tuple[int, int, Subnet]]) -> Iterator[None]:
        """Packets between each pair of hosts vanish with no error, as they are addressed to nobody."""
        ways = [(a, self.address(b, net)) for x, y, net in links for a, b in ((x, y), (y, x))]
        for host, target in ways:
            self._ip(host, "neighbour", "replace", target, "lladdr", NOBODY, "nud", "permanent", "dev", "lan")
        try:
            yield
        finally:
            for host, target in ways:
                self._ip(host, "neighbour", "delete", target, "dev", "lan")
