"""A crawler that empties its table, and gives the old ids to other postings."""

import random
from collections import Counter

import pytest

from harness import postings

SHORT = {"description": "详情面议"}


def start(winnow, database):
    winnow.set_up(database, tasks={"backoff": "5ms"})


def crawl(winnow, database, rows, ids=None):
    database.execute("DELETE FROM app_job_data")
    numbered = zip(ids or range(1, len(rows) + 1), rows, strict=True)
    postings.insert(database, [row | {"id": number} for number, row in numbered])
    winnow.run("run", "--until-idle")


def jobs(database):
    return database.query("SELECT id, source_id, description FROM bg_job ORDER BY id")


@pytest.mark.parametrize("url", [{}, {"detail_url": None}, {"detail_url": "https://jobs.example.com/list"}])
def test_other_postings_under_old_ids_get_jobs_of_their_own(winnow, database, url):
    start(winnow, database)
    chance = random.Random(3)
    for first in (0, 100, 200):
        before = jobs(database)
        ids = sorted(chance.sample(range(1, 31), 20))
        crawl(winnow, database, [row | url for row in postings.made_up(20, first)], ids)
        after = jobs(database)
        assert [(job, text) for job, _, text in after[:-20]] == [(job, text) for job, _, text in before]
        newest = {source: text for _, source, text in after[-20:]}
        assert all(f"第{first + place}号" in newest[source] for place, source in enumerate(ids))
        assert postings.faults(database) == {}
    assert [job["salary_min"] for job in winnow.json_lines("export", "jobs")] == [15000] * 60


def test_a_former_rows_anomaly_and_edits_stay_its_own(winnow, database):
    start(winnow, database)
    crawl(winnow, database, [row | SHORT for row in postings.made_up(2)])
    database.execute(
        """UPDATE winnow_anomaly SET edits = '{"job_title": "改过的标题"}' WHERE subject_id = 1"""
    )
    # The crawler has mended the second.
    crawl(winnow, database, postings.made_up(1, 7) + postings.made_up(1, 1))
    assert database.query("SELECT DISTINCT title FROM bg_job") == [("Java开发工程师",)]
    states = database.query("SELECT subject_id, state FROM winnow_anomaly ORDER BY subject_id")
    assert states == [(-1, "open"), (2, "resolved")]


def test_an_edited_row_that_is_set_waiting_updates_its_job(winnow, database):
    start(winnow, database)
    crawl(winnow, database, postings.made_up(2))
    before = jobs(database)
    database.execute("UPDATE app_job_data SET salary = '40K' WHERE id = 1")
    database.execute("UPDATE app_job_data SET clean_status = 0")
    winnow.run("run", "--until-idle")
    assert jobs(database) == before
    assert database.query("SELECT salary FROM bg_job ORDER BY source_id") == [("40K",), ("15-25K",)]


def test_another_programs_job_is_left_alone_and_the_row_parked(winnow, database):
    start(winnow, database)
    database.execute(
        "INSERT INTO bg_job (id, title, category_id, source_id, source_url)"
        " VALUES (1, '会计', 9999, 1, 'https://old.example.com/1')"
    )
    crawl(winnow, database, postings.made_up(1))
    assert postings.statuses(database) == {4: 1}
    assert "is of a different posting" in winnow.run("explain", 1).stdout
    assert jobs(database) == [(1, 1, None)]


@pytest.mark.parametrize("database", ["mysql"], indirect=True)
def test_an_unsigned_source_id_becomes_null(winnow, database):
    start(winnow, database)
    database.execute("ALTER TABLE bg_job MODIFY source_id BIGINT UNSIGNED")
    for first in (0, 100):
        crawl(winnow, database, postings.made_up(2, first))
    assert Counter(source for _, source, _ in jobs(database)) == {None: 2, 1: 1, 2: 1}


def test_estimate_prices_other_postings_under_old_ids(winnow, database):
    start(winnow, database)
    crawl(winnow, database, postings.made_up(3))
    database.execute("DELETE FROM app_job_data")
    rows = postings.made_up(1) + postings.made_up(2, 100)
    postings.insert(database, [row | {"id": number} for number, row in enumerate(rows, 1)])
    assert winnow.report("estimate")["postings"]["questions"] == 2
