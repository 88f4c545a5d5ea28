"""Several nodes on one database server: their links, their workers, and what they share."""

import json
import signal
import socket
import ssl
import stat

import pytest

from harness import postings
from harness.cluster import Cluster
from harness.database import temporary_database
from harness.process import cpu_seconds
from harness.provider import QUICK_BATCHES, control, endpoint
from served import named

BUILTIN = {"ai": {"engine": "builtin"}}
REMOTE = {"ai": {"endpoints": [{"name": "main", "provider": "deepseek", "model": "fake", "remote": True}]}}
# Only the mesh or a lease may reveal a death, as on separate machines.
APART = "UPDATE winnow_node SET process_space = ''"


@pytest.fixture(params=["mysql", "postgresql"])
def each_server(request, server_url):
    with temporary_database(server_url(request.param)) as database:
        yield database


@pytest.fixture
def server(server_url):
    with temporary_database(server_url("postgresql")) as database:
        yield database


def in_reach(api):
    return {peer["name"]: peer for peer in api.get("actors")["cluster"] if peer["view"]}


def wait_until_done(daemon, database, count):
    daemon.wait_for(lambda: not postings.faults(database), timeout=120)
    assert database.value("SELECT COUNT(*) FROM bg_job") == count


def connect(cluster, name, role=None, certificates="certs"):
    host, port = cluster.addresses[name].split(":")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.load_verify_locations(cluster.winnow.folder / "certs/ca.crt")
    if role:
        folder = cluster.winnow.folder / certificates
        context.load_cert_chain(folder / f"{role}.crt", folder / f"{role}.key")
    return context.wrap_socket(socket.create_connection((host, int(port)), timeout=30)).makefile("rwb")


def say(link, **frame):
    link.write(json.dumps(frame).encode() + b"\n")
    link.flush()


def test_certificates_are_private_and_never_replaced(winnow):
    winnow.run("cluster", "init", "a/certs")
    key = winnow.folder / "a/certs/node.key"
    before = key.read_bytes()
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert "ca.crt exists" in winnow.run("cluster", "init", "a/certs", expect=2).stderr
    assert key.read_bytes() == before


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"cluster": {"listen": "127.0.0.1:0", "certificates": "certs"}}, "needs MySQL or PostgreSQL"),
        ({"cluster": {"listen": "127.0.0.1:0"}}, "cluster.certificates: is required"),
        ({"cluster": {"listen": "8471", "certificates": "certs"}}, "must be HOST:PORT"),
        ({"cluster": {"join": "127.0.0.1:1", "certificates": "certs"}}, "needs ai.endpoints"),
        ({"database": "mysql://x/y", "cluster": {"join": "127.0.0.1:1", "certificates": "c"}}, "no database"),
        (REMOTE, "a remote endpoint needs cluster.listen"),
        (
            {
                "cluster": {"join": "127.0.0.1:1", "certificates": "nowhere"},
                "ai": {"endpoints": [{"provider": "vllm", "base_url": "http://127.0.0.1:1", "model": "m"}]},
            },
            "cannot read ca.crt in nowhere",
        ),
    ],
)
def test_wrong_settings_are_named(winnow, settings, cause):
    winnow.configure(settings)
    assert cause in winnow.run("run", expect=2).stderr
    assert not (winnow.folder / "winnow.db").exists()


def test_any_node_shows_and_controls_the_whole_cluster(winnow, each_server):
    cluster = Cluster(winnow, each_server, BUILTIN)
    a, b, c = (cluster.node(name) for name in "abc")
    at_a, at_c = cluster.api(a), cluster.api(c)
    a.wait_for(lambda: set(in_reach(at_a)) == {"b", "c"} and set(in_reach(at_c)) == {"a", "b"})

    at_a.post("actors/writer/restart", node=in_reach(at_a)["b"]["id"])
    b.wait_for(lambda: named(in_reach(at_c)["b"]["view"]["actors"], "writer")["restarts"] == 1)
    at_a.post("actors/nobody/restart", node=in_reach(at_a)["b"]["id"], expect=404)
    at_a.post("actors/mesh/restart")
    a.wait_for(lambda: named(at_a.get("actors")["actors"], "mesh")["restarts"] and len(in_reach(at_a)) == 2)
    at_a.post("stages/validator/pause")
    c.wait_for(lambda: at_c.get("actors")["bottleneck"]["code"] == "operator")
    at_c.post("stages/validator/resume")

    postings.insert(each_server, postings.made_up(3000))
    wait_until_done(a, each_server, 3000)
    screen = winnow.run("top", "--url", at_a.url, "--node", "c").stdout
    assert all(address in screen for address in cluster.addresses.values())
    assert f"Winnow on c, process {c.pid}" in screen

    winnow.write("more.jsonl", postings.as_lines(postings.made_up(5, 3000)))
    winnow.run("clean", "more.jsonl", "--config", "a.yaml", "--db", each_server.url)
    assert b.stop() == 0
    a.wait_for(lambda: [peer["name"] for peer in at_a.get("actors")["cluster"]] == ["c"])


def test_strangers_and_silent_connections_are_dropped(winnow, server):
    cluster = Cluster(winnow, server, BUILTIN)
    a = cluster.node("a")
    winnow.run("cluster", "init", "other")
    for role, certificates in ((None, "certs"), ("node", "other")):
        with pytest.raises(ssl.SSLError):
            connect(cluster, "a", role, certificates).readline()

    host, port = cluster.addresses["a"].split(":")
    before = cpu_seconds(a.pid)
    silent = [socket.create_connection((host, int(port)), timeout=30) for _ in range(50)]
    assert all(each.recv(1) == b"" for each in silent)
    assert cpu_seconds(a.pid) - before < 1

    stranger = cluster.node("stranger", certificates="other")
    stranger.wait_for_log("Do both have the certificates of one `winnow cluster init`?")
    assert in_reach(cluster.api(a)) == {}


def test_another_protocol_is_refused_and_a_worker_cannot_command(winnow, server):
    cluster = Cluster(winnow, server, BUILTIN)
    a = cluster.node("a")
    newer = connect(cluster, "a", "node")
    say(newer, hello={"protocol": 999, "id": 5, "name": "future"})
    assert json.loads(newer.readline())["hello"]["name"] == "a"
    a.wait_for_log("future speaks version 999 of the cluster protocol")

    api = cluster.api(a)
    worker = connect(cluster, "a", "worker")
    say(worker, hello={"protocol": 3, "id": 6, "name": "gpu"})
    say(worker, control={"action": "pause", "target": "writer"})
    say(worker, offer={"endpoints": [{"endpoint": "unknown", "model": "m", "calls": 1}]})
    a.wait_for_log("worker gpu: it offers the endpoint unknown")
    assert not named(api.get("actors")["stages"], "writer")["paused"]


def test_a_killed_nodes_rows_do_not_wait_for_its_lease(winnow, each_server, fake_provider):
    stuck, working = fake_provider("--latency-ms", 600_000), fake_provider()
    cluster = Cluster(winnow, each_server, {"tasks": {"lease": "5m"}})
    a = cluster.node("a", ai={"endpoints": [endpoint(stuck)]})
    postings.insert(each_server, postings.made_up(20))
    a.wait_for(lambda: postings.statuses(each_server) == {1: 20})
    b = cluster.node("b", ai={"endpoints": [endpoint(working)]})
    b.wait_for_log("linked to node a")
    each_server.execute(APART)
    a.kill()
    wait_until_done(b, each_server, 20)


def test_a_node_that_only_the_mesh_has_lost_keeps_its_rows(winnow, server, fake_provider):
    cluster = Cluster(
        winnow, server, {"ai": {"endpoints": [endpoint(fake_provider("--latency-ms", 600_000))]}}
    )
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{closed.getsockname()[1]}"
        mesh = {"name": "a", "listen": "127.0.0.1:0", "advertise": nowhere, "certificates": "certs"}
        a = cluster.node("a", cluster=mesh)
        postings.insert(server, postings.made_up(20))
        a.wait_for(lambda: postings.statuses(server) == {1: 20})
        claims = server.query("SELECT subject_id, token FROM winnow_task ORDER BY 1")
        api = cluster.api(cluster.node("b"))
        a.wait_for(lambda: api.get("actors")["node"]["uptime_ms"] > 6000)
        assert api.get("actors")["cluster"][0]["trouble"] == "nothing listens there"
        assert server.query("SELECT subject_id, token FROM winnow_task ORDER BY 1") == claims


def test_workers_leave_out_a_field_that_the_model_refuses(winnow, server, fake_provider):
    provider = fake_provider("--set", '{"unknown_fields": ["temperature"]}')
    cluster = Cluster(winnow, server, REMOTE)
    a = cluster.node("a")
    cluster.worker("gpu", "a", endpoint(provider))
    postings.insert(server, postings.made_up(20))
    a.wait_for_log("the model refuses temperature, so it is left out")
    wait_until_done(a, server, 20)


def test_workers_make_the_calls_and_may_die_or_freeze(winnow, server, fake_provider):
    provider = fake_provider("--latency-ms", "100-300", "--set", '{"key": "sk-only-workers-know"}')
    offered = endpoint(provider, api_key="sk-only-workers-know", max_concurrency=3)
    # So a row that is blamed even once is parked.
    cluster = Cluster(winnow, server, REMOTE | {"tasks": {"max_attempts": 1}})
    a, b = cluster.node("a"), cluster.node("b")
    postings.insert(server, postings.made_up(1500))
    a.wait_for_log("no worker node that offers it has joined")
    liar = cluster.worker("liar", "a", offered | {"model": "another"})
    a.wait_for_log("worker liar: its endpoint main has the model another")
    assert control(provider)["requests"] == 0
    assert liar.stop() == 0

    cluster.worker("wrong-key", "a", offered | {"api_key": "sk-another", "max_concurrency": 50})
    a.wait_for(lambda: control(provider)["refused"] > 0)
    workers = [cluster.worker(f"w{number}", "a", offered) for number in range(3)]
    api = cluster.api(b)
    b.wait_for(lambda: {"w0", "w1", "w2"} <= set(in_reach(api)) and control(provider)["in_flight"] > 6)
    assert control(provider)["peak_in_flight"] <= 9
    workers[0].kill()
    workers[1].signal(signal.SIGSTOP)
    api.post("actors/ai-worker-1/restart", node=in_reach(api)["w2"]["id"])
    assert a.stop(timeout=60) == 0
    wait_until_done(b, server, 1500)
    assert "fails at one worker, so the others make its calls" in a.log + b.log
    assert "sk-only" not in a.log + b.log + workers[2].log


def test_a_rolling_restart_repeats_no_paid_call(winnow, server, fake_provider):
    provider = fake_provider("--latency-ms", "300-900")
    main = endpoint(provider, max_concurrency=4)
    cluster = Cluster(winnow, server, {"ai": {"endpoints": [main]}})
    nodes = {name: cluster.node(name) for name in "abc"}
    worker = cluster.worker("w", "a", main | {"max_concurrency": 12})
    postings.insert(server, postings.made_up(1500))
    for name in [*nodes, "w"]:
        answered = control(provider)["answered"]
        nodes["a"].wait_for(lambda answered=answered: control(provider)["answered"] > answered + 4)
        assert nodes.get(name, worker).stop() == 0
        if name in nodes:
            nodes[name] = cluster.node(name)
    wait_until_done(nodes["a"], server, 1500)
    assert postings.asked_twice(server) == 0
    assert control(provider)["answered"] == server.value("SELECT COUNT(*) FROM winnow_call")


def test_a_set_quota_is_shared(winnow, each_server, fake_provider):
    provider = fake_provider("--set", '{"requests_per_minute": 1200}')
    main = endpoint(provider, requests_per_minute=1200, pack_size=1)
    cluster = Cluster(winnow, each_server, {"ai": {"endpoints": [main]}})
    nodes = [cluster.node(name) for name in "abc"]
    postings.insert(each_server, postings.made_up(2000))
    shares = "SELECT COUNT(*) FROM winnow_quota_share WHERE held BETWEEN 0.2 AND 0.5"
    nodes[0].wait_for(lambda: each_server.value(shares) == 3 and control(provider)["answered"] > 120)
    assert control(provider)["throttled"] == 0
    assert [node.stop() for node in nodes] == [0, 0, 0]
    assert each_server.value("SELECT COUNT(*) FROM winnow_quota_share") == 0


def test_the_budget_holds_for_all_nodes_and_through_a_kill(winnow, each_server, fake_provider):
    budget = 1_500_000
    provider = fake_provider("--latency-ms", "300-600")
    ai = {"endpoints": [endpoint(provider, max_concurrency=4)], "daily_budget": {"tokens": budget}}
    cluster = Cluster(winnow, each_server, {"ai": ai})
    nodes = [cluster.node(name) for name in "abc"]
    postings.insert(each_server, postings.made_up(12_000))
    nodes[0].wait_for(lambda: control(provider)["in_flight"] > 8)
    nodes[0].kill()
    nodes[0] = cluster.node("a")
    for node in nodes:
        node.wait_for_log("the daily budget is spent", timeout=90)
    assert [node.stop() for node in nodes] == [0, 0, 0]
    assert "daily budget" in winnow.run("run", "--until-idle", "--config", "a.yaml", expect=1).stderr
    used = control(provider)
    assert 0.7 * budget < used["input_tokens"] + used["output_tokens"] <= budget


def test_each_batch_is_sent_by_one_node(winnow, each_server, fake_provider):
    provider = fake_provider("--set", '{"batch_seconds": 0.5}')
    ai = {
        "endpoints": [endpoint(provider, provider="openai", batch=True)],
        "batch": QUICK_BATCHES,
    }
    cluster = Cluster(winnow, each_server, {"ai": ai})
    nodes = [cluster.node(name) for name in "abc"]
    postings.insert(each_server, postings.made_up(1000))
    wait_until_done(nodes[0], each_server, 1000)
    assert postings.asked_twice(each_server) == 0
    assert control(provider)["batch_lines"] == each_server.value("SELECT SUM(in_batch) FROM winnow_call") > 0
