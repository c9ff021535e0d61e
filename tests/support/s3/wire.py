"""Requests and replies, a server that hands them to a function, and a function that passes them on."""

import contextlib
import http.client
import ssl
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

LOOPBACK = "127.0.0.1"


@dataclass
class Request:
    method: str
    target: str
    headers: dict[str, str] = field(default_factory=dict)  # Their names are in lower case.
    body: bytes = b""

    @property
    def path(self) -> str:
        return unquote(self.target.partition("?")[0])

    @property
    def query(self) -> dict[str, str]:
        pairs = (pair.partition("=") for pair in self.target.partition("?")[2].split("&") if pair)
        return {unquote(name): unquote(value) for name, _, value in pairs}


@dataclass
class Reply:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    is_cut: bool = False  # The connection ends halfway through the body.


# None closes the connection without a reply.
Handler = Callable[[Request], Reply | None]


def error(status: int, code: str, message: str = "") -> Reply:
    xml = f"<Error><Code>{code}</Code><Message>{message}</Message></Error>"
    return Reply(status, f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}'.encode())


class _Connection(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Server"

    def serve(self) -> None:
        headers = {name.lower(): value for name, value in self.headers.items()}
        size = int(headers.get("content-length", 0))
        request = Request(self.command, self.path, headers, self.rfile.read(size))
        self.server.requests.append(Request(request.method, request.target, headers))
        reply = self.server.handler(request) if len(request.body) == size else None
        self.close_connection = reply is None or reply.is_cut
        if reply is None:
            return
        self.send_response_only(reply.status)
        for name, value in ({"content-length": str(len(reply.body))} | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        if request.method != "HEAD":
            self.wfile.write(reply.body[: len(reply.body) // 2] if reply.is_cut else reply.body)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = serve  # noqa: N815

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError, ssl.SSLError):
            super().handle()


class Server(ThreadingHTTPServer):
    """`handler` may be replaced while it runs. `requests` are all that came, without their bodies."""

    request_queue_size = 64

    def __init__(self, handler: Handler, tls: ssl.SSLContext | None = None) -> None:
        super().__init__((LOOPBACK, 0), _Connection)
        self.handler = handler
        self.requests: list[Request] = []
        self.url = f"{'https' if tls else 'http'}://{LOOPBACK}:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)


@contextlib.contextmanager
def serving(handler: Handler, tls: ssl.SSLContext | None = None) -> Iterator[Server]:
    with Server(handler, tls) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def forward(port: int, request: Request) -> Reply:
    """Keeps the Host header, so that the signature still holds."""
    with contextlib.closing(http.client.HTTPConnection(LOOPBACK, port, timeout=120)) as connection:
        headers = {name: value for name, value in request.headers.items() if name != "expect"}
        connection.request(request.method, request.target, request.body, headers)
        reply = connection.getresponse()
        kept = {name.lower(): value for name, value in reply.getheaders()}
        kept.pop("transfer-encoding", None)
        return Reply(reply.status, reply.read(), kept)
