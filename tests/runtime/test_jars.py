import hashlib
import shutil
import ssl
import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from edward.config import Settings
from edward.errors import Unavailable
from edward.runtime.jars import fetch_jars

JAR = b"the bytes of a jar " * 1000


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/org/example/tool/1.0/tool-1.0.jar":
            return self.send_error(404)
        self.server.downloads += 1
        self.send_response(200)
        self.send_header("Content-Length", str(len(JAR)))
        self.end_headers()
        self.wfile.write(self.server.bodies.pop(0) if self.server.bodies else JAR)
        return None

    def log_message(self, *args):
        pass


@pytest.fixture
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.downloads, server.bodies = 0, []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(tmp_path, mirror):
    lock = tmp_path / "jars.txt"
    lock.write_text(f"org.example:tool:1.0 {hashlib.sha256(JAR).hexdigest()}\n")
    settings = Settings(MAVEN_MIRROR=f"http://me:hunter2@127.0.0.1:{mirror.server_port}/")
    return lambda *progress: fetch_jars("the tool", lock, settings, tmp_path / "cache", *progress)[0]


def test_a_jar_is_downloaded_once_with_progress(fetch, mirror):
    steps = []
    assert fetch(lambda *step: steps.append(step)).read_bytes() == JAR
    fetch(lambda *step: steps.append(step))
    assert steps == [("downloading the tool", 0), ("downloading the tool", 1)]
    assert mirror.downloads == 1


def test_a_download_that_is_cut_off_is_tried_again(fetch, mirror):
    mirror.bodies = [JAR[:9000]]
    assert fetch().read_bytes() == JAR


def test_downloads_that_keep_failing_get_one_sentence_and_the_next_run_mends_it(fetch, mirror):
    mirror.bodies = [JAR[:9000]] * 3
    with pytest.raises(Unavailable, match="could not download the tool; check the network") as failure:
        fetch()
    assert "hunter2" not in str(failure.value)
    assert fetch().read_bytes() == JAR


def test_a_jar_with_another_hash_is_refused_and_not_kept(fetch, mirror, tmp_path):
    mirror.bodies = [JAR.upper()] * 3
    with pytest.raises(Unavailable, match="does not match its pinned hash"):
        fetch()
    assert not list(tmp_path.rglob("*.jar"))


def test_a_jar_damaged_in_the_cache_is_replaced(fetch):
    fetch().write_bytes(JAR[:10])
    assert fetch().read_bytes() == JAR


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_certificate_is_named_until_the_system_trusts_it(tmp_path, monkeypatch):
    pem, lock = tmp_path / "company.pem", tmp_path / "jars.txt"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mirror -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    lock.write_text(f"org.example:tool:1.0 {hashlib.sha256(JAR).hexdigest()}\n")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.downloads, server.bodies = 0, []
        server.socket = context.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        settings = Settings(MAVEN_MIRROR=f"https://127.0.0.1:{server.server_port}/")
        try:
            with pytest.raises(Unavailable, match="does not trust the server's certificate"):
                fetch_jars("the tool", lock, settings, tmp_path / "cache")
            monkeypatch.setenv("SSL_CERT_FILE", str(pem))
            assert fetch_jars("the tool", lock, settings, tmp_path / "cache")[0].read_bytes() == JAR
        finally:
            server.shutdown()
