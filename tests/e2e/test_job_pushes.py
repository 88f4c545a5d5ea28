"""Jobs on their way to a search index."""

import threading

import pytest

from harness import postings
from receivers import Receiver, serving
from served import Served
from vacancies import seen


@pytest.fixture
def index():
    with serving(Receiver()) as receiver:
        yield receiver


def test_a_job_is_pushed_with_each_change_and_never_overtaken(winnow, database, index):
    served = Served(winnow, database)

    def crawl(row):
        served.admin.post("records/job", [row])
        served.daemon.wait_for(lambda: postings.statuses(database).keys() <= {2, 3})

    def pushed():
        served.daemon.wait_for(lambda: database.count("winnow_task WHERE kind = 'push'") == 0)
        return [(message["record"]["salary"], message["record"]["status"]) for message in index.accepted]

    crawl(seen(1))
    assert "no push_interface" in winnow.run("jobs", "push", expect=2).stderr
    winnow.import_rules(
        push_interfaces=[{"name": "index", "urls": [index.url]}],
        types=[{"name": "job", "push_interface": "index"}],
    )
    on_its_way, released = threading.Event(), threading.Event()
    index.answer = lambda _: on_its_way.set() or (released.wait(30) and 200)
    winnow.run("jobs", "push")
    assert on_its_way.wait(30)
    crawl(seen(2, salary="30K"))
    released.set()
    assert pushed() == [("15-25K", 0), ("30K", 0)]

    crawl(seen(3, salary="30K"))
    crawl(seen(4, description="该职位已下线"))
    assert pushed()[2:] == [("30K", 1)]
    served.admin.call("PATCH", "postings/1/job", {"status": 0})
    assert pushed()[3:] == [("30K", 0)]
    assert {message["id"] for message in index.accepted} == {str(database.value("SELECT id FROM bg_job"))}
