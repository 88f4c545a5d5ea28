"""Postings that are crawled again, change, or turn invalid."""

import pytest

from harness import postings

TOUCH = "updated_at = '2037-01-01 00:00:00'"


def start(winnow, database, **settings):
    winnow.set_up(database, postings=settings)
    postings.insert(database, postings.made_up(2))
    winnow.run("run", "--until-idle")


def crawl_again(database, *salaries):
    postings.insert(database, [postings.made_up(1)[0] | {"salary": salary} for salary in salaries])


def jobs(database):
    return database.query("SELECT source_id, salary, status FROM bg_job ORDER BY source_url, source_id")


def test_keep_gives_each_row_one_job_and_status_counts_the_rest(winnow, database):
    start(winnow, database, duplicates="keep")
    crawl_again(database, "30K")
    database.execute(f"UPDATE app_job_data SET salary = '40K', {TOUCH} WHERE id = 1")
    database.execute("UPDATE app_job_data SET is_valid = 0 WHERE id = 2")
    winnow.run("run", "--until-idle")
    database.execute(f"UPDATE app_job_data SET {TOUCH} WHERE id = 3")
    assert jobs(database) == [(1, "15-25K", 0), (3, "30K", 0), (2, "15-25K", 0)]
    status = winnow.report("status")
    assert status["since_cleaning"] == {"recrawled": 1, "changed": 1, "turned_invalid": 1}


def test_a_later_crawl_updates_the_job_in_place(winnow, database):
    start(winnow, database)
    job = database.value("SELECT id FROM bg_job WHERE source_id = 1")
    database.execute("UPDATE bg_job SET title = '改过的标题'")
    crawl_again(database, "30K", "35K")
    winnow.run("run", "--until-idle")
    assert jobs(database) == [(1, "35K", 0), (2, "15-25K", 0)]
    assert database.query("SELECT id, title FROM bg_job WHERE source_id = 1") == [(job, "改过的标题")]

    database.execute("UPDATE app_job_data SET clean_status = 0 WHERE id IN (1, 3)")
    winnow.run("run", "--until-idle")
    winnow.run("reprocess", 1)
    winnow.run("run", "--until-idle")
    assert jobs(database) == [(1, "35K", 0), (2, "15-25K", 0)]
    assert postings.statuses(database) == {2: 4}
    assert f"bg_job {job}" in winnow.run("explain", 4).stdout
    assert winnow.report("status")["jobs"]["repeats"] == 2


def test_the_setting_that_merge_replaces_is_named(winnow):
    winnow.configure({"postings": {"update_recrawled": True}})
    assert "duplicates: merge" in winnow.run("migrate", expect=2).stderr


@pytest.mark.parametrize("duplicates", ["merge", "keep"])
def test_a_job_follows_its_row(winnow, database, duplicates):
    start(
        winnow,
        database,
        duplicates=duplicates,
        update_changed=True,
        unlist_invalid=True,
        follow_period="100ms",
    )
    daemon = winnow.start("run")
    database.execute(f"UPDATE app_job_data SET salary = '40K', {TOUCH} WHERE id = 1")
    database.execute("UPDATE app_job_data SET is_valid = 0 WHERE id = 2")
    daemon.wait_for(lambda: jobs(database) == [(1, "40K", 0), (2, "15-25K", 1)])
    database.execute("UPDATE app_job_data SET is_valid = 1 WHERE id = 2")
    daemon.wait_for(lambda: jobs(database) == [(1, "40K", 0), (2, "15-25K", 0)])
    daemon.stop()

    # A job that a person took down stays down.
    database.execute("UPDATE bg_job SET status = 1 WHERE source_id = 2")
    for valid in (0, 1):
        database.execute("UPDATE app_job_data SET is_valid = %s WHERE id = 2", valid)
        winnow.run("run", "--until-idle")
    assert jobs(database)[1] == (2, "15-25K", 1)
