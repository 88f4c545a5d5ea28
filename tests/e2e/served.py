"""A daemon that listens, and clients that check each of its replies against its OpenAPI description."""

import re

from jsonschema import Draft202012Validator

from harness.api import Api, url_of
from harness.database import sqlite_in

PASSWORD = "correct horse battery"


def article(number, **fields):
    return {
        "title": f"市图书馆第{number}分馆正式开放",
        "content": f"市图书馆第{number}分馆今天正式开放，馆内藏书二十万册，读者凭身份证即可借阅。",
        "url": f"https://news.example.com/{number}.html",
        "site_id": "7",
        "site_name": "示例新闻网",
        "publish_time": "2024-05-02 08:00:00",
        "gather_time": "2024-05-02 09:00:00",
        "collector_id": "spider-1",
        **fields,
    }


def route(served, **interfaces):
    """Gives each type an interface of its own name."""
    changes = served.daemon.log.count("the rules have changed")
    served.winnow.import_rules(
        push_interfaces=[{"name": name, **target} for name, target in interfaces.items()],
        types=[{"name": name, "push_interface": name} for name in interfaces],
    )
    served.daemon.wait_for(lambda: served.daemon.log.count("the rules have changed") > changes)


def named(items, name):
    return next(item for item in items if item["name"] == name)


class CheckedApi(Api):
    description = None

    def send(self, method, path, *arguments, **options):
        reply = super().send(method, path, *arguments, **options)
        operation = self.operation(method, path if path.startswith("/") else f"/api/v1/{path}")
        if operation is None:
            return reply
        error = self.description["components"]["responses"]["Error"]
        described = error if reply.status >= 400 else operation["responses"][str(reply.status)]
        if reply.body:
            kind = reply.headers.get_content_type()
            schema = {**described["content"][kind]["schema"], "components": self.description["components"]}
            Draft202012Validator(schema).validate(reply.json() if kind == "application/json" else "")
        return reply

    def operation(self, method, path):
        for pattern, operations in self.description["paths"].items():
            if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", pattern), path) and method.lower() in operations:
                return operations[method.lower()]
        return None


class Served:
    def __init__(self, winnow, database=None, **settings):
        self.winnow = winnow
        winnow.set_up(database or sqlite_in(winnow.folder), **settings)
        token = winnow.run("token", "create", "--role", "admin", "--name", "root").stdout.removesuffix("\n")
        self.daemon = winnow.start("run")
        self.url = url_of(self.daemon)
        CheckedApi.description = CheckedApi.description or Api(self.url, token).get("openapi.json")
        self.admin = CheckedApi(self.url, token)

    def start_again(self):
        """After its daemon has ended."""
        self.daemon = self.winnow.start("run")
        self.url = self.admin.url = url_of(self.daemon)

    def token(self, role, **options):
        return CheckedApi(self.url, self.admin.post("tokens", {"role": role, **options})["token"])

    def browser(self):
        return CheckedApi(self.url)

    def person(self, name, role):
        """Adds them, and gives the browser in which they have logged in."""
        self.admin.post("people", {"name": name, "role": role, "password": PASSWORD})
        browser = self.browser()
        browser.post("session", {"name": name, "password": PASSWORD})
        return browser

    def anomalies(self, count, **query):
        """Waits for exactly that many."""
        self.daemon.wait_for(lambda: len(self.admin.items("anomalies", **query)) == count)
        return self.admin.items("anomalies", **query)

    def seen(self, count):
        """Waits until that many records have been judged."""
        self.daemon.wait_for(lambda: self.admin.get("statistics", by="type")["total"]["seen"] == count)
