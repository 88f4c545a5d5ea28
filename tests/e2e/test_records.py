"""Records and postings through the gate: verdicts, anomalies, statistics, export and retention."""

import csv
import io
import json

from harness import postings
from harness.api import json_lines
from harness.records import is_idle, take_in, verdicts
from served import Served, article


def test_each_record_of_a_file_gets_one_verdict(winnow, database):
    winnow.configure({"database": database.url, "ai": {"engine": "builtin"}})
    records = [
        article(1, rating=4.5),
        article(2, title="市图书馆 &amp; 分馆开放"),
        article(1, gather_time="2024-05-03 09:00:00"),
        article(3, title=""),
        article(4, content="市图书馆第4分馆正式开放。本文禁止转载。"),
    ]
    path = winnow.write("news.jsonl", json_lines(records) + b"{broken\n")
    first = winnow.run("import", path, "--type", "news", "--default", "owner_id=lin", expect=1)
    assert "Imported 5 records" in first.stdout
    assert "news.jsonl:6: not valid JSON" in first.stderr
    again = winnow.run("import", path, "--type", "news", "--default", "owner_id=lin", expect=1)
    assert "Imported 0 records; 5 had been imported before" in again.stdout
    winnow.run("run", "--until-idle")
    assert verdicts(database) == {"pass": 2, "fixed": 1, "duplicate": 1, "quarantined": 1}

    plain, fixed, _ = winnow.json_lines("export", "records", "--type", "news", "--originals")
    assert records[0].items() <= plain.items()
    assert (plain["_index"], plain["data_type"], plain["owner_id"]) == ("news", "news", "lin")
    assert fixed["title"] == "市图书馆 & 分馆开放"
    assert fixed["_originals"] == {"title": "市图书馆 &amp; 分馆开放"}
    assert winnow.json_lines("export", "records", "--new") == []
    table = list(csv.DictReader(io.StringIO(winnow.run("export", "records", "--format", "csv").stdout)))
    assert json.loads(table[0]["_other"]) == {"rating": 4.5}

    flagged, untitled = winnow.json_lines("export", "anomalies")
    assert (untitled["action"], untitled["exe_rule_id"], untitled["original"]) == (
        "quarantine",
        "required",
        records[3],
    )
    assert flagged["exe_check_time"].startswith("20")
    assert {
        key: value for key, value in flagged.items() if key.startswith("exe_") and "check" not in key
    } == {
        "exe_title": records[4]["title"],
        "exe_url": records[4]["url"],
        "exe_domain": "news.example.com",
        "exe_group_id": 1,
        "exe_index_type": "news",
        "exe_ptime": "2024-05-02 08:00:00",
        "exe_gather_time": "2024-05-02 09:00:00",
        "exe_rule_id": "body-copyright",
        "exe_crawler_id": "lin",
        "exe_gather_id": "spider-1",
    }


def test_a_key_outlives_the_process_but_not_its_window(winnow, database):
    winnow.configure({"database": database.url, "ai": {"engine": "builtin"}})
    take_in(
        winnow, [article(1, title=""), article(2), article(3, url=""), article(3, url="")], "--type", "news"
    )
    assert verdicts(database) == {"quarantined": 1, "pass": 3}
    take_in(winnow, [article(1), article(2)], "--type", "news")
    assert verdicts(database) == {"quarantined": 1, "pass": 4, "duplicate": 1}
    database.execute("UPDATE winnow_deduplication SET expires_ms = 1")
    take_in(winnow, [article(2), article(2)], "--type", "news")
    assert verdicts(database) == {"quarantined": 1, "pass": 5, "duplicate": 2}


def test_racing_processes_accept_each_key_once(winnow, database):
    winnow.configure({"database": database.url, "ai": {"engine": "builtin"}})
    winnow.run(
        "import",
        winnow.write("in.jsonl", json_lines([article(n % 700) for n in range(4200)])),
        "--type",
        "news",
    )
    for daemon in [winnow.start("run", "--until-idle") for _ in range(3)]:
        assert daemon.wait(120) == 0
    assert verdicts(database) == {"pass": 700, "duplicate": 3500}
    assert (
        database.value("SELECT SUM(seen) FROM winnow_tally WHERE dimension = 'site' AND hours = 24") == 4200
    )


def test_clean_leaves_records_alone(winnow, sqlite_database):
    winnow.run("import", winnow.write("in.jsonl", json_lines([article(1)])), "--type", "news")
    winnow.run("clean", winnow.write("jobs.jsonl", json_lines(postings.made_up(2))))
    assert (verdicts(sqlite_database), postings.statuses(sqlite_database)) == ({}, {2: 2})


def test_a_rule_change_is_live_without_a_restart(winnow, sqlite_database):
    served = Served(winnow)
    winnow.import_rules(rules=[{"id": "blocked-domains", "keywords": ["example.com"]}])
    served.daemon.wait_for_log("the rules have changed")
    served.admin.post("records/news", article(1))
    assert served.anomalies(1)[0]["exe_rule_id"] == "blocked-domains"


def test_malformed_records_and_unknown_types_can_be_mended(winnow, database):
    served = Served(winnow, database)
    lines = json_lines([article(1, data_type="gossip"), {**postings.made_up(1)[0], "data_type": "jobb"}])
    served.admin.post("records", lines + b'{"title": "cut off\n')
    malformed, posting, unknown = served.anomalies(3, state="open")
    assert (unknown["exe_rule_id"], malformed["exe_rule_id"]) == ("unknown-type", "malformed")
    assert ":3: not valid JSON" in malformed["findings"][0]["message"]
    assert served.admin.get(f"anomalies/{malformed['id']}")["record"] == {"raw": '{"title": "cut off'}

    assert served.admin.post("anomalies/bulk", {"step": "push", "filter": {}})["changed"] == 3
    served.daemon.wait_for(lambda: is_idle(database))
    assert winnow.json_lines("export", "records") == []

    mends = [{"raw": json.dumps(article(2, data_type="blog"))}, {"data_type": "job"}, {"data_type": "news"}]
    for anomaly, edits in zip(served.anomalies(3, state="open"), mends, strict=True):
        served.admin.post(f"anomalies/{anomaly['id']}/check", {"version": anomaly["version"], "edits": edits})
    assert posting["id"] in [anomaly["id"] for anomaly in served.anomalies(3, state="resolved")]
    assert [record["_index"] for record in winnow.json_lines("export", "records")] == ["news", "blog"]
    served.daemon.wait_for(lambda: postings.statuses(database) == {2: 1})


def test_a_posting_is_fixed_and_edited_beside_its_row(winnow, database):
    served = Served(winnow, database)
    rule = {
        "id": "no-ids",
        "check": "delete_keyword",
        "types": ["job"],
        "fields": ["job_title"],
        "keywords": ["Java"],
    }
    source = {"name": "board", "domains": ["jobs.example.com"], "salary_period": "year"}
    winnow.import_rules(
        rules=[rule], sources=[source | {"defaults": {"owner_id": "lin", "collector_id": "j-1"}}]
    )
    served.daemon.wait_for_log("the rules have changed")
    good, short, vague = postings.made_up(3)
    rows = [good | {"salary": "24-36万"}, short | {"description": "招人"}, vague | {"education": "看缘分吧"}]
    postings.insert(database, [{"education": None} | row for row in rows])
    columns = "SELECT job_title, salary, description FROM app_job_data ORDER BY id"
    crawled = database.query(columns)
    served.seen(3)
    assert database.query("SELECT title, salary FROM bg_job WHERE source_id = 1") == [
        ("开发工程师", "20-30K")
    ]
    [flagged] = served.anomalies(1, action="flag")
    assert (flagged["exe_rule_id"], flagged["subject_id"]) == ("unreadable-value", "3")
    [discarded] = served.anomalies(1, rule="job-description-short", person="lin", collector="j-1")
    assert discarded["exe_gather_time"]

    job_id = database.value("SELECT id FROM bg_job WHERE source_id = 3")
    for anomaly, edits in (
        (discarded, {"description": short["description"]}),
        (flagged, {"education": "硕士"}),
    ):
        served.admin.post(f"anomalies/{anomaly['id']}/check", {"version": anomaly["version"], "edits": edits})
    served.anomalies(2, state="resolved")
    assert postings.statuses(database) == {2: 3}
    assert database.query("SELECT id, education FROM bg_job WHERE source_id = 3") == [(job_id, 3)]
    assert database.query(columns) == crawled
    assert served.admin.get("statistics", by="person")["groups"][0]["fixed"] == 3


def test_a_posting_keeps_its_findings_on_the_way_through_a_model(winnow, sqlite_database, fake_provider):
    endpoint = {"name": "main", "provider": "vllm", "model": "fake", "base_url": fake_provider().url}
    winnow.configure({"ai": {"endpoints": [endpoint]}, "postings": {"duplicates": "keep"}})
    winnow.run("migrate")
    winnow.import_rules(types=[{"name": "job", "deduplication": {"fields": ["detail_url"]}}])
    take_in(winnow, postings.made_up(2) + postings.made_up(1))
    assert postings.statuses(sqlite_database) == {2: 2, 3: 1}
    counts = "SELECT SUM(seen), SUM(duplicates) FROM winnow_tally WHERE dimension = 'type' AND hours = 1"
    assert sqlite_database.query(counts) == [(3, 1)]


def test_statistics_count_fixes_and_all_that_was_seen(winnow, database):
    served = Served(winnow, database)
    records = [
        article(1, owner_id="lin"),
        article(1, owner_id="lin"),
        article(2, owner_id="lin", publish_time="2024年5月2日 08:00"),
        article(3, owner_id="wu", title="", collector_id="spider-2"),
    ]
    served.admin.post("records/news", json_lines(records))
    served.seen(4)

    def counts(**query):
        keys = ("seen", "fixed", "anomalies", "duplicates")
        groups = served.admin.get("statistics", step_hours=24, **query)["groups"]
        assert all(sum(step["seen"] for step in group["series"]) == group["seen"] for group in groups)
        return [(group["name"], *(group[key] for key in keys)) for group in groups]

    assert counts(by="collector") == [("spider-2", 1, 0, 1, 0), ("spider-1", 3, 1, 0, 1)]
    assert counts(by="site", person="lin") == [("news.example.com", 3, 1, 0, 1)]
    assert counts(by="rule", person="wu") == [("required", 1, 0, 1, 0)]


def test_retention_spares_what_nobody_has_dealt_with(winnow, database):
    served = Served(winnow, database, retention={"records": "1s", "closed_anomalies": "1s"})
    interface = {"name": "out", "topic": "clean"}  # No broker is set, so its pushes wait.
    winnow.import_rules(push_interfaces=[interface], types=[{"name": "forum", "push_interface": "out"}])
    served.daemon.wait_for_log("the rules have changed")
    staying = [
        article(1, data_type="news"),
        article(2, data_type="forum"),
        article(3, data_type="news", title=""),
    ]
    going = [
        article(1, data_type="news"),
        article(4, data_type="blog"),
        article(5, data_type="blog", title=""),
    ]
    for records in (staying, going):
        served.admin.post("records", json_lines(records))
    served.seen(6)
    winnow.run("export", "records", "--type", "blog")
    served.admin.post("anomalies/bulk", {"step": "dismiss", "filter": {"type": "blog"}})
    served.daemon.wait_for(lambda: database.value("SELECT COUNT(*) FROM winnow_origin") == 1)
    assert database.query("SELECT place FROM winnow_record ORDER BY id") == [(1,), (2,), (3,)]
    assert database.value("SELECT COUNT(*) FROM winnow_anomaly_rule") == 1
    assert served.admin.get("statistics", by="type")["total"]["seen"] == 6
