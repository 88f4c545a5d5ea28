"""Which crawled names are one company, and what a person may say about that."""

from harness import postings
from harness.provider import endpoint
from served import Served

NORTH, SOUTH = "北京华信科技有限公司", "深圳华信科技有限公司"


def add(served, database, *companies):
    """One at a time. Gives the company of each new job."""
    found = []
    for company in companies:
        row = postings.written(database) + 1
        served.admin.post("records/job", [postings.made_up(1, row)[0] | {"company": company}])
        served.daemon.wait_for(lambda row=row: postings.written(database) == row)
        found.append(served.admin.get(f"postings/{row}")["job"]["company"])
    return found


def companies(database):
    return {name: str(id_) for id_, name in database.query("SELECT id, short_name FROM bg_company")}


def test_namesakes_stay_two_until_a_person_merges_them_and_that_can_be_undone(winnow, database):
    served = Served(winnow, database)
    admin = served.admin
    assert add(served, database, NORTH, SOUTH, f"{SOUTH}北京分公司") == ["华信科技", *["深圳华信科技"] * 2]
    north, south = (companies(database)[name] for name in ("华信科技", "深圳华信科技"))
    [pair] = admin.items("likely-duplicates/companies")
    assert (pair["older"]["id"], pair["newer"]["id"]) == (north, south)

    admin.post(f"likely-duplicates/{pair['id']}/merge")
    assert add(served, database, SOUTH, "深圳市华信科技股份有限公司") == ["华信科技"] * 2
    company = admin.get(f"companies/{north}")
    assert company["merged"] == [{"id": south, "short_name": "深圳华信科技"}]
    assert {NORTH, SOUTH} < set(company["crawled_names"])

    restored = admin.post(f"companies/{south}/unmerge")
    assert (restored["jobs"], restored["state"]) == (3, "incomplete")
    assert add(served, database, SOUTH) == ["深圳华信科技"]
    admin.call("POST", f"companies/{south}/unmerge", expect=409)


def test_a_company_is_split_by_its_crawled_names(winnow, database):
    served = Served(winnow, database)
    assert add(served, database, "华信科技", SOUTH) == ["华信科技"] * 2
    path = f"companies/{companies(database)['华信科技']}/split"
    for refused in ([], ["华信科技", SOUTH], ["别家"]):
        served.admin.call("POST", path, {"names": refused}, expect=409)
    parted = served.admin.post(path, {"names": [SOUTH]})
    assert (parted["short_name"], parted["jobs"], parted["crawled_names"]) == ("深圳华信科技", 1, [SOUTH])
    assert add(served, database, SOUTH, "华信科技") == ["深圳华信科技", "华信科技"]


def test_a_correction_holds_against_a_models_shorter_name(winnow, sqlite_database, fake_provider):
    served = Served(winnow)
    add(served, sqlite_database, NORTH)
    path = f"companies/{companies(sqlite_database)['华信科技']}"
    served.admin.call("PATCH", path, {"short_name": "华信北京", "disabled": True})
    served.daemon.stop()
    winnow.set_up(sqlite_database, ai={"endpoints": [endpoint(fake_provider())]})
    served.start_again()
    assert add(served, sqlite_database, NORTH) == ["华信北京"]
    assert served.admin.get(path)["state"] == "disabled"
