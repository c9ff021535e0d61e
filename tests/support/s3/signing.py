"""Signature Version 4, as AWS documents it and independently of libcurl's."""

import hashlib
import hmac
import os
import time
from urllib.parse import quote

from support.s3.wire import LOOPBACK, Request

BUCKET = "ferrule-tests"
KEY_ID = "MADEUPKEYID0FERRULE0"
SECRET = "made/up+secret:for-tests"
REGION = "us-east-1"


def environment(endpoint: str, **changes: str) -> dict[str, str]:
    """This process's, with no way to any other server than `endpoint`."""
    assert endpoint.partition("://")[2].partition(":")[0] == LOOPBACK
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("AWS_") and not name.lower().endswith("_proxy")
    }
    own = {"AWS_ENDPOINT_URL": endpoint, "AWS_ACCESS_KEY_ID": KEY_ID, "AWS_SECRET_ACCESS_KEY": SECRET}
    return kept | own | changes


def authorization(request: Request, signed_names: list[str]) -> str:
    query = sorted((quote(name, safe=""), quote(value, safe="")) for name, value in request.query.items())
    canonical = [
        request.method,
        quote(request.path),
        "&".join(f"{name}={value}" for name, value in query),
        "".join(f"{name}:{request.headers[name].strip()}\n" for name in signed_names),
        ";".join(signed_names),
        request.headers["x-amz-content-sha256"],
    ]
    moment = request.headers["x-amz-date"]
    scope = [moment[:8], REGION, "s3", "aws4_request"]
    digest = hashlib.sha256("\n".join(canonical).encode()).hexdigest()
    key = f"AWS4{SECRET}".encode()
    for text in (*scope, f"AWS4-HMAC-SHA256\n{moment}\n{'/'.join(scope)}\n{digest}"):
        key = hmac.digest(key, text.encode(), "sha256")
    credential = "/".join([KEY_ID, *scope])
    return f"AWS4-HMAC-SHA256 Credential={credential}, SignedHeaders={canonical[4]}, Signature={key.hex()}"


def signed(method: str, target: str, port: int, body: bytes = b"") -> Request:
    headers = {
        "host": f"{LOOPBACK}:{port}",
        "x-amz-content-sha256": hashlib.sha256(body).hexdigest(),
        "x-amz-date": time.strftime("%Y%m%dT%H%M%SZ", time.gmtime()),
    }
    request = Request(method, target, headers, body)
    headers["authorization"] = authorization(request, sorted(headers))
    return request
