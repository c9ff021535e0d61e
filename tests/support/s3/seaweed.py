"""A real server: SeaweedFS."""

import contextlib
import json
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from support.s3.signing import BUCKET, KEY_ID, SECRET, signed
from support.s3.wire import LOOPBACK, Reply, forward

PORT = 8333
URL = f"http://{LOOPBACK}:{PORT}"
# Those of its S3 gateway, filer, master and volume server. Each also listens 10,000 higher.
_PORTS = (PORT, 8888, 9333, 8080)
_START_SECONDS = 120


def ask(method: str, target: str, body: bytes = b"") -> Reply:
    return forward(PORT, signed(method, target, PORT, body))


def _require_free(port: int) -> None:
    """So that no request goes to somebody else's server."""
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as reason:
        raise RuntimeError(f"SeaweedFS needs port {port}, which is taken") from reason


def _takes_objects() -> bool:
    try:
        ask("PUT", f"/{BUCKET}")
        return ask("PUT", f"/{BUCKET}/ready", b"yes").status == 200
    except ConnectionError:
        return False


@contextlib.contextmanager
def running(program: Path) -> Iterator[None]:
    """Gives a server at URL with the bucket BUCKET, and stops it afterwards."""
    for port in _PORTS:
        _require_free(port)
        _require_free(port + 10000)
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
        user = {
            "name": "tests",
            "credentials": [{"accessKey": KEY_ID, "secretKey": SECRET}],
            "actions": ["Admin"],
        }
        users = Path(folder, "users.json")
        users.write_text(json.dumps({"identities": [user]}))
        # By default it would listen on the machine's public address, and report to its makers.
        command = [
            *(program.resolve(), "server", f"-dir={folder}", f"-ip={LOOPBACK}", f"-ip.bind={LOOPBACK}"),
            *("-master.telemetry=false", "-s3", f"-s3.config={users}", "-s3.port.iceberg=0"),
        ]
        with subprocess.Popen(command, cwd=folder, env={}, stdout=log, stderr=log) as server:
            try:
                deadline = time.monotonic() + _START_SECONDS
                while not _takes_objects():
                    if server.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError(f"SeaweedFS does not start:\n{Path(log.name).read_text()[-2000:]}")
                    time.sleep(0.2)
                yield
            finally:
                server.kill()
