"""One bucket in memory, which answers as S3's reference says and is as strict about signatures."""

import base64
import hashlib
import re
import threading
from dataclasses import dataclass, field
from urllib.parse import quote_plus
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from support.s3.signing import BUCKET, KEY_ID, REGION, authorization
from support.s3.wire import Reply, Request, error


def tag_of(data: bytes) -> str:
    return f'"{hashlib.md5(data).hexdigest()}"'


def _xml(root: str, content: str) -> Reply:
    return Reply(200, f'<{root} xmlns="http://s3.amazonaws.com/doc/2006-03-01/">{content}</{root}>'.encode())


@dataclass
class Bucket:
    objects: dict[str, bytes] = field(default_factory=dict)
    uploads: dict[str, dict[int, bytes]] = field(default_factory=dict)
    upload_count: int = 0
    page_size: int = 1000
    encodes_keys: bool = True
    ignored_headers: tuple[str, ...] = ()
    session_token: str | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def __call__(self, request: Request) -> Reply:
        _, bucket, key = request.path.split("/", 2)
        if refusal := self._authenticate(request):
            return refusal
        if bucket != BUCKET:
            return error(404, "NoSuchBucket")
        checksum = base64.b64encode(hashlib.md5(request.body).digest()).decode()
        if request.headers.get("content-md5", checksum) != checksum:
            return error(400, "BadDigest")
        headers = {name: value for name, value in request.headers.items() if name not in self.ignored_headers}
        request = Request(request.method, request.target, headers, request.body)
        with self.lock:
            if not key:
                return self._list(request.query)
            return self._serve_upload(key, request) if request.query else self._serve_object(key, request)

    def _authenticate(self, request: Request) -> Reply | None:
        """Like S3's, its messages quote the request."""
        stated = request.headers["authorization"]
        key_id, _, region = re.findall(r"Credential=([^,]*)", stated)[0].split("/")[:3]
        names = re.findall(r"SignedHeaders=([^,]*)", stated)[0].split(";")
        if key_id != KEY_ID:
            return error(403, "InvalidAccessKeyId", str(request.headers))
        if region != REGION:
            return Reply(
                400, error(400, "AuthorizationHeaderMalformed").body, {"x-amz-bucket-region": REGION}
            )
        if request.headers.get("x-amz-security-token") != self.session_token:
            return error(400, "InvalidToken", str(request.headers))
        needed = {
            name for name in request.headers if name.startswith("x-amz-") or name in ("host", "content-md5")
        }
        if not needed <= set(names) <= set(request.headers) or stated != authorization(
            request, sorted(names)
        ):
            return error(403, "SignatureDoesNotMatch", str(request.headers))
        return None

    def _failed_condition(self, key: str, request: Request) -> Reply | None:
        wanted = request.headers.get("if-match")
        if wanted and key not in self.objects:
            return error(404, "NoSuchKey")
        if wanted and wanted != tag_of(self.objects[key]):
            return error(412, "PreconditionFailed")
        if request.headers.get("if-none-match") == "*" and key in self.objects:
            return error(412, "PreconditionFailed")
        return None

    def _serve_object(self, key: str, request: Request) -> Reply:
        if refusal := self._failed_condition(key, request):
            return refusal
        if request.method == "PUT":
            self.objects[key] = request.body
            return Reply(200, headers={"etag": tag_of(request.body)})
        if request.method == "DELETE":
            self.objects.pop(key, None)
            return Reply(204)
        if key not in self.objects:
            return error(404, "NoSuchKey")
        data = self.objects[key]
        if "range" not in request.headers:
            return Reply(200, data, {"etag": tag_of(data)})
        first, last = map(int, request.headers["range"].removeprefix("bytes=").split("-"))
        if first >= len(data):
            return error(416, "InvalidRange")
        extent = f"bytes {first}-{min(last, len(data) - 1)}/{len(data)}"
        return Reply(206, data[first : last + 1], {"etag": tag_of(data), "content-range": extent})

    def _serve_upload(self, key: str, request: Request) -> Reply:
        query = request.query
        if "uploads" in query:
            self.upload_count += 1
            name = f"a+b/c&d={self.upload_count}"
            self.uploads[name] = {}
            return _xml("InitiateMultipartUploadResult", f"<UploadId>{escape(name)}</UploadId>")
        parts = self.uploads.get(query["uploadId"])
        if parts is None:
            return error(404, "NoSuchUpload")
        if request.method == "PUT":
            if not 1 <= int(query["partNumber"]) <= 10000:
                return error(400, "InvalidArgument")
            parts[int(query["partNumber"])] = request.body
            return Reply(200, headers={"etag": tag_of(request.body)})
        reply = self._complete(key, request, parts) if request.method == "POST" else Reply(204)
        if reply.status < 300:
            del self.uploads[query["uploadId"]]
        return reply

    def _complete(self, key: str, request: Request, parts: dict[int, bytes]) -> Reply:
        listed = [
            (int(part.findtext("{*}PartNumber", "")), part.findtext("{*}ETag"))
            for part in ElementTree.fromstring(request.body)
        ]
        if listed != [(number, tag_of(parts[number])) for number in sorted(parts)]:
            return error(400, "InvalidPart")
        if refusal := self._failed_condition(key, request):
            return refusal
        self.objects[key] = b"".join(parts[number] for number in sorted(parts))
        return _xml("CompleteMultipartUploadResult", f"<Key>{escape(key)}</Key>")

    def _list(self, query: dict[str, str]) -> Reply:
        assert (query["list-type"], query["delimiter"]) == ("2", "/")
        prefix = query["prefix"]
        below = (key.removeprefix(prefix) for key in self.objects if key.startswith(prefix))
        after = base64.b64decode(query.get("continuation-token", "")).decode()
        names = sorted(
            name for name in {prefix + "".join(rest.partition("/")[:2]) for rest in below} if name > after
        )
        page = names[: self.page_size]
        is_encoded = self.encodes_keys and query.get("encoding-type") == "url"

        def spelt(text: str) -> str:
            return quote_plus(text, safe="/") if is_encoded else escape(text, {'"': "&#34;", "'": "&apos;"})

        content = f"<Prefix>{spelt(prefix)}</Prefix><IsTruncated>{str(page != names).lower()}</IsTruncated>"
        if page != names:
            token = base64.b64encode(page[-1].encode()).decode()
            content += f"<NextContinuationToken>{token}</NextContinuationToken>"
        for name in page:
            is_folder = name.endswith("/") and name != prefix
            entry, member = ("CommonPrefixes", "Prefix") if is_folder else ("Contents", "Key")
            size = "" if is_folder else f"<Size>{len(self.objects[name])}</Size>"
            content += f"<{entry}><{member}>{spelt(name)}</{member}>{size}</{entry}>"
        return _xml("ListBucketResult", content + "<EncodingType>url</EncodingType>" * is_encoded)
