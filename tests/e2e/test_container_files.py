"""The commands and settings of the container files, run with no container. No test builds the image."""

import json
import re

import pytest
import yaml

from harness import ROOT
from harness.api import Api, url_of
from harness.database import temporary_database

FOLDER = ROOT / "packaging"
SERVICES = yaml.safe_load((FOLDER / "compose.yaml").read_text())["services"]
SETTINGS = (FOLDER / "compose.settings.yaml").read_text()
COMMAND = json.loads(re.findall(r"(?m)^CMD (.*)", (FOLDER / "Containerfile").read_text())[0])


def test_the_files_agree_on_paths_names_and_the_port():
    daemon, database = SERVICES["winnow"], SERVICES["database"]["environment"]
    assert (FOLDER / daemon["build"]["context"] / daemon["build"]["dockerfile"]).exists()
    assert [volume for volume in daemon["volumes"] if not (FOLDER / volume.split(":")[0]).exists()] == []
    assert set(re.findall(r"\$\{(\w+)\}", SETTINGS)) == set(daemon["environment"])
    url = "mysql://{MARIADB_USER}:{MARIADB_PASSWORD}@database:3306/{MARIADB_DATABASE}".format_map(database)
    assert yaml.safe_load(SETTINGS)["database"] == url
    assert daemon["ports"][0].split(":")[-1] == COMMAND[-1].split(":")[-1]


@pytest.fixture
def mariadb(server_url):
    with temporary_database(server_url("mysql")) as fresh:
        yield fresh


def test_their_commands_bring_up_a_daemon_that_cleans_a_posting(winnow, mariadb):
    winnow.configure(re.sub(r"mysql://\S+", mariadb.url, SETTINGS))
    winnow.run(*SERVICES["migrate"]["command"])
    daemon = winnow.start(*COMMAND[:-1], "127.0.0.1:0")
    api = Api(url_of(daemon), winnow.token("crawler"))

    posting = (ROOT / "config/samples/postings.jsonl").read_bytes().splitlines()[0]
    [result] = api.post("records/job", posting, wait=60)["results"]
    assert result["state"] == "written"
    assert "http://127.0.0.1:8470/#/setup" in daemon.log
