"""Throw-away servers on loopback, with their default durability: `with MariaDB() as server: ...`."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
from pathlib import Path
from typing import ClassVar

import psycopg
import pymysql

from harness.database import Database
from harness.process import free_port
from harness.service import Service


def program(name: str) -> str:
    """Debian keeps server programs off an ordinary user's PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, versions), "/usr/sbin", os.environ["PATH"]])
    if found := shutil.which(name, path=path):
        return found
    raise FileNotFoundError(f"{name} is not installed; tools/test installs it")


class Server(Service):
    scheme: ClassVar[str]
    user: ClassVar[str] = "winnow"

    def __init__(self, host: str = "127.0.0.1", parent: Path | None = None) -> None:
        """It takes clients from the subnet of `host`, and keeps its files under `parent`."""
        super().__init__(self.scheme, parent)
        self.host = host
        self.port = free_port()
        self.password = secrets.token_hex(12)
        self.url = f"{self.scheme}://{self.user}:{self.password}@{host}:{self.port}"
        if os.geteuid() == 0:  # The database servers refuse to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    @classmethod
    def variable(cls) -> str:
        """The environment variable that gives tests the URL of a running one."""
        return f"WINNOW_TEST_{cls.scheme.upper()}"

    def _answers(self) -> bool:
        try:
            return bool(Database(self.url).value("SELECT 1"))
        except (pymysql.OperationalError, psycopg.OperationalError):
            return False

    def _run(self, *command: str) -> None:
        done = subprocess.run(command, capture_output=True, text=True, check=False, **self._options)
        if done.returncode:
            raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")

    def _write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text)
        path.chmod(0o644)  # The folder is private.
        return path


class MariaDB(Server):
    scheme = "mysql"

    def _storage(self) -> list[str]:
        return ["--no-defaults", f"--datadir={self.folder}/data", f"--tmpdir={self.folder}"]

    def _create(self) -> None:
        self._run(program("mariadb-install-db"), *self._storage(), "--skip-test-db", "--skip-name-resolve")
        account = f"{self.user}@'{self.host.rpartition('.')[0]}.%'"
        self._write(
            "init.sql", f"GRANT ALL ON *.* TO {account} IDENTIFIED BY '{self.password}' WITH GRANT OPTION;\n"
        )

    def _command(self) -> list[str]:
        return [
            program("mariadbd"),
            *self._storage(),
            f"--bind-address={self.host}",
            f"--port={self.port}",
            f"--socket={self.folder}/socket",
            f"--init-file={self.folder}/init.sql",
            "--skip-name-resolve",
            "--character-set-server=utf8mb4",
            "--max-connections=300",
        ]


class PostgreSQL(Server):
    scheme = "postgresql"
    stop_signal = signal.SIGINT
    crash_signal = signal.SIGQUIT  # SIGKILL would leave its backends and shared memory behind.

    def _create(self) -> None:
        self._run(
            program("initdb"),
            "--pgdata=data",
            f"--username={self.user}",
            f"--pwfile={self._write('password', self.password)}",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )
        (self.folder / "data/pg_hba.conf").write_text("host all all samenet scram-sha-256\n")

    def _command(self) -> list[str]:
        return [program("postgres"), "-D", "data", "-h", self.host, f"-p{self.port}", "-k", "", "-N300"]

    def start(self) -> None:
        super().start()
        # A URL with no database means the one named after the user.
        server = Database(self.url)
        if not server.query("SELECT 1 FROM pg_database WHERE datname = %s", self.user):
            server.execute(f"CREATE DATABASE {self.user}")


class Redis(Server):
    scheme = "redis"
    user = ""

    def _create(self) -> None:
        self._write(
            "redis.conf", f'bind {self.host}\nport {self.port}\nrequirepass {self.password}\nsave ""\n'
        )

    def _command(self) -> list[str]:
        return [program("redis-server"), "./redis.conf"]

    def _answers(self) -> bool:
        try:
            with socket.create_connection((self.host, self.port), timeout=5) as connection:
                connection.sendall(f"AUTH {self.password}\r\n".encode())
                return connection.recv(3) == b"+OK"
        except OSError:
            return False


SERVERS: dict[str, type[MariaDB | PostgreSQL | Redis]] = {
    "mysql": MariaDB,
    "postgresql": PostgreSQL,
    "redis": Redis,
}
