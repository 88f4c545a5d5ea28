"""Crashes, outages and bad rows."""

import random
import signal

import pytest

from harness import postings
from harness.database import create_database
from harness.postings import written
from harness.provider import control, endpoint

QUICK = {"ai": {"engine": "builtin"}, "tasks": {"backoff": "20ms", "max_attempts": 2}}


def load(winnow, database, rows, settings=QUICK):
    winnow.configure({"database": database.url, **settings})
    winnow.run("import", "-", stdin=postings.as_lines(postings.made_up(rows)))


def refuse_jobs(database, condition):
    if database.kind == "sqlite":
        database.execute(
            "CREATE TRIGGER picky BEFORE INSERT ON bg_job"
            f" WHEN {condition.replace('source_id', 'NEW.source_id')}"
            " BEGIN SELECT RAISE(ABORT, 'picky'); END"
        )
    else:
        database.execute(f"ALTER TABLE bg_job ADD CONSTRAINT picky CHECK (NOT ({condition}))")


def accept_jobs(database):
    database.execute(
        "DROP TRIGGER picky" if database.kind == "sqlite" else "ALTER TABLE bg_job DROP CONSTRAINT picky"
    )


def test_kills_leave_each_posting_exactly_once(winnow, database):
    load(winnow, database, 5000, QUICK | {"tasks": {"lease": "5m"}})
    moments = random.Random(5)
    for _ in range(4):
        goal = min(written(database) + moments.randrange(1, 700), 5000)
        daemon = winnow.start("run")
        daemon.wait_for(lambda goal=goal: written(database) >= goal)
        daemon.kill()
    # With so long a lease, only seeing the death can free the rows.
    winnow.run("run", "--until-idle")
    assert postings.faults(database) == {}
    assert database.value("SELECT COUNT(*) FROM bg_job") == 5000


def test_sigterm_drains_and_leaves_nothing_in_progress(winnow, database):
    load(winnow, database, 6000)
    daemon = winnow.start("run")
    daemon.wait_for(lambda: written(database))
    assert daemon.stop() == 0
    assert set(postings.statuses(database)) <= {0, 2}
    assert database.value("SELECT COUNT(*) FROM winnow_node") == 0


def test_a_daemon_takes_up_new_rows_and_new_dictionaries(winnow, database):
    load(winnow, database, 1)
    daemon = winnow.start("run")
    daemon.wait_for(lambda: written(database) == 1)
    tree = winnow.write("tree.csv", "id,name,parent_id,level\n1,Java,,3\n2,其他,,3\n")
    winnow.run("dict", "import", "categories", tree, "--remap", "*=2")
    daemon.wait_for_log("the dictionaries have changed")
    postings.insert(database, postings.made_up(1, start=1))
    daemon.wait_for(lambda: written(database) == 2)
    assert database.value("SELECT category_id FROM bg_job WHERE source_id = 2") == 1


def test_a_row_that_the_database_refuses_hurts_only_itself(winnow, database):
    load(winnow, database, 50)
    refuse_jobs(database, "source_id = 17")
    winnow.run("run", "--until-idle")
    assert postings.statuses(database) == {2: 49, 4: 1}
    assert "picky" in winnow.run("explain", 17).stdout

    accept_jobs(database)
    winnow.run("retry")
    winnow.run("run", "--until-idle")
    assert postings.faults(database) == {}


def test_a_database_that_refuses_every_row_costs_no_attempts(winnow, database):
    load(winnow, database, 10)
    refuse_jobs(database, "source_id > 0")
    assert "picky" in winnow.run("run", "--until-idle", expect=1).stderr
    assert database.value("SELECT MAX(attempts) FROM winnow_task") == 0

    accept_jobs(database)
    winnow.run("run", "--until-idle")
    assert postings.faults(database) == {}


def test_a_database_restart_pauses_work_and_loses_nothing(winnow, own_server):
    database = create_database(own_server.url)
    load(winnow, database, 5000)
    daemon = winnow.start("run")
    daemon.wait_for(lambda: written(database))
    own_server.stop(crash=True)
    daemon.wait_for_log("paused: database")
    own_server.start()
    daemon.wait_for(lambda: written(database) == 5000, timeout=90)
    assert postings.faults(database) == {}
    assert own_server.password not in daemon.log


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_frozen_process_loses_its_rows_and_cannot_commit_them(winnow, database):
    # A first start that merges would itself wait for the lock below.
    load(winnow, database, 300, QUICK | {"tasks": {"lease": "1s"}, "postings": {"duplicates": "keep"}})
    # The lock holds the first daemon's writer, so that it is frozen with rows in its hands.
    with database.connect() as blocker, blocker.transaction():
        blocker.execute("LOCK TABLE winnow_counter IN EXCLUSIVE MODE")
        frozen = winnow.start("run")
        waiting = (
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        frozen.wait_for(lambda: postings.statuses(database) == {1: 300} and database.query(waiting))
        frozen.signal(signal.SIGSTOP)
        database.execute(f"SELECT pg_terminate_backend(pid) FROM ({waiting}) AS blocked")
    winnow.run("run", "--until-idle")
    jobs = database.query("SELECT id, source_id FROM bg_job ORDER BY id")
    assert len(jobs) == 300
    assert frozen.stop() == 0
    assert database.query("SELECT id, source_id FROM bg_job ORDER BY id") == jobs
    assert postings.faults(database) == {}


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_process_claims_nothing_while_it_has_no_lease(winnow, database):
    load(winnow, database, 1, QUICK | {"tasks": {"lease": "1s"}})
    daemon = winnow.start("run")
    daemon.wait_for(lambda: written(database) == 1)
    database.execute("ALTER TABLE winnow_node ADD CONSTRAINT picky CHECK (heartbeat_ms < 0) NOT VALID")
    silence = "SELECT EXTRACT(EPOCH FROM NOW()) - heartbeat_ms / 1000.0 FROM winnow_node"
    daemon.wait_for(lambda: database.value(silence) > 2)
    postings.insert(database, postings.made_up(1, start=1))
    daemon.wait_for(lambda: database.value(silence) > 3)
    assert written(database) == 1
    database.execute("ALTER TABLE winnow_node DROP CONSTRAINT picky")
    daemon.wait_for(lambda: written(database) == 2)


def test_a_claim_past_its_deadline_is_released_and_its_row_written_once(
    winnow, sqlite_database, fake_provider
):
    provider = fake_provider("--latency-ms", 2500)
    load(winnow, sqlite_database, 3, {"ai": {"endpoints": [endpoint(provider)]}, "tasks": {"deadline": "1s"}})
    daemon = winnow.start("run")
    daemon.wait_for_log("past their deadline")
    control(provider, latency_ms=0)
    daemon.wait_for(lambda: not postings.faults(sqlite_database))
    assert sqlite_database.value("SELECT COUNT(*) FROM bg_job") == 3
