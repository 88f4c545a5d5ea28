"""Every route of the OpenAPI description, with the daemon's peak memory during each."""

import random
import re
import time
from pathlib import Path
from typing import Any

from bench.paths import seed
from bench.paths.commands import PASSWORD
from bench.paths.growth import DAYS, HOUR_MS, TALLIED
from bench.paths.stopwatch import Reading, Stopwatch
from harness import postings, records
from harness.api import Api
from harness.process import peak_mb, wait_until

METHODS = ("get", "post", "put", "patch", "delete")
ANOMALY_FILTERS: list[dict[str, Any]] = [
    {},
    {"state": "resolved"},
    {"rule": "title-garbled", "state": "open"},
    {"site": "s0.example", "rule": "required", "state": "open"},
    {"collector": "spider-7", "type": "blog"},
    {"person": "person-3", "action": "quarantine"},
    {"action": "park"},
    # Each of these is common, and none has both.
    {"type": "news", "rule": "job-description-short"},
    {"type": "job", "person": "person-3"},
    {"action": "flag", "rule": "required"},
    {"collector": "spider-7", "person": "person-3"},
    {"domain": "s0.example"},
    {"missing": "no field is called this"},
    {"rule": "required", "as": "counted"},
]


class Routes:
    def __init__(self, api: Api, pid: int, stopwatch: Stopwatch) -> None:
        self.api = api
        self.pid = pid
        self.stopwatch = stopwatch
        paths = api.get("openapi.json")["paths"]
        self.known = [f"{how.upper()} {path}" for path in paths for how in METHODS if how in paths[path]]
        self.known.sort(key=lambda route: route.count("{"))
        stopwatch.expect(self.known)

    def time(self, request: str, body: object = None, case: str = "", **query: Any) -> Any:
        """Gives the reply's JSON. Only a GET is repeated."""
        method, path = request.split()
        whole = f"{method} {path if path.startswith('/') else '/api/v1/' + path}"
        route = next(each for each in self.known if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), whole))
        replies = []

        def run() -> Reading:
            Path(f"/proc/{self.pid}/clear_refs").write_text("5")  # The peak starts afresh.
            began = time.perf_counter()
            reply = self.api.send(method, path, body, **query)
            taken = time.perf_counter() - began
            if reply.status >= 300:
                raise RuntimeError(f"{request} answered {reply.status}: {reply.body[:500].decode()}")
            replies.append(reply)
            return Reading(1000 * taken, peak_mb(self.pid), f"{len(reply.body) / 1000:,.0f} KB")

        case = case or " ".join(f"{key}={value}" for key, value in query.items())
        self.stopwatch.time(route, case, run, once=method != "GET")
        return replies[-1].json() if replies[-1].headers.get_content_type() == "application/json" else None


def time_people(routes: Routes, setup_secret: str) -> None:
    """Leaves the admin `bench`."""
    with_token, routes.api = routes.api, Api(routes.api.url)
    login = {"name": "bench", "password": PASSWORD}
    routes.time("GET setup")
    routes.time("POST setup", login | {"secret": setup_secret})
    routes.time("POST session", login)
    routes.time("GET session")
    routes.time("PUT session/password", {"current_password": PASSWORD, "password": PASSWORD})
    routes.time("DELETE session")
    routes.api = with_token
    person = routes.time("POST people", {"name": "visitor", "role": "collector"})
    routes.time("PATCH people/visitor", {"version": person["version"], "role": "operator"})
    for request in ("GET people", "GET people/visitor", "DELETE people/visitor", "GET tokens"):
        routes.time(request)
    routes.time(f"DELETE tokens/{routes.time('POST tokens', {'role': 'crawler'})['id']}")
    routes.time("GET audit")
    routes.time("GET audit", name="nothing")


def time_inspector(routes: Routes) -> None:
    for path in (
        "/healthz",
        "/readyz",
        "/metrics",
        "openapi.json",
        "actors",
        "actors/writer/tap",
        "alerts",
        "pauses",
    ):
        routes.time(f"GET {path}")
    for path in ("stages/validator/pause", "stages/validator/resume", "actors/refresher/restart"):
        routes.time(f"POST {path}")


def time_rule_base(routes: Routes) -> None:
    rule = seed.rule(10**4 + 2, random.Random(2))
    routes.time("PUT rule-base", routes.time("GET rule-base"))
    routes.time("GET rule-base/history", kind="rule")
    routes.time("GET time-zone")
    routes.time("GET checks")
    routes.time("GET rule-tree")
    routes.time("GET rules", type="news", field="title")
    for type_name in ("news", "job"):
        routes.time("POST trials", {"type": type_name, "rule": rule, "count": 2_000}, f"2,000 of {type_name}")
    routes.time("POST trials", {"type": "news", "rule": rule, "field": "title", "text": "地铁"}, "a text")
    routes.time("GET types/news/suggestions")
    added: list[tuple[str, dict[str, Any], dict[str, Any]]] = [
        ("rules", rule, {"enabled": False}),
        ("types", {"name": "visitor", "fields": [{"name": "title"}]}, {"label": "Visitor"}),
        ("sources", {"name": "visitor"}, {"domains": ["visitor.example"]}),
        ("push-interfaces", {"name": "visitor", "topic": "a"}, {"topic": "b"}),
    ]
    for collection, item, change in added:
        one = f"{collection}/{item.get('id') or item['name']}"
        routes.time(f"PUT {one}", routes.time(f"POST {collection}", item) | change)
        for request in (f"GET {collection}", f"GET {one}", f"GET {one}/history", f"DELETE {one}"):
            routes.time(request)


def time_statistics(routes: Routes) -> None:
    until = (int(time.time() * 1000) // HOUR_MS + 1) * HOUR_MS
    for by in TALLIED:
        for days, step, scope in ((7, 1, {}), (DAYS, 24, {}), (DAYS, 24, {"person": "person-3"})):
            case = " ".join((f"by {by}, {days} days", *scope.values()))
            since = until - days * 24 * HOUR_MS
            routes.time("GET statistics", None, case, by=by, since_ms=since, step_hours=step, **scope)


def time_anomalies(routes: Routes) -> None:
    for query in ANOMALY_FILTERS:
        routes.time("GET anomalies", **query)
        routes.time("GET anomalies/count", **query)
    ids = [each["id"] for each in routes.time("GET anomalies", type="forum", limit=500)["items"]]
    routes.time("GET anomalies/export", collector="spider-7", format="csv")
    routes.time(f"GET anomalies/{ids[0]}")
    edits = {"edits": {"title": "地铁今天开通"}}
    routes.time(f"POST anomalies/{ids[0]}/preview", edits)
    for request in ("PATCH {}", "POST {}/check", "POST {}/push", "POST {}/dismiss"):
        one = f"anomalies/{ids.pop()}"
        routes.time(request.format(one), edits | {"version": routes.api.get(one)["version"]})
    routes.time("POST anomalies/bulk", {"step": "check", "filter": {}, "dry_run": True}, "all, dry")
    routes.time("POST anomalies/bulk", {"step": "dismiss", "ids": ids}, "500 ids")
    routes.time(
        "POST anomalies/bulk", {"step": "save", "filter": {"collector": "spider-9"}} | edits, "a filter"
    )


def time_records(routes: Routes) -> None:
    routes.time("GET accepted", q="no row has this")
    ids = [each["id"] for each in routes.time("GET accepted", limit=500)["items"]]
    routes.time("POST fates", {"records": ids}, "500 records")
    for path in (f"accepted/{ids[0]}", "pushes", "kept", "duplicates", "duplicates/count", "quality"):
        routes.time(f"GET {path}")
    routes.api.post("push-interfaces", {"name": "unused", "topic": "unused"})
    routes.api.post("types", {"name": "unused", "fields": [{"name": "title"}], "push_interface": "unused"})
    routes.time("POST kept/send", {"type": "unused"}, "none")
    for path in ("types/unused", "push-interfaces/unused"):
        routes.api.call("DELETE", path)


def time_duplicates(routes: Routes) -> None:
    record = seed.broken_record(random.randrange(10**9), random.Random(1))
    record |= {"title": "地铁开通", "publish_time": "2024-05-02 08:00:00", "owner_id": record["url"][-20:]}
    routes.api.post("records", [record] * 3)
    found = wait_until(lambda: routes.api.items("duplicates", person=record["owner_id"]))[0]["id"]
    routes.time(f"GET duplicates/{found}")
    for step in ("check", "send"):
        routes.time(f"POST duplicates/{step}", {"ids": [found]})


def time_extraction(routes: Routes) -> None:
    """With no model, so that only Winnow's own work counts."""
    schema = {"fields": [{"name": "budget", "type": "money"}]}
    name = f"notice-{random.randrange(10**9)}"
    routes.api.post("types", {"name": name, "fields": [{"name": "title"}], "extract": schema})
    routes.time("GET schemas")
    routes.time("POST types/job/schema-trials", {"schema": schema, "count": 20}, "20 postings")

    def extracted() -> Any:
        (result,) = routes.api.post(f"records/{name}", {"title": f"budget: {time.time_ns()}元"}, wait=5)[
            "results"
        ]
        return result.get("fields") and result["id"]

    correction = {"field": "budget", "value": "850万元"}
    record = wait_until(extracted)
    routes.time(f"GET records/{record}/result")
    routes.time(f"PATCH records/{record}/result", correction)
    routes.time(f"POST types/{name}/reprocess", {"dry_run": True}, "dry")
    routes.time("GET learning")

    job = routes.api.get("types/job")
    with_extras = routes.api.call("PUT", "types/job", job | {"extract": schema})

    def posted() -> Any:
        rows = postings.made_up(1, random.randrange(10**9))
        (result,) = routes.api.post("records/job", rows, wait=5)["results"]
        return result.get("fields") and result["id"]

    posting = wait_until(posted)
    routes.time(f"GET postings/{posting}/result")
    routes.time(f"PATCH postings/{posting}/result", correction)
    routes.api.call("PUT", "types/job", job | {"version": with_extras["version"]})


def time_postings(routes: Routes, rows: int) -> None:
    routes.time("GET totals")
    for name in ("categories", "regions", "skills"):
        routes.time(f"GET dictionaries/{name}", case=name)
    big = routes.time("GET postings/1")["job"]["company_id"]
    searches: list[dict[str, Any]] = [{}, {"limit": 500}, {"q": "java"}, {"q": "no row has this"}]
    for query in [*searches, {"state": "written"}, {"state": "parked"}, {"state": "discarded", "q": "会计"}]:
        routes.time("GET postings", **query)
    routes.time("GET postings", case="of the big company", company_id=big)
    routes.time("GET postings", case="of the big company, none found", company_id=big, q="no row has this")
    for query in [*searches, {"state": "disabled"}]:
        routes.time("GET companies", **query)
    routes.time(f"GET companies/{big}")
    routes.time(f"PATCH companies/{big}", {"summary": "A hundredth of all jobs"})
    routes.time(f"PATCH postings/{rows // 2}/job", {"title": "会计"})
    routes.time("POST postings/retry", {"all": True})
    routes.time("POST postings/reprocess", {"ids": ["77"]}, "one row")
    routes.time("POST postings/reprocess", {"other_category": True, "dry_run": True}, "a filter, dry")
    other = routes.api.get("companies", state="incomplete", limit=1)["items"][0]["id"]
    routes.time(f"POST companies/{big}/merge", {"into": other}, f"{rows // 100:,} jobs")
    routes.time(f"POST companies/{big}/unmerge", None, f"{rows // 100:,} jobs")
    routes.time("POST postings/4/merge", {"with": "5"})
    first = routes.api.get("postings/4")["job"]["source_id"]
    routes.time(f"POST postings/{5 if first == '4' else 4}/split")
    time_likely_duplicates(routes)


def time_likely_duplicates(routes: Routes) -> None:
    run = random.randrange(10**9)
    names = [f"{city}华信{run}科技有限公司" for city in ("北京", "深圳", "成都")]
    rows = zip(postings.made_up(4, run), [*names, f"{names[0]}上海分公司"], strict=True)
    routes.api.post("records/job", [row | {"company": name} for row, name in rows])

    def pairs() -> list[Any]:
        found = routes.api.items("likely-duplicates/companies")
        ours = [pair for pair in found if str(run) in pair["newer"]["short_name"]]
        return ours if len(ours) == 2 else []

    first, second = wait_until(pairs)
    routes.time("GET likely-duplicates/jobs")
    routes.time("GET likely-duplicates/companies")
    routes.time(f"POST likely-duplicates/{first['id']}/merge")
    routes.time(f"POST likely-duplicates/{second['id']}/keep-apart")
    routes.time(
        f"POST companies/{first['older']['id']}/split",
        {"names": first["newer"]["crawled_names"][:1], "short_name": f"分{run}"},
    )


def time_ingest(routes: Routes, data: Path) -> None:
    run = random.randrange(10**9)
    routes.time("POST records", records.numbered(records.crawled(data), run, 500), "500 articles")
    routes.time("POST records/job", postings.made_up(500, run), "500 postings")
