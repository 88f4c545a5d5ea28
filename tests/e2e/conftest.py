"""Fixtures of the end-to-end tests. The classes behind them are in tools/harness."""

import contextlib
import functools
import itertools
import os

import pytest

from harness import process
from harness.database import KINDS, sqlite_in, temporary_database
from harness.programs import FakeProvider, Winnow
from harness.servers import SERVERS
from receivers import Bots, Receiver, serving


@pytest.fixture(scope="session")
def server_url():
    """Gives the URL of the shared "mysql", "postgresql" or "redis": from tools/servers, or started here."""
    with contextlib.ExitStack() as running:

        @functools.cache
        def url(kind):
            server = SERVERS[kind]
            return os.environ.get(server.variable()) or running.enter_context(server(quick=True)).url

        yield url


@pytest.fixture(params=KINDS)
def database(request, tmp_path, server_url):
    """An empty database of each kind in turn."""
    if request.param == "sqlite":
        yield sqlite_in(tmp_path)
    else:
        with temporary_database(server_url(request.param)) as fresh:
            yield fresh


@pytest.fixture
def sqlite_database(tmp_path):
    """The database that the `winnow` fixture uses by default."""
    return sqlite_in(tmp_path)


@pytest.fixture(params=["mysql", "postgresql"])
def own_server(request):
    """A database server that this test may stop and restart."""
    with SERVERS[request.param](quick=True) as server:
        yield server


@pytest.fixture
def winnow(tmp_path):
    with Winnow(tmp_path) as runner:
        yield runner
    for daemon in runner.daemons:
        print(f"--- {daemon.log_path.name}\n{daemon.log[-8000:]}")  # Shown if the test fails.


@pytest.fixture
def fake_provider(tmp_path):
    """Starts one, as in fake_provider("--latency-ms", 50).url. It disagrees with the built-in extractor."""
    numbers = itertools.count(1)
    with contextlib.ExitStack() as running:
        yield lambda *arguments: running.enter_context(
            FakeProvider(
                tmp_path / f"provider-{next(numbers)}.log", "--set", '{"contrary": true}', *arguments
            )
        )


@pytest.fixture
def bots():
    with serving(Bots()) as server:
        yield server


@pytest.fixture
def receiver():
    with contextlib.ExitStack() as running:
        yield lambda: running.enter_context(serving(Receiver()))


@pytest.fixture
def wait_until():
    return process.wait_until
