"""Postings and companies, as the console handles them."""

from served import Served

DESCRIPTION = "岗位职责：负责订单系统的设计与开发。任职要求：三年以上Java开发经验，熟悉MySQL和Redis。"


def posting(number, **fields):
    return {
        "job_title": f"Java开发工程师{number}",
        "salary": "10-20K",
        "location": "杭州",
        "company": "青禾科技有限公司",
        "description": DESCRIPTION,
        "detail_url": f"https://jobs.example.com/{number}",
        **fields,
    }


def settle(served):
    def is_idle():
        postings = served.admin.get("totals")["postings"]
        return postings["waiting"] + postings["in_progress"] == 0

    served.daemon.wait_for(is_idle)


def clean(served, postings):
    """Gives all rows, oldest first."""
    served.admin.post("records/job", postings)
    settle(served)
    return served.admin.items("postings", limit=2)[::-1]


def test_postings_are_searched_retried_and_reprocessed(winnow, database):
    served = Served(winnow, database)
    admin = served.admin
    rows = clean(
        served, [posting(1), posting(2, job_title="100%_远程"), posting(3, description="短"), posting(4)]
    )
    assert [row["state"] for row in rows] == ["written", "written", "discarded", "written"]

    def found(**query):
        return [int(row["detail_url"][-1]) for row in admin.items("postings", limit=1, **query)]

    assert found(q="jAVA开发") == [4, 3, 1]
    assert found(q="%_") == found(q="com/2") == [2]
    assert found(state="written") == found(company_id=rows[0]["job"]["company_id"]) == [4, 2, 1]
    assert found(state="discarded", q="java") == [3]
    assert found(state="parked") == found(q="'; --") == []
    assert admin.get(f"postings/{rows[0]['id']}")["job"] == rows[0]["job"]

    discarded = admin.get(f"postings/{rows[2]['id']}")
    assert admin.get(f"anomalies/{discarded['anomaly_id']}")["findings"] == discarded["findings"] != []
    assert discarded["calls"] == admin.get("totals")["spending"] == []

    admin.post("postings/reprocess", {}, expect=400)
    admin.post("postings/reprocess", {"ids": [], "engines": ["builtin"]}, expect=400)
    assert admin.post("postings/reprocess", {"engines": ["builtin"], "dry_run": True})["changed"] == 3
    assert admin.post("postings/reprocess", {"source": "nowhere"})["changed"] == 0

    database.execute("UPDATE app_job_data SET clean_status = 4 WHERE id = %s", int(rows[2]["id"]))
    park = "INSERT INTO winnow_task (kind, subject_id, waits_on) VALUES ('posting', %s, 'retry')"
    database.execute(park, int(rows[2]["id"]))
    assert found(state="parked") == [3]
    admin.post("postings/retry", {"ids": []}, expect=400)
    assert admin.post("postings/retry", {"ids": [rows[2]["id"]]}) == {"changed": 1}
    settle(served)
    assert found(state="discarded") == [3]


def test_a_search_reads_past_its_first_window(winnow, sqlite_database):
    served = Served(winnow)
    titles = [("针" if number % 3000 == 0 else "草",) for number in range(12_001)]
    sqlite_database.execute_many("INSERT INTO app_job_data (job_title, is_valid) VALUES (%s, 0)", titles)
    assert [int(row["id"]) for row in served.admin.items("postings", q="针")] == [12001, 9001, 6001, 3001, 1]


def test_a_corrected_job_survives_reprocessing(winnow, database):
    served = Served(winnow, database)
    admin = served.admin
    [row] = clean(served, [posting(1)])
    path = f"postings/{row['id']}/job"
    other = next(
        entry
        for entry in admin.items("dictionaries/categories")
        if entry["name"] == "其他" and entry["level"] == 3
    )
    change = {
        "title": "后端工程师",
        "salary": "30-40K",
        "regions": ["110000"],
        "category_id": other["id"],
        "status": 1,
    }
    job = admin.call("PATCH", path, {**change, "expected": {"title": row["job"]["title"]}})
    assert job == {**job, **change, "salary_min": 30000, "cities": ["北京市"], "skill_tag_ids": []}
    assert row["job"]["skill_tag_ids"]
    admin.call("PATCH", path, {"title": "晚了", "expected": {"title": row["job"]["title"]}}, expect=409)
    for wrong in [
        {"title": " "},
        {"education": 5},
        {"regions": ["999999"]},
        {"category_id": 1234567},
        {"tags": ["长" * 31]},
    ]:
        assert (
            next(iter(wrong))
            in admin.call("PATCH", path, {"bonus": "不该留下", **wrong}, expect=400)["error"]
        )
    assert admin.post("postings/reprocess", {"ids": [row["id"]]})["postings"] == [row["id"]]
    settle(served)
    again = admin.get(f"postings/{row['id']}")["job"]
    assert again == {**again, **change, "id": job["id"], "bonus": job["bonus"], "salary_min": 30000}
    [entry] = admin.items("audit", kind="job")
    assert (entry["before"]["salary"], entry["after"]["salary"]) == ("10-20K", "30-40K")


def test_companies_are_corrected_disabled_and_merged(winnow, database):
    served = Served(winnow, database)
    admin = served.admin
    database.execute(
        "INSERT INTO bg_company (id, short_name, status) VALUES (%s, %s, 1)", 2**60 + 1, "老字号"
    )
    rows = clean(served, [posting(1), posting(2, company="远山网络有限公司")])
    kept, merged = (row["job"]["company_id"] for row in rows)
    path = f"companies/{kept}"
    company = admin.call("PATCH", path, {"name": "青禾科技股份有限公司", "tags": ["物流"], "disabled": True})
    assert (company["state"], company["tags"], company["jobs"]) == ("disabled", ["物流"], 1)
    assert admin.items("companies", q="股份") == admin.items("companies", state="disabled") == [company]
    admin.post(f"companies/{merged}/merge", {"into": kept}, expect=409)
    assert admin.call("PATCH", path, {"disabled": False})["state"] == "complete"
    assert "merge" in admin.call("PATCH", path, {"short_name": "老字号"}, expect=409)["error"]
    admin.post(f"{path}/merge", {"into": kept}, expect=400)

    assert admin.post(f"companies/{merged}/merge", {"into": kept})["jobs"] == 2
    admin.post(f"companies/{2**60 + 1}/merge", {"into": kept})
    assert admin.get(f"companies/{merged}")["state"] == "disabled"
    admin.post("postings/reprocess", {"ids": [rows[1]["id"]]})
    rows = clean(served, [posting(3, company="远山网络有限公司"), posting(4, company="老字号")])
    assert [row["job"]["company_id"] for row in rows] == [kept] * 4
    assert len(admin.items("companies", limit=1)) == 3
