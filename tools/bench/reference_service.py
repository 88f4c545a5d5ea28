"""Builds and starts the reference design's Java program, in tools/bench/reference.

As a daemon: tools/python -m bench.reference_service mysql://USER:PASSWORD@HOST:PORT/DATABASE PROVIDER_URL
"""

import argparse
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bench.frame import installed

SOURCES = Path(__file__).parent / "reference"
LIBRARIES = (
    "HikariCP",
    "jackson-annotations",
    "jackson-core",
    "jackson-databind",
    "mariadb-java-client",
    "slf4j-api",
    "slf4j-nop",
)
JARS = ":".join(f"/usr/share/java/{name}.jar" for name in LIBRARIES)
JVM = ("-XX:+UseSerialGC", "-Xmx256m")
THREADS = 8


def compile_into(folder: Path) -> None:
    warnings = ["-Xlint:all,-path", "-Werror"]  # Debian's manifests name optional jars.
    javac = ["javac", "--release", "17", "-encoding", "UTF-8", *warnings, "-cp", JARS]
    subprocess.run([*javac, "-d", folder, *SOURCES.glob("*.java")], check=True)
    shutil.copytree(SOURCES / "prompts", folder / "prompts")


def command(
    database_url: str, provider_url: str, jvm: tuple[str, ...] = JVM, **settings: object
) -> tuple[list[str], dict[str, str]]:
    """The command line, and its environment. The settings are:

    threads, batch   The size of the pool, and the rows locked at once.
    period           Seconds between batches. With 0 it works until nothing waits, and ends.
    resetPeriod      Seconds between resets of rows that have been in progress for ten minutes.
    isolation        Such as TRANSACTION_READ_COMMITTED. The server's own by default.
    """
    text = "".join(file.read_text() for file in sorted(SOURCES.rglob("*.*")))
    classes = installed("reference", text, compile_into)
    url = urlsplit(database_url)
    # MySQL 8 sends a first password under its RSA key, where there is no TLS.
    jdbc = f"jdbc:mariadb://{url.hostname}:{url.port or 3306}{url.path}?allowPublicKeyRetrieval=true"
    properties = {"jdbc": jdbc, "provider": provider_url, "threads": THREADS} | settings
    options = [f"-D{name}={value}" for name, value in properties.items()]
    account = {"DB_USER": unquote(url.username or ""), "DB_PASSWORD": unquote(url.password or "")}
    return ["java", *jvm, *options, "-cp", f"{classes}:{JARS}", "reference.Main"], os.environ | account


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("database")
    parser.add_argument("provider", help="a base URL that ends in /v1")
    parser.add_argument("--threads", type=int, default=THREADS)
    parser.add_argument("--batch", type=int, default=1000, help="rows locked at once")
    parser.add_argument("--period", type=int, default=300, help="seconds between batches; 0 ends when idle")
    parser.add_argument("--reset-period", type=int, default=1800, dest="resetPeriod", metavar="SECONDS")
    settings = vars(parser.parse_args())
    java, environment = command(settings.pop("database"), settings.pop("provider"), **settings)
    os.execvpe(java[0], java, environment)


if __name__ == "__main__":
    main()
