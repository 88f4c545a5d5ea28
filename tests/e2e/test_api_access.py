"""Who may do what, and how the server starts."""

import json
import re
import signal
import socket
import ssl
import time

import pytest

from harness import ROOT
from harness.api import Api, url_of
from harness.certificates import certify
from harness.database import create_database
from served import PASSWORD, CheckedApi, Served

ROLES = ["anyone", "crawler", "collector", "operator", "admin"]


def test_every_role_against_every_route(winnow):
    served = Served(winnow)
    clients = {"anyone": served.browser(), **{role: served.token(role) for role in ROLES[1:]}}
    paths = {
        re.sub(r"\{\w+\}", "987654", key): value for key, value in CheckedApi.description["paths"].items()
    }
    missing = [path for path in paths if b"nothing at this path" in served.admin.send("GET", path).body]
    for path, operations in paths.items():
        if path in missing:
            continue
        for method in ["get", "post", "put", "patch", "delete"]:
            if method not in operations:
                assert served.admin.send(method.upper(), path).status in (400, 405), (method, path)
                continue
            least = ROLES.index(operations[method]["x-role"])
            for rank, role in enumerate(ROLES):
                reply = clients[role].send(method.upper(), path)
                if rank < least:
                    assert reply.status == (403 if rank else 401), (role, method, path)
                else:
                    assert reply.status not in (401, 403, 405, 500), (role, method, path, reply.body)
    assert missing == []


def test_every_route_in_the_source_is_described(winnow):
    Served(winnow)
    sources = [*(ROOT / "infra/api").glob("*.cpp"), *(ROOT / "tools/winnow").rglob("*.cpp")]
    routes = [
        route
        for source in sources
        for route in re.findall(r'\.add(?:_instant)?\(\s*"(\w+)",\s*"([^"]+)",', source.read_text())
    ]
    paths = CheckedApi.description["paths"]
    assert len(routes) > 25
    assert [route for route in routes if route[0].lower() not in paths.get(route[1], {})] == []


def test_the_set_up_link_works_once(winnow, database):
    served = Served(winnow, database)
    secret = served.daemon.wait_for(lambda: re.search(r"/#/setup\?secret=(\S+)\n", served.daemon.log))[1]
    browser, admin = served.browser(), {"name": "管理员", "password": PASSWORD}
    assert browser.get("setup") == {"needed": True}
    browser.post("setup", {**admin, "secret": "wnw_guess"}, expect=403)
    short = browser.post("setup", {**admin, "secret": secret, "password": "short"}, expect=400)
    assert "at least 10 characters" in short["error"]
    reply = browser.send("POST", "setup", {**admin, "secret": secret})
    assert "HttpOnly; SameSite=Strict" in reply.headers["Set-Cookie"]
    assert browser.get("session") == {"role": "admin", "person": "管理员", "token": None}
    assert browser.get("setup") == {"needed": False}
    browser.post("setup", {"name": "second", "password": PASSWORD, "secret": secret}, expect=409)
    for change in [{"role": "operator"}, {"disabled": True}]:
        assert "last admin" in browser.call("PATCH", "people/管理员", change, expect=409)["error"]
    browser.call("DELETE", "people/管理员", expect=409)
    assert "last admin" in winnow.run("user", "remove", "管理员", expect=1).stderr


def test_sessions_end_and_follow_their_person(winnow, database):
    served = Served(winnow, database)
    wang, other = served.person("wang", "operator"), served.browser()
    token = served.token("operator", owner="wang")
    crawler = served.token("crawler", owner="wang")
    other.post("session", {"name": "wang", "password": PASSWORD})
    change = {"current_password": PASSWORD, "password": "另一个足够长的新密码呀"}
    wang.call("PUT", "session/password", {**change, "current_password": "not this"}, expect=400)
    wang.call("PUT", "session/password", change)
    other.get("session", expect=401)

    served.admin.call("PATCH", "people/wang", {"role": "collector"})
    assert wang.get("session")["role"] == token.get("session")["role"] == "collector"
    served.admin.call("PATCH", "people/wang", {"disabled": True})
    for client in (wang, token, crawler):
        client.get("session", expect=401)
    other.post("session", {"name": "wang", "password": change["password"]}, expect=401)
    served.admin.call("PATCH", "people/wang", {"disabled": False})
    wang.get("types", expect=401)
    assert crawler.get("session")["role"] == "crawler"

    wang.post("session", {"name": "wang", "password": change["password"]})
    cookie = wang.headers["Cookie"]
    wang.call("DELETE", "session")
    wang.get("session", headers={"Cookie": cookie}, expect=401)
    served.admin.call("DELETE", "people/wang")
    served.admin.post("people", {"name": "wang", "role": "operator"})
    token.get("session", expect=401)
    crawler.post("records/news", {"title": "离职之后"}, expect=401)


def test_a_session_expires(winnow, wait_until):
    wang = Served(winnow, http={"listen": "127.0.0.1:0", "session": "1s"}).person("wang", "operator")
    wait_until(lambda: wang.send("GET", "types").status == 401)


def test_wrong_passwords_are_throttled_and_tell_nothing(winnow):
    served = Served(winnow)
    served.person("wang", "collector")
    browser = served.browser()
    unknown = browser.post("session", {"name": "nobody", "password": "a wrong one"}, expect=401)
    for _ in range(5):
        assert browser.post("session", {"name": "wang", "password": "a wrong one"}, expect=401) == unknown
    reply = browser.send("POST", "session", {"name": "wang", "password": PASSWORD})
    assert reply.status == 429 and int(reply.headers["Retry-After"]) > 0
    served.person("li", "collector")


def test_a_login_that_can_never_fit_is_not_told_to_try_again(winnow):
    reply = Served(winnow).browser().send("POST", "session", {"name": "wang", "password": "x" * 2**20})
    assert reply.status == 413 and "Retry-After" not in reply.headers


def test_a_change_without_the_header_is_refused(winnow):
    wang = Served(winnow).person("wang", "operator")
    del wang.headers["X-Requested-With"]
    refusal = wang.post("sources", {"name": "one"}, expect=403)
    assert "X-Requested-With" in refusal["error"]
    assert refusal["code"] == "header_needed"
    wang.post("session", {"name": "wang", "password": PASSWORD}, expect=403)
    reply = wang.send("GET", "sources")
    assert reply.json() == {"items": []}
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert reply.headers["Access-Control-Allow-Origin"] is None


def test_secrets_are_never_shown_again(winnow, database):
    served = Served(winnow, database)
    chat = {"kind": "dingtalk", "url": "https://chat.example.com/send?t=hush-url", "secret": "hush-sign"}
    person = {"name": "li", "role": "collector", "password": "hush-password", "chat": chat}
    added = served.admin.post("people", person)
    assert added["chat"] == {"kind": "dingtalk", "signed": True}
    change = {"email": "li@example.com", "version": added["version"]}
    served.admin.call("PATCH", "people/li", change)
    served.admin.call("PATCH", "people/li", change, expect=409)
    errors = [
        served.admin.call("PATCH", "people/li", {"chat": {**chat, "url": "hush-url"}}, expect=400),
        served.admin.call("PATCH", "people/li", {"email": "a@example.com\r\nBcc: b"}, expect=400),
        served.admin.post("people", person, expect=409),
    ]
    assert database.value("SELECT chat_secret FROM winnow_person") == "hush-sign"
    assert database.value("SELECT password_hash FROM winnow_person").startswith("$argon2id$")
    audit = served.admin.items("audit", kind="person", who="token:root", limit=1)
    assert [entry["action"] for entry in audit] == ["edit", "add"]
    assert (audit[0]["before"]["email"], audit[0]["after"]["email"]) == ("", "li@example.com")
    shown = json.dumps([errors, *(served.admin.items(path) for path in ("people", "audit", "tokens"))])
    shown += served.daemon.log + winnow.run("user", "list").stdout + winnow.run("token", "list").stdout
    token = served.admin.headers["Authorization"].split()[1]
    assert "hush" not in shown and "argon2" not in shown and token not in shown
    assert token not in str(database.query("SELECT * FROM winnow_credential"))


def test_people_and_tokens_on_the_command_line(winnow, wait_until, sqlite_database):
    served = Served(winnow)
    assert "standard input" in winnow.run("user", "add", "wang", "--role", "admin", expect=2).stderr
    winnow.run("user", "add", "wang", "--role", "collector", stdin=PASSWORD + "\r\n")
    winnow.run("user", "edit", "wang", "--role", "operator", "--email", "wang@example.com")
    served.browser().post("session", {"name": "wang", "password": PASSWORD})
    winnow.run("user", "password", "wang", stdin="a second password")
    assert (
        served.browser().post("session", {"name": "wang", "password": "a second password"})["role"]
        == "operator"
    )
    for wrong in (["--owner", "nobody"], ["--owner", "wang"], ["--source", "nowhere"], ["--days", "0"]):
        assert wrong[0][2:] in winnow.run("token", "create", "--role", "admin", *wrong, expect=2).stderr

    client = Api(served.url, winnow.token("operator", "--days", 1))
    client.get("types")
    newest = wait_until(lambda: (token := winnow.json_lines("token", "list")[0])["used_ms"] and token)
    assert abs(newest["expires_ms"] - newest["created_ms"] - 86_400_000) < 1000
    winnow.run("token", "revoke", newest["id"])
    client.get("types", expect=401)
    client.get("session", expect=401)
    sqlite_database.execute("UPDATE winnow_credential SET expires_ms = 1")
    served.admin.get("types", expect=401)


def test_instant_routes_answer_while_the_database_is_away(winnow, own_server, wait_until):
    served = Served(winnow, create_database(own_server.url))
    served.admin.get("types")
    own_server.stop(crash=True)
    reply = served.admin.send("GET", "types")
    assert reply.status == 503 and reply.headers["Retry-After"]
    time.sleep(1.1)  # Past the time for which a credential is trusted unasked.
    assert served.admin.get("session")["role"] == "admin"
    assert served.browser().get("/healthz") == {"status": "ok"}
    Api(served.url, "wnw_unknown").get("session", expect=503)
    own_server.start()
    wait_until(lambda: served.admin.send("GET", "types").status == 200)


def test_bad_requests_name_their_cause(winnow):
    admin = Served(winnow).admin
    for reply, cause in [
        (admin.send("GET", "anomalies", tipe="news"), "tipe: is not a parameter"),
        (admin.send("GET", "anomalies", limit=501), "limit"),
        (admin.send("GET", "anomalies", state="odd"), "state"),
        (admin.send("GET", "postings/12x"), "id: must be a whole number"),
        (admin.send("GET", "types/%ff"), "not UTF-8"),
        (admin.send("GET", "types/100%"), "hex digits"),
        (admin.send("POST", "sources", b"{name"), "not valid JSON"),
        (admin.send("POST", "sources", '{"name": "来源"}'.encode("gbk")), "not UTF-8"),
        (admin.send("POST", "tokens", {"role": "admin", "day": 1}), "day: is not known"),
    ]:
        assert reply.status == 400 and cause in reply.json()["error"], reply.body


def test_over_tls_the_cookie_is_secure(winnow, tmp_path):
    certificate = certify(tmp_path, "cert", address="127.0.0.1")
    winnow.configure({"http": {"listen": "127.0.0.1:0", "certificate": "cert.pem", "key": "cert.key"}})
    winnow.run("user", "add", "wang", "--role", "admin", stdin=PASSWORD)
    daemon = winnow.start("run")
    browser = Api(url_of(daemon), tls=ssl.create_default_context(cafile=certificate))
    reply = browser.send("POST", "session", {"name": "wang", "password": PASSWORD})
    assert reply.headers["Set-Cookie"].endswith("; Secure")
    assert daemon.stop(signal.SIGTERM) == 0
    assert "setup" not in daemon.log


def test_a_chosen_address_must_be_free_and_a_short_run_does_not_listen(winnow):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        winnow.configure({"http": {"listen": f"127.0.0.1:{taken.getsockname()[1]}"}})
        assert "in use" in winnow.run("run", expect=2).stderr
        assert "listening" not in winnow.run("run", "--until-idle").stderr


def test_the_default_address_is_waited_for(winnow):
    try:
        taken = socket.create_server(("127.0.0.1", 8470))
    except OSError:
        pytest.skip("another program has the default port")
    with taken:
        daemon = winnow.start("run")
        daemon.wait_for_log("is taken")
    assert url_of(daemon) == "http://127.0.0.1:8470"
    assert daemon.stop() == 0
