"""Rows that show one vacancy give one job."""

import io
import json
import random
import subprocess

import openpyxl
import pytest

from harness import BIN, postings
from harness.cluster import Cluster
from harness.database import temporary_database
from harness.provider import endpoint
from served import Served
from vacancies import LINK, crawl, exported, seen

ELSEWHERE = {"company": "澄江网络", "location": "杭州", "detail_url": "https://other.example.org/77"}
EDIT = ("持续改进", "不断提升")


def rows_asked(database):
    return database.count("(SELECT DISTINCT subject_id FROM winnow_call_row WHERE kind = 'posting') asked")


def test_repeats_give_one_job_and_only_the_first_is_paid_for(winnow, database, fake_provider):
    winnow.set_up(database, ai={"endpoints": [endpoint(fake_provider("--latency-ms", 300))]})
    crawl(
        winnow,
        seen(1, posted_at="2024年2月27日"),
        seen(2, detail_url=f"{LINK}&utm_source=mail"),
        seen(4, ("1、", "● "), ("2、", "● "), EDIT, salary="2万-3万·14薪", **ELSEWHERE),
        seen(3, EDIT),
        seen(1, ("代码评审", "方案评审"), location="宁波", detail_url=f"{LINK}1"),
        seen(1, job_title="高级Java开发工程师", detail_url=f"{LINK}2"),
        seen(1, ("支付团队", "风控团队"), detail_url=f"{LINK}3"),
    )
    job, *others = sorted(winnow.json_lines("export", "jobs"), key=lambda job: -job["sightings"])
    assert len(others) == 3 and rows_asked(database) == 4
    assert (job["first_seen"], job["last_seen"]) == ("2024-03-01 00:00:00", "2024-03-04 00:00:00")
    assert (job["posted_at"], job["salary"], job["monthly_min"]) == ("2024-02-27 00:00:00", "20-30K", 23333)
    assert job["links"] == [LINK, ELSEWHERE["detail_url"]] and len(job["sites"]) == 2
    assert "不断提升" in job["description"] + job["requirement"]

    database.execute("UPDATE bg_job SET salary = '面议'")
    crawl(winnow, seen(9, salary="40K", education="硕士"))
    assert (job["id"], "面议", "硕士") in exported(winnow, "id", "salary", "education_name")
    assert rows_asked(database) == 4 and not postings.faults(database)


def test_a_job_is_unlisted_when_it_closes_and_listed_when_it_returns(winnow, database):
    winnow.set_up(database)

    def state():
        return exported(winnow, "status", "unlisted_because")

    # The notice comes first, as it may among nodes.
    crawl(winnow, seen(2, job_title="", description="该职位已下线"))
    crawl(winnow, seen(1))
    assert state() == [(1, "closed")]
    crawl(winnow, seen(3))
    assert state() == [(0, None)]
    crawl(winnow, seen(4, ("岗位职责", "该职位已关闭\n岗位职责")))
    assert state() == [(1, "closed")]
    crawl(winnow, seen(5))

    for invalid, expected in [("id < 5", (0, None)), ("id = 5", (1, "invalid"))]:
        database.execute(f"UPDATE app_job_data SET is_valid = 0 WHERE {invalid}")
        winnow.run("run", "--until-idle")
        assert state() == [expected]
    crawl(winnow, seen(6))
    assert state() == [(0, None)]

    winnow.set_up(database, postings={"unlist_after_days": 30})
    winnow.run("run", "--until-idle")
    assert state() == [(1, "unseen")]
    postings.insert(database, [{key: value for key, value in seen(1).items() if key != "crawled_at"}])
    winnow.run("run", "--until-idle")
    assert state() == [(0, None)]

    database.execute("UPDATE bg_job SET status = 1")
    crawl(winnow, seen(7, crawled_at="", description="该职位已下线"), seen(7, crawled_at=""))
    assert state() == [(1, None)]


def test_stored_jobs_are_merged_by_a_command_and_each_merge_can_be_undone(winnow, database):
    winnow.set_up(database, postings={"duplicates": "keep"})
    crawl(winnow, seen(1))  # Alone, so that its job is the oldest, which stays.
    crawl(winnow, seen(2), seen(3, EDIT, salary="30K"), seen(1, location="宁波"))
    crawl(winnow, seen(2, salary="9K"))
    database.execute("UPDATE bg_job SET title = '改过的标题' WHERE source_id = 5")
    database.execute("DELETE FROM app_job_data WHERE id = 2")
    winnow.set_up(database)
    before = exported(winnow, "id", "salary", "status")

    planned = winnow.run("jobs", "merge", "--dry-run").stdout
    assert "2 would be merged. 1 pair(s)" in planned and exported(winnow, "id", "salary", "status") == before
    assert winnow.run("jobs", "merge").stdout.splitlines()[:2] == planned.splitlines()[:2]
    crawl(winnow, seen(4, location="宁波", salary="50K"))
    assert exported(winnow, "source_id", "salary") == [("1", "30K"), ("4", "50K"), ("5", "9K")]
    assert database.count("bg_job WHERE status = 0") == 3

    winnow.run("jobs", "split", 2, 3)
    winnow.run("run", "--until-idle")
    assert exported(winnow, "id", "salary", "status")[:3] == before[:3]
    assert "made from row 1" in winnow.run("jobs", "split", 1, expect=None).stderr


def test_a_new_crawl_finds_jobs_that_were_stored_before_rows_were_compared(winnow, database):
    winnow.set_up(database, postings={"duplicates": "keep"})
    crawl(winnow, seen(1))
    crawl(winnow, seen(2))
    winnow.set_up(database)
    crawl(winnow, seen(3, EDIT, salary="30K"))
    assert exported(winnow, "source_id", "salary", "status") == [("1", "30K", 0), ("2", "15-25K", 0)]
    assert "1 were merged" in winnow.run("jobs", "merge").stdout
    assert exported(winnow, "source_id", "sightings") == [("1", 3)]


def test_an_old_copy_that_was_taken_down_does_not_hide_its_vacancy(winnow, database):
    winnow.set_up(database, postings={"duplicates": "keep"})
    crawl(winnow, seen(1))
    crawl(winnow, seen(2))
    database.execute("UPDATE bg_job SET status = 1 WHERE source_id = 1")
    winnow.set_up(database)
    crawl(winnow, seen(3, salary="4-6万"))
    winnow.run("jobs", "merge")
    assert exported(winnow, "source_id", "status", "sightings") == [("2", 0, 3)]
    assert database.query("SELECT subject_id, action FROM winnow_anomaly") == [(3, "flag")]


def test_a_file_that_is_read_again_with_another_map_corrects_its_jobs(winnow):
    row = {key.replace("salary", "bucks"): value for key, value in seen(1).items()}
    file = winnow.write("a.jsonl", json.dumps(row))
    winnow.run("clean", file)
    assert exported(winnow, "salary") == [(None,)]
    for _ in range(2):
        winnow.run("clean", file, "--map", "salary=bucks")
        assert exported(winnow, "salary", "sightings") == [("15-25K", 2)]


def test_a_split_holds_for_later_crawls(winnow, database):
    winnow.set_up(database)
    crawl(winnow, seen(1))
    crawl(winnow, seen(2, EDIT, salary="30K"), seen(3, detail_url=f"{LINK}9"))
    winnow.run("jobs", "split", 2, 3)
    winnow.run("run", "--until-idle")
    crawl(winnow, seen(4), seen(5, EDIT, salary="31K"), seen(6, detail_url=f"{LINK}9"))
    assert [(last[8:10], count) for last, count in exported(winnow, "last_seen", "sightings")] == [
        ("04", 2),
        ("05", 2),
        ("06", 2),
    ]


def test_likely_duplicates_wait_for_a_person(winnow, database):
    served = Served(winnow, database)
    admin = served.admin
    rows = [
        seen(1, detail_url=""),
        seen(2, ("3年", "5年"), detail_url=""),
        seen(3, ("3年", "8年"), detail_url=""),
    ]
    for count, row in enumerate(rows, 1):
        admin.post("records/job", [row])
        served.daemon.wait_for(lambda count=count: postings.written(database) == count)
    last, first = admin.items("likely-duplicates/jobs", limit=1)
    assert (first["older"]["source_id"], first["newer"]["source_id"]) == ("1", "2")
    admin.post(f"likely-duplicates/{last['id']}/keep-apart")
    admin.post(f"likely-duplicates/{first['id']}/merge")
    assert admin.items("likely-duplicates/jobs") == []
    served.daemon.wait_for(lambda: exported(winnow, "min_experience") == [(5,), (8,)])
    assert [row["id"] for row in admin.get("postings/2")["sightings"]] == ["2", "1"]
    assert admin.call("PATCH", "postings/2/job", {"title": "后端"})["source_id"] == "1"
    assert admin.post("postings/2/split") == {"rows": 1}
    served.daemon.wait_for(lambda: exported(winnow, "min_experience") == [(3,), (5,), (8,)])
    assert admin.post("postings/3/merge", {"with": "2"}) == {"job_id": first["newer"]["id"]}


@pytest.mark.parametrize("kind", ["mysql", "postgresql"])
def test_three_nodes_end_with_one_job_each_through_kills(winnow, server_url, fake_provider, kind):
    provider = fake_provider("--latency-ms", 50)
    with temporary_database(server_url(kind)) as database:
        cluster = Cluster(winnow, database, {"ai": {"endpoints": [endpoint(provider)]}})
        nodes = {name: cluster.node(name) for name in "abc"}
        chance = random.Random(1)
        for number, name in enumerate("abc"):
            rows = [
                posting | {"description": posting["description"] + tail}
                for posting in postings.made_up(200, 200 * number)
                for tail in ("", "", " ", "。", "", " ")
            ]
            chance.shuffle(rows)
            postings.insert(database, rows)
            nodes[name].wait_for(
                lambda number=number: postings.written(database) > 1200 * number, timeout=120
            )
            nodes[name].kill()
            nodes[name] = cluster.node(name)
        nodes["c"].wait_for(lambda: not postings.faults(database), timeout=120)
        assert database.query("SELECT COUNT(*), COUNT(DISTINCT source_url) FROM bg_job") == [(600, 600)]
        assert (
            database.count("(SELECT 1 FROM winnow_posting GROUP BY job_id HAVING COUNT(*) = 6) whole") == 600
        )


def test_the_export_takes_filters_and_writes_a_workbook(winnow, database):
    winnow.set_up(database)
    crawl(
        winnow,
        seen(1, salary="24-36万/年", source="甲网"),
        seen(5, job_title="=会计实习生", location="成都", salary="200元/天", detail_url=""),
    )
    keys = ("provinces", "is_internship", "monthly_min", "education_name")
    assert exported(winnow, *keys) == [(["浙江省"], False, 20000, "本科"), (["四川省"], True, 4350, "本科")]
    [(parents,), _] = exported(winnow, "parent_categories")
    database.execute("UPDATE bg_job SET update_time = '2024-03-01 12:00:00', status = 1 WHERE source_id = 1")
    for options, row in [
        (["--city", "浙江"], "1"),
        (["--site", "甲网"], "1"),
        (["--category", parents[0], "--status", "unlisted"], "1"),
        (["--status", "listed"], "2"),
        (["--seen-since", "2024-03-05"], "2"),
        (["--since", "2024-03-03"], "2"),
    ]:
        assert exported(winnow, "source_id", options=options) == [(row,)]
    assert "give a day" in winnow.run("export", "jobs", "--since", "soon", expect=2).stderr

    command = [BIN / "winnow", "export", "jobs", "--format", "xlsx"]
    book = subprocess.run(command, cwd=winnow.folder, capture_output=True, check=True).stdout
    header, *rows = openpyxl.load_workbook(io.BytesIO(book)).active.iter_rows()
    jobs = [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]
    [cells] = [job for job in jobs if job["source_id"].value == "2"]
    assert (cells["title"].value, cells["title"].data_type) == ("=会计实习生", "s")
    assert (cells["monthly_min"].value, cells["cities"].value) == (4350, "成都市")


def test_repeats_are_found_in_a_file_with_no_database(winnow):
    rows = [seen(1), seen(1, location="宁波"), seen(2, EDIT, **ELSEWHERE)]
    winnow.write("a.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    lines = winnow.json_lines("jobs", "repeats", "a.jsonl")
    assert [line.get("repeats") for line in lines] == [None, None, "a.jsonl:1"]
