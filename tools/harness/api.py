"""A client for Winnow's HTTP API."""

import http.client
import json
import re
import ssl
import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from harness.postings import as_lines
from harness.process import Process

# A developer's proxy must not come between us and our own servers.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body) if self.body else None


def url_of(daemon: Process) -> str:
    """Waits until the daemon listens."""
    return daemon.wait_for(lambda: re.search(r'listening on ([^\s"]+)[\n"]', daemon.log))[1]


class Api:
    """Calls with a token, or else as a browser would. A path with no leading slash is under /api/v1."""

    def __init__(self, url: str, token: str = "", tls: ssl.SSLContext | None = None) -> None:
        self.url = url
        self.tls = tls
        self.headers = {"Authorization": f"Bearer {token}"} if token else {"X-Requested-With": "winnow"}

    def send(
        self, method: str, path: str, body: object = None, headers: Mapping[str, str] = {}, **query: object
    ) -> Reply:
        """Bytes are sent as they are, and any other body as JSON."""
        target = quote(path if path.startswith("/") else f"/api/v1/{path}", safe="/%")
        if query:
            target += "?" + urlencode(query)
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        place = urlsplit(self.url).netloc
        connection = (
            http.client.HTTPSConnection(place, timeout=120, context=self.tls)
            if self.tls
            else http.client.HTTPConnection(place, timeout=120)
        )
        try:
            connection.request(method, target, content, {**self.headers, **headers})
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        finally:
            connection.close()
        if cookie := reply.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.partition(";")[0]
        return reply

    def call(self, method: str, path: str, body: object = None, expect: int = 0, **query: Any) -> Any:
        """The reply's JSON. Raises unless its status is `expect`, or by default any success."""
        reply = self.send(method, path, body, **query)
        if reply.status != expect and (expect or reply.status >= 300):
            raise AssertionError(f"{method} {path} answered {reply.status}: {reply.body[:2000].decode()}")
        return reply.json()

    def get(self, path: str, **query: Any) -> Any:
        return self.call("GET", path, **query)

    def post(self, path: str, body: object = None, **query: Any) -> Any:
        return self.call("POST", path, body, **query)

    def items(self, path: str, **query: Any) -> list[Any]:
        """From every page."""
        page = self.get(path, **query)
        found = list(page["items"])
        while page.get("next"):
            page = self.get(path, cursor=page["next"], **query)
            found += page["items"]
        return found


def json_lines(records: list[Any]) -> bytes:
    return as_lines(records).encode()
