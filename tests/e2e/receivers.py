"""Servers for Winnow to call: chat services, a push interface and a real SMTP server."""

import base64
import contextlib
import email
import email.policy
import hmac
import json
import ssl
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from harness.certificates import certify
from harness.process import free_port

TOKEN = "bot-token-5f3a9c71"
SECRET = "SEC-signing-secret"
MAIL_PASSWORD = "mail-password-81"


@contextlib.contextmanager
def serving(server):
    """Runs a socketserver in a thread."""
    with server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def sign(key, message):
    return hmac.digest(key.encode(), message.encode(), "sha256")


def read_call(kind, query, headers, content):
    """The text, and the answer that the service would give."""
    body = json.loads(content)
    if kind == "dingtalk":
        expected = sign(SECRET, f"{query['timestamp']}\n{SECRET}")
        is_right = base64.b64decode(query["sign"]) == expected
        refusal = {"errcode": 310000, "errmsg": f"sign not match for {TOKEN}"}
        return body["text"]["content"], {"errcode": 0} if is_right else refusal
    if kind == "wecom":
        assert len(body["text"]["content"].encode()) <= 2048
        return body["text"]["content"], {"errcode": 0}
    if kind == "feishu":
        is_right = base64.b64decode(body["sign"]) == sign(f"{body['timestamp']}\n{SECRET}", "")
        return body["content"]["text"], {"code": 0 if is_right else 19021}
    if kind == "webhook":
        expected = sign(SECRET, f"{headers['X-Winnow-Timestamp']}.{content.decode()}")
        assert headers["X-Winnow-Signature"] == f"sha256={expected.hex()}"
    return body["text"], {}


class Bots(ThreadingHTTPServer):
    """Any number of bots, by name. `faults[name]` lists the (status, body) of its next answers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), BotHandler)
        self.texts = defaultdict(list)
        self.times = defaultdict(list)
        self.faults = defaultdict(list)
        self.closing = threading.Event()

    def chat(self, name, kind="webhook"):
        """The bot named "hung" never answers."""
        url = f"http://127.0.0.1:{self.server_port}/{kind}/{name}?token={TOKEN}"
        return {"kind": kind, "url": url} | ({} if kind in ("wecom", "slack") else {"secret": SECRET})

    def channel(self, name, kind="webhook"):
        return {"name": name, **self.chat(name, kind)}

    def server_close(self):
        self.closing.set()
        super().server_close()


class BotHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        url = urlsplit(self.path)
        _, kind, name = url.path.split("/")
        content = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.times[name].append(time.monotonic())
        if name == "hung":
            self.server.closing.wait()
            return
        text, answer = read_call(kind, dict(parse_qsl(url.query)), self.headers, content)
        status = 200
        if self.server.faults[name]:
            status, answer = self.server.faults[name].pop(0)
        elif not any(answer.values()):
            self.server.texts[name].append(text)
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """Answers with the status that `answer` gives for each message."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), PushHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/push"
        self.answer = lambda message: 200
        self.accepted = []

    def urls(self):
        return {message["record"]["url"] for message in list(self.accepted)}


class PushHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status = self.server.answer(message)
        if status == 200:
            self.server.accepted.append(message)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


class Mailbox:
    def __init__(self):
        self.mails = []
        self.settings = {}

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone@"):
            return "550 no such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if not session.authenticated:
            return "530 log in first"
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        assert envelope.rcpt_tos == [mail["To"].addresses[0].addr_spec]
        self.mails.append(mail)
        return "250 OK"


@contextlib.contextmanager
def mail_server(folder, security="starttls"):
    """It demands a login. With security "none" it offers no encryption."""
    certificate = certify(folder, "mail", address="127.0.0.1")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, folder / "mail.key")
    mailbox = Mailbox()
    controller = Controller(
        mailbox,
        hostname="127.0.0.1",
        port=free_port(),
        ready_timeout=60,
        server_hostname="mail",
        authenticator=lambda *given: AuthResult(
            success=tuple(given[-1]) == (b"winnow", MAIL_PASSWORD.encode()), handled=False
        ),
        auth_require_tls=False,
        **{
            "starttls": {"tls_context": tls, "require_starttls": True},
            "tls": {"ssl_context": tls},
            "none": {},
        }[security],
    )
    mailbox.settings = {
        "host": "127.0.0.1",
        "port": controller.port,
        "security": security,
        "user": "winnow",
        "password": MAIL_PASSWORD,
        "from": "winnow@example.com",
        "ca_file": str(certificate),
    }
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
