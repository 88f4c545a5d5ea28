"""The program behind tools/trials/mysql."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from harness import BIN, ROOT
from harness.database import Database, create_database
from harness.programs import Winnow
from harness.servers import Server
from trials import switching

# The client library is lenient with 127.0.0.1, so these stand for other machines.
CERTIFIED, UNCERTIFIED = "127.0.0.2", "127.0.0.3"


class MySQL(Server):
    scheme = "mysql"
    user = "trial"

    def __init__(self, mysqld: Path) -> None:
        super().__init__()
        self._mysqld = [str(mysqld.resolve()), "--no-defaults", f"--datadir={self.folder}/data"]

    def _certify(self, name: str, *options: str) -> None:
        key = ("-newkey", "rsa:2048", "-nodes", "-keyout", f"{name}.key")
        self._run("openssl", "req", "-x509", *key, "-out", f"{name}.pem", "-subj", f"/CN={name}", *options)

    def _create(self) -> None:
        self._run(*self._mysqld, "--initialize-insecure")
        self._write(
            "init.sql",
            f"CREATE USER {self.user} IDENTIFIED BY '{self.password}';\n"
            f"GRANT ALL ON *.* TO {self.user} WITH GRANT OPTION;\n",
        )
        self._certify("ca")
        self._certify("other-ca")
        self._certify(
            "server", "-CA", "ca.pem", "-CAkey", "ca.key", "-addext", f"subjectAltName=IP:{CERTIFIED}"
        )

    def _command(self) -> list[str]:
        return [
            *self._mysqld,
            f"--bind-address=127.0.0.1,{CERTIFIED},{UNCERTIFIED}",
            f"--port={self.port}",
            f"--socket={self.folder}/socket",
            f"--init-file={self.folder}/init.sql",
            f"--ssl-cert={self.folder}/server.pem",
            f"--ssl-key={self.folder}/server.key",
            "--character-set-server=utf8mb4",
            "--innodb-flush-log-at-trx-commit=0",  # It is never crashed.
            "--sync-binlog=0",
            "--mysqlx=OFF",
            "--skip-name-resolve",
        ]


def try_tls(server: Server, winnow: Winnow) -> None:
    database = create_database(server.url)
    database.execute("CREATE USER careful IDENTIFIED BY 'careful-password' REQUIRE SSL")
    database.execute("GRANT SELECT ON *.* TO careful")
    careful = database.url.replace(f"{server.user}:{server.password}", "careful:careful-password")
    cases = (
        ("the right CA", careful, CERTIFIED, f"?sslca={server.folder}/ca.pem", 0),
        ("another CA", careful, CERTIFIED, f"?sslca={server.folder}/other-ca.pem", 1),
        ("another host's certificate", careful, UNCERTIFIED, f"?sslca={server.folder}/ca.pem", 1),
        ("a CA file that is missing", careful, CERTIFIED, "?sslca=absent.pem", 1),
        ("no sslca", database.url, UNCERTIFIED, "", 0),
        ("a socket", database.url, "localhost", f"?unix_socket={server.folder}/socket", 0),
    )
    for name, url, host, options, code in cases:
        done = winnow.run(
            "migrate", "--dry-run", "--db", url.replace("127.0.0.1", host) + options, expect=code
        )
        print(f"With {name}: {done.stderr.strip() or 'connected'}")


def try_stores(server: Server, _: Winnow) -> None:
    for name in ("test_infra_db", "test_infra_store"):
        command = [ROOT / "tools/servers", BIN.parent / "tests" / name]
        subprocess.run(command, cwd=ROOT, env=os.environ | {server.variable(): server.url}, check=True)


def main() -> None:
    trials = {"switching": switching.rehearse, "tls": try_tls, "stores": try_stores}
    parser = argparse.ArgumentParser(prog="tools/trials/mysql")
    parser.add_argument("mysqld", type=Path, help="the server program, where any user can run it")
    parser.add_argument("names", nargs="*", metavar="TRIAL", help=f"{', '.join(trials)} (default: all)")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(trials):
        parser.error(f"there is no trial {unknown.pop()}")
    with MySQL(arguments.mysqld) as server:
        for name in arguments.names or trials:
            print(f"==> {name}, on MySQL {Database(server.url).value('SELECT VERSION()')}", flush=True)
            with tempfile.TemporaryDirectory() as folder, Winnow(Path(folder)) as winnow:
                trials[name](server, winnow)
    print("==> Passed.")


if __name__ == "__main__":
    main()
