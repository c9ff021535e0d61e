"""A wrong name, key, endpoint or server gets a message that names the cause, and no credential."""

import socket
import ssl
import subprocess

from support.contexts import entered
from support.places import BUILD, GENERATED, ROOT
from support.s3.cases import S3Test
from support.s3.mock import Bucket
from support.s3.signing import BUCKET, SECRET
from support.s3.wire import LOOPBACK, Reply, error, serving
from support.stores import numbered_record
from support.toolchain import LAYER_LIBRARIES, STRICT, Toolchain


class Refusals(S3Test):
    def setUp(self):
        super().setUp()
        self.bucket = Bucket()
        self.server = entered(serving(self.bucket), self.addCleanup)
        self.use_server(self.server.url)

    def init_fails(self, cause, code="IO_ERROR"):
        self.assertIn(cause, self.refused(code, *self.store, "init"))

    def test_names(self):
        for url, cause in (
            ("s3://", "the bucket's name"),
            ("s3:///a", "the bucket's name"),
            ("s3://../a", "the bucket's name"),
            ("s3://a?b/c", "the bucket's name"),
            (f"s3://key:{SECRET}@{BUCKET}/a", "the bucket's name"),
            (f"s3://{BUCKET}/a/../b", '".."'),
            (f"s3://{BUCKET}/a//b", "empty"),
            (f"s3://{BUCKET}/a\r", "a control character"),
            (f"s3://{BUCKET}/\udce9", "not UTF-8"),
            (f"s3://{BUCKET}/{'a' * 1000}", "too long"),
            (f"S3://{BUCKET}/a", "s3://BUCKET/PREFIX or a folder"),
            (f"s3:/{BUCKET}/a", "s3://BUCKET/PREFIX or a folder"),
            (f"gs://{BUCKET}/a", "s3://BUCKET/PREFIX or a folder"),
        ):
            done = subprocess.run(
                [self.program, "store", "--root", url, "init"],
                cwd=self.work,
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            )
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)
            self.assertNotIn(SECRET, done.stderr)
        self.assertEqual((self.server.requests, [*self.work.iterdir()]), ([], []))

    def test_variables_that_cannot_be_used(self):
        address = self.server.url.removeprefix("http://")
        for name, value, cause in (
            ("AWS_ACCESS_KEY_ID", "", "is not set"),
            ("AWS_SECRET_ACCESS_KEY", "", "is not set"),
            ("AWS_SECRET_ACCESS_KEY", f"{SECRET}\r", "holds a space, a line end"),
            ("AWS_SESSION_TOKEN", "token\nx-other: header", "holds a space, a line end"),
            ("AWS_REGION", "us:east", "must look like"),
            ("AWS_ENDPOINT_URL", address, "must look like"),
            ("AWS_ENDPOINT_URL", f"ftp://{address}", "must look like"),
            ("AWS_ENDPOINT_URL", f"http://user:password@{address}", "must look like"),
        ):
            self.use_server(self.server.url, **{name: value})
            self.init_fails(f"{name} {cause}", "STORE_PATH_INVALID")
        self.assertEqual(self.server.requests, [])

    def test_credentials_that_the_server_refuses(self):
        for name, cause in (
            ("AWS_ACCESS_KEY_ID", "does not know AWS_ACCESS_KEY_ID"),
            ("AWS_SECRET_ACCESS_KEY", "AWS_SECRET_ACCESS_KEY does not go with"),
            ("AWS_SESSION_TOKEN", "AWS_SESSION_TOKEN is not valid"),
            ("AWS_REGION", "the bucket is in us-east-1"),
        ):
            self.use_server(self.server.url, **{name: "mistaken"})
            self.server.requests.clear()
            self.init_fails(cause)
            self.assertEqual(len(self.server.requests), 1)

    def test_a_session_token_is_sent_and_signed(self):
        self.bucket.session_token = "a+b/c=" * 300
        self.use_server(f"{self.server.url}/", AWS_SESSION_TOKEN=self.bucket.session_token)
        self.output(*self.store, "init")

    def test_a_missing_bucket_and_a_missing_store(self):
        self.assertIn("no store", self.refused("STORE_PATH_INVALID", *self.store, "check"))
        self.store = ("store", "--root", "s3://another/place")
        self.init_fails("s3://another/place: there is no such bucket")

    def test_a_closed_port(self):
        with socket.socket() as closed:
            closed.bind((LOOPBACK, 0))
            self.use_server(f"http://{LOOPBACK}:{closed.getsockname()[1]}")
            self.assertIn(b"the server cannot be reached", self.drive("put", self.url, 200, 0).stderr)

    def test_an_endpoint_that_is_no_s3(self):
        for reply in (Reply(404, b"<html>Not found</html>"), Reply(200, b"<html>Welcome</html>")):
            self.server.handler = lambda _, reply=reply: reply
            self.init_fails("check AWS_ENDPOINT_URL")
        self.server.handler = lambda _: Reply(200, bytes(9 << 20))
        self.init_fails("far longer")

    def test_a_redirect_is_not_followed(self):
        self.server.handler = lambda _: Reply(307, headers={"location": f"{self.server.url}/elsewhere"})
        self.init_fails("the server redirects")
        self.assertEqual(len(self.server.requests), 1)

    def test_a_server_that_ignores_a_condition_gets_no_store_and_changes_none(self):
        for header in ("If-None-Match", "If-Match"):
            self.bucket.objects.clear()
            self.bucket.ignored_headers = (header.lower(),)
            self.init_fails(f"the server ignores {header},")
            self.assertEqual(self.bucket.objects, {})

            self.bucket.ignored_headers = ()
            self.output(*self.store, "init")
            self.output(*self.putting(), given=numbered_record(1))
            before = dict(self.bucket.objects)
            self.bucket.ignored_headers = (header.lower(),)
            self.assertIn(header, self.refused("IO_ERROR", *self.putting(), given=numbered_record(2)))
            self.assertEqual(self.bucket.objects, before)
            self.output(*self.store, "sync", self.folder() / "rescued")

    def test_a_server_without_conditions(self):
        self.server.handler = lambda request: (
            error(501, "NotImplemented") if "if-none-match" in request.headers else self.bucket(request)
        )
        self.init_fails("conditional writes")

    def serve_tls(self, name):
        key, certificate = self.work / "key.pem", self.work / "certificate.pem"
        making = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=tests -addext"
        )
        command = [*making.split(), f"subjectAltName={name}", "-keyout", key, "-out", certificate]
        subprocess.run(command, capture_output=True, check=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        return entered(serving(self.bucket, tls), self.addCleanup), str(certificate)

    def test_tls_needs_a_trusted_certificate_for_that_host(self):
        server, certificate = self.serve_tls("DNS:another.invalid")
        self.use_server(server.url, AWS_CA_BUNDLE=certificate)
        self.init_fails("certificate is not trusted")
        server, certificate = self.serve_tls(f"IP:{LOOPBACK}")
        self.use_server(server.url)
        self.init_fails("certificate is not trusted")
        self.use_server(server.url, AWS_CA_BUNDLE=f"{certificate}.missing")
        self.init_fails("AWS_CA_BUNDLE")
        self.assertEqual(server.requests, [])
        self.use_server(server.url, AWS_CA_BUNDLE=certificate)
        self.output(*self.store, "init")

    def test_the_command_loads_libcurl_only_for_s3(self):
        self.assertNotIn("curl", subprocess.check_output(["readelf", "--dynamic", self.program], text=True))

    def test_a_machine_without_libcurl(self):
        (self.work / "libcurl.so.4").write_text("no library")
        self.use_server(self.server.url, LD_LIBRARY_PATH=str(self.work))
        self.init_fails("S3 needs libcurl 7.87 or later")
        self.output("store", "--root", self.work / "local", "init")

    def test_a_command_that_was_built_without_s3(self):
        self.program = self.work / "ferrule"
        sources = (ROOT / "tools/ferrule/storage_ports.c", BUILD / "tools/ferrule/ferrule_main.c")
        libraries = [path for path in BUILD.glob("runtime/*.a") if path.name != "libferrule_s3.a"]
        uses_openssl = "FERRULE_OPENSSL:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
        Toolchain("gcc", STRICT).run(
            *(f"-I{GENERATED}", f"-I{ROOT / 'tools/ferrule'}", *sources, "-Wl,--start-group"),
            *(BUILD / "tools/ferrule/libferrule_cli.a", *libraries, "-Wl,--end-group", *LAYER_LIBRARIES),
            *(*["-lcrypto"] * uses_openssl, "-o", self.program),
        )
        self.init_fails("built without S3", "STORE_PATH_INVALID")
