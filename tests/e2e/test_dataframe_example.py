"""The example that sends a DataFrame, against a real daemon."""

import csv
import runpy
import subprocess
import sys

import pandas as pd
import pytest

from harness import ROOT
from served import Served, article

EXAMPLE = ROOT / "examples/dataframe/send_dataframe.py"
send = runpy.run_path(str(EXAMPLE))["send"]


def sample_postings():
    return pd.read_json(ROOT / "config/samples/postings.jsonl", lines=True, dtype=False)


def test_the_script_prints_a_job_for_each_posting(winnow):
    served = Served(winnow)
    postings = sample_postings()
    postings.to_csv(winnow.folder / "postings.csv", index=False)
    env = winnow.env | {"WINNOW_URL": served.url, "WINNOW_TOKEN": winnow.token("crawler")}

    command = [sys.executable, EXAMPLE, "postings.csv"]
    printed = subprocess.check_output(command, cwd=winnow.folder, env=env, encoding="utf-8", timeout=120)

    rows = list(csv.DictReader(printed.splitlines()))
    assert len(rows) == len(postings)
    assert {row["state"] for row in rows} == {"written", "discarded"}
    assert (rows[0]["job.title"], rows[0]["job.salary"]) == ("高级Java开发工程师", "25-40K")


def test_each_result_stays_with_its_row_across_requests_and_repeats(winnow):
    schema = {"from": ["content"], "fields": [{"name": "藏书", "type": "number"}]}
    served = Served(winnow)
    winnow.import_rules(types=[{"name": "news", "extract": schema}])
    served.daemon.wait_for(lambda: "the rules have changed" in served.daemon.log)
    articles = [article(n) | {"content": f"{article(n)['content']}\n藏书：{n}"} for n in range(250)]
    frame = pd.DataFrame(articles, index=[f"row {n}" for n in range(250)])
    frame["publish_time"] = pd.to_datetime(frame["publish_time"])
    frame.loc["row 120", "title"] = None
    where = f"{served.url}/api/v1/records/news", winnow.token("crawler")

    results = send(frame, *where)

    assert results.loc["row 120", "state"] == "quarantined"
    accepted = results[results["state"] == "accepted"]
    assert accepted["fields.藏书"].to_dict() == {f"row {n}": n for n in range(250) if n != 120}
    assert send(frame, *where)["id"].equals(results["id"])
    assert {record["publish_time"] for record in winnow.json_lines("export", "records")} == {
        "2024-05-02 08:00:00"
    }


def test_it_says_why_there_are_no_results(winnow):
    served = Served(winnow, ai={})  # With no engine, postings wait.
    url, token = f"{served.url}/api/v1/records", winnow.token("crawler")

    with pytest.raises(TimeoutError, match="winnow status"):
        send(sample_postings(), f"{url}/job", token, patience=1)
    with pytest.raises(RuntimeError, match="HTTP 404.*jobs"):
        send(sample_postings(), f"{url}/jobs", token)
    assert send(pd.DataFrame(), f"{url}/job", token).empty
