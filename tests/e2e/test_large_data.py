"""Large tables, and large rows."""

from harness import postings
from harness.api import json_lines, url_of
from harness.process import peak_mb
from harness.records import is_idle, verdicts
from served import article


def test_stored_counts_follow_winnows_work_and_a_recount_follows_others(winnow, database):
    def status(*options):
        totals = winnow.report("status", *options)
        groups = (totals[group] for group in ("postings", "jobs", "since_cleaning"))
        return {key: count for group in groups for key, count in group.items() if count}

    winnow.set_up(database)
    postings.insert(database, postings.made_up(3))
    database.execute_many("INSERT INTO app_job_data (clean_status) VALUES (%s)", [(3,)] * 100)
    database.execute(
        "INSERT INTO app_job_data (clean_status) SELECT 3 FROM app_job_data a, app_job_data b,"
        " (SELECT 1 AS n UNION SELECT 2) twice WHERE a.id > 3 AND b.id > 3"
    )
    postings.insert(database, postings.made_up(1))
    assert status() == {"waiting": 4, "discarded": 20_100}
    assert database.value("SELECT COUNT(counts) FROM winnow_stretch") == 2

    winnow.run("run", "--until-idle")
    done = status()
    assert {"written": 4, "discarded": 20_100, "builtin": 3, "repeats": 1}.items() <= done.items()
    winnow.run("reprocess", 2)
    assert status() == done | {"written": 3, "waiting": 1}
    winnow.run("run", "--until-idle")
    assert status() == done

    database.execute("DELETE FROM app_job_data WHERE id BETWEEN 10 AND 19")
    database.execute("UPDATE app_job_data SET is_valid = 0 WHERE id = 2")
    assert "--recount" in winnow.run("status").stdout
    assert status("--recount") == done | {"discarded": 20_090, "turned_invalid": 1}

    database.execute("DELETE FROM app_job_data WHERE id BETWEEN 20 AND 29")
    database.execute("UPDATE winnow_stretch SET counted_ms = 0 WHERE after_id < 0")
    daemon = winnow.start("run", "--listen", "off")
    daemon.wait_for(lambda: database.value("SELECT MIN(counted_ms) FROM winnow_stretch"))
    assert status()["discarded"] == 20_080


def test_rows_too_heavy_for_one_claim_all_arrive_in_order(winnow, database):
    winnow.set_up(database)
    padding = "x" * 3_000_000
    records = [article(number // 2, padding=padding * (number % 2 == 0)) for number in range(16)]
    winnow.run("import", winnow.write("in.jsonl", json_lines(records)), "--type", "news")
    postings.insert(
        database, [row | {"description": row["description"] + " " * 3_000_000} for row in postings.made_up(7)]
    )
    winnow.run("run", "--until-idle")
    assert verdicts(database) == {"pass": 8, "duplicate": 8}
    assert [len(record["padding"]) for record in winnow.json_lines("export", "records")] == [len(padding)] * 8
    assert (postings.statuses(database), postings.faults(database)) == ({2: 7}, {})


def test_memory_does_not_grow_with_a_backlog_of_large_records(winnow, sqlite_database):
    winnow.set_up(sqlite_database)
    records = [article(number, padding="x" * 1_000_000) for number in range(200)]
    winnow.run("import", winnow.write("in.jsonl", json_lines(records)), "--type", "news")
    daemon = winnow.start("run", "--listen", "127.0.0.1:0")
    url_of(daemon)
    daemon.wait_for(lambda: is_idle(sqlite_database), timeout=120)
    assert verdicts(sqlite_database) == {"pass": 200}
    assert peak_mb(daemon.pid) < 150
