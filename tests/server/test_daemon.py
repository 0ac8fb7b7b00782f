"""Real daemons, driven as a user drives them. One set of servers is shared, and the last test stops it."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit
from zipfile import ZipFile

import neo4j
import psutil
import pytest

from benchmarks.soak import soak
from edward.client.connection import Connection
from edward.client.local import LocalDaemon
from edward.home import Home
from edward.runtime.child import Child
from edward.runtime.folders import spare_folder, store_folder

CHROMIUM = Path("/usr/bin/chromium")
PRIVATE = "Zanzibar marmalade reminds me of grandmother"


def edward(home, *arguments):
    environment = os.environ | {"EDWARD_HOME": str(home.path), "EDWARD_CACHE": str(home.cache)}
    command = [sys.executable, "-m", "edward", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)


def reply(home, *arguments):
    finished = edward(home, *arguments, "--json")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return json.loads(finished.stdout)


def processes_in(home):
    here = psutil.process_iter(["cwd"])
    return [each for each in here if each.info["cwd"] and Path(each.info["cwd"]).is_relative_to(home.path)]


def save_settings(home, **settings):
    home.create()
    home.env_file.write_text("".join(f"EDWARD_{name}={value}\n" for name, value in settings.items()))


@pytest.fixture(scope="module")
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        yield stranger.getsockname()[1]


@pytest.fixture(scope="module")
def bystander():
    with subprocess.Popen(["sleep", "3600"]) as process:
        yield process
        process.kill()


@pytest.fixture(scope="module")
def home(tmp_path_factory, taken_port, bystander):
    """Started by two commands at once, with its port taken and pid files that name a bystander."""
    home = Home(tmp_path_factory.mktemp("daemon") / "Zoë's home", Home.from_env().cache)
    save_settings(home, PORT=taken_port)
    stale = {"pid": bystander.pid, "created": 1.0, "recipe": "", "version": "0.0.1", "state": "ready"}
    for name in ("daemon.json", "neo4j/store/process.json", "redis/process.json"):
        (home.path / name).parent.mkdir(parents=True, exist_ok=True)
        (home.path / name).write_text(json.dumps(stale))
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("EDWARD_") and "MIRROR" not in name]:
            patch.delenv(name)
        try:
            with ThreadPoolExecutor() as pool:
                list(pool.map(lambda text: reply(home, "ingest", text), [PRIVATE, PRIVATE.upper()]))
            yield home
        finally:
            LocalDaemon(home).stop()


@pytest.fixture
def guest(home, tmp_path):
    """Another home, for which the servers of the first are the user's own."""
    guest = Home(tmp_path / "guest", home.cache)
    servers = LocalDaemon(home).ready().servers
    settings = {name.upper(): servers[name] for name in ("neo4j_uri", "neo4j_password", "redis_url")}
    save_settings(guest, PORT=0, **settings)
    yield guest
    LocalDaemon(guest).stop()


def test_two_commands_at_once_share_one_set_of_processes(home):
    status = reply(home, "status")
    assert status["lines"] == 2
    assert {process.pid for process in processes_in(home)} == set(status["pids"].values())


def test_a_taken_port_and_stale_pid_files_harm_nobody(home, taken_port, bystander):
    assert urlsplit(reply(home, "credentials")["url"]).port != taken_port
    assert bystander.poll() is None


def test_all_listen_on_loopback_and_show_no_secret(home):
    credentials = reply(home, "credentials")
    secrets = [
        credentials["token"],
        credentials["neo4j_password"],
        urlsplit(credentials["redis_url"]).password,
    ]
    for process in processes_in(home):
        hosts = {each.laddr.ip for each in process.net_connections() if each.status == psutil.CONN_LISTEN}
        assert {host.removeprefix("::ffff:") for host in hosts} == {"127.0.0.1"}
        assert not any(secret in " ".join(process.cmdline()) for secret in secrets)
    assert home.path.stat().st_mode & 0o777 == 0o700
    logs = "".join(log.read_text() for log in home.path.rglob("*.log"))
    assert "Listening at" in logs
    assert (
        json.loads(home.log.with_name("access.log").read_text().splitlines()[0])["route"] == "POST /capture"
    )
    assert not any(word in logs.lower() for word in [*secrets, "zanzibar"])


def test_neo4j_reports_nothing_to_its_makers(home):
    credentials = reply(home, "credentials")
    switches = ["dbms.usage_report.enabled", "client.allow_telemetry", "server.bolt.telemetry.enabled"]
    login = (credentials["neo4j_user"], credentials["neo4j_password"])
    with neo4j.GraphDatabase.driver(credentials["neo4j_uri"], auth=login) as driver:
        rows = driver.execute_query("SHOW SETTINGS $names YIELD value", names=switches).records
    assert [row["value"] for row in rows] == ["false"] * 3


def test_a_second_daemon_in_one_home_is_refused(home):
    finished = edward(home, "serve")
    assert finished.returncode == 1
    assert "already running" in finished.stderr


def test_the_doctor_finds_a_healthy_home_healthy(home):
    checks = reply(home, "doctor", "--deep")["checks"]
    assert {"Daemon", "Neo4j", "Redis", "Jars", "Graph"} <= {check["part"] for check in checks if check["ok"]}


def test_the_doctor_names_a_misspelt_setting(guest):
    save_settings(guest, NEO4J_URL="bolt://neo4j.invalid")
    finished = edward(guest, "doctor")
    assert finished.returncode == 1
    assert "did you mean EDWARD_NEO4J_URI?" in finished.stdout


@pytest.mark.parametrize(
    ("name", "value", "sentence"),
    [
        ("NEO4J_PASSWORD", "wrong", "Neo4j refused the password"),
        ("REDIS_URL", "redis://127.0.0.1:{closed}", "Redis cannot be"),
    ],
)
def test_a_start_that_fails_says_why_in_one_sentence(guest, monkeypatch, name, value, sentence):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(f"EDWARD_{name}", value.format(closed=closed.getsockname()[1]))
        finished = edward(guest, "ingest", "Never stored")
    [said] = finished.stderr.splitlines()
    assert (finished.returncode, finished.stdout) == (1, "")
    assert sentence in said


def test_a_newer_client_replaces_the_daemon_once_and_no_write_fails(guest, monkeypatch):
    older, enough, sent = Connection(guest), Event(), []
    before = older.call("GET", "/status")["pids"]
    assert before["neo4j"] is None

    def write():
        while not enough.wait(0.01):
            event = {"id": str(len(sent)), "text": "Written during an upgrade"}
            sent.append(older.call("POST", "/capture", {"mind": "upgrade", "events": [event]}))

    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        # Both clients share this process and so its version; the older must not act on the new one.
        older.local._upgraded = True
        monkeypatch.setattr("edward.client.local.VERSION", "99.0.0")
        newer = Connection(guest)
        try:
            after = newer.call("GET", "/status")["pids"]["daemon"]
        finally:
            enough.set()
        writing.result()
    assert before["daemon"] != after == newer.local.ready().pid
    assert newer.call("GET", "/status", {"mind": "upgrade"})["lines"] == len(sent)


def test_a_request_in_flight_is_finished_after_sigterm(guest):
    local = LocalDaemon(guest)
    daemon = local.ready()
    body = json.dumps({"mind": "drain", "events": [{"text": "The last line"}]}).encode()
    head = f"POST /capture HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {daemon.token}\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(daemon.url).port)) as client:
        client.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        assert b"100 Continue" in client.recv(100)
        os.kill(daemon.pid, signal.SIGTERM)
        while local.presence().state == "ready":
            time.sleep(0.01)
        client.sendall(body)
        assert client.recv(100).startswith(b"HTTP/1.1 200")


@pytest.mark.skipif(not CHROMIUM.exists(), reason="needs Chromium")
def test_neo4j_browser_draws_the_graph_and_calls_no_other_host(home):
    from playwright.sync_api import sync_playwright

    login, hosts = reply(home, "browser", "--no-open"), set()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as chromium:
        page = chromium.new_page()
        page.set_default_timeout(90_000)
        page.route("**/*", lambda route: only_loopback(route, hosts))
        page.goto(login["url"])
        page.get_by_test_id("password").fill(login["password"])
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected as user").wait_for()
        page.get_by_test_id("editor-Run").click()
        page.locator("g.node", has_text="zanzibar").wait_for()
    assert hosts == {"127.0.0.1"}


def only_loopback(route, hosts):
    hosts.add(host := urlsplit(route.request.url).hostname)
    return route.continue_() if host == "127.0.0.1" else route.abort()


def test_k2_k5_kills_under_writes_lose_nothing_and_the_servers_are_adopted(home):
    before = reply(home, "status")["pids"]
    assert soak(home, rounds=1, seed=1).faults == []
    assert reply(home, "status")["pids"] | {"daemon": 0} == before | {"daemon": 0}
    report = soak(home, rounds=3, seed=2)
    assert report.faults == []
    assert len(report.acknowledged) > 10


@pytest.mark.skipif(sys.platform != "linux", reason="limits the file size of a running process")
def test_after_a_write_that_did_not_fit_on_the_disk_the_next_command_recovers(home):
    reply(home, "ingest", "Before the disk filled", "--mind", "full")
    reply(home, "snapshot", "--mind", "full")
    java = psutil.Process(reply(home, "status")["pids"]["neo4j"])
    log = max((store_folder(home) / "data/transactions/neo4j").glob("neostore.transaction.db.*"))
    java.rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + 100, psutil.RLIM_INFINITY))
    # It is refused, unless Neo4j is restarted soon enough for the daemon to try again.
    acknowledged = edward(home, "ingest", "Torn in two", "--mind", "full").returncode == 0
    with suppress(psutil.NoSuchProcess):
        java.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    reply(home, "ingest", "After space was freed", "--mind", "full")
    status = reply(home, "status", "--mind", "full")
    assert status["pids"]["neo4j"] != java.pid
    assert status["lines"] == 2 + acknowledged


def files_with(home, word):
    files = (path for path in home.path.rglob("*") if path.is_file())
    return [path for path in files if word in unpacked(path).lower()]


def unpacked(path):
    if path.suffix != ".zip":
        return path.read_bytes()
    with ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_a_crash_while_compacting_loses_nothing_and_leaves_no_second_store(home):
    before = reply(home, "minds")
    daemon = LocalDaemon(home).ready()
    with ThreadPoolExecutor() as pool:
        compacting = pool.submit(edward, home, "compact")
        while not (Child(spare_folder(home)).pid or compacting.done()):
            time.sleep(0.05)
        os.kill(daemon.pid, signal.SIGKILL)
    assert "broke off" in compacting.result().stderr
    assert reply(home, "minds") == before
    assert len(processes_in(home)) == 3
    assert not spare_folder(home).exists()


def test_compacting_erases_what_was_forgotten_and_keeps_all_else_while_clients_go_on(home, wait_until):
    connection, enough, written = Connection(home), Event(), []

    def post(path, **fields):
        return connection.call("POST", path, fields)

    def exported():
        return b"".join(connection.stream("GET", "/export", {"format": "graphml"}))

    def use():
        while not enough.wait(0.2):
            assert post("/recall", query="marmalade", reinforce=False)["nodes"]
            written.extend(post("/capture", mind="busy", events=[{"text": "Written meanwhile"}])["ids"])

    secret = post("/capture", events=[{"text": "My name is Quillfeather and I love marmalade"}])["ids"]
    post("/capture", mind="gone", events=[{"text": "Quillfeather wrote here too"}])
    reply(home, "snapshot")
    post("/imports/finish", **post("/imports/begin", name="Calls for a backup"))
    wait_until(lambda: any(path.suffix == ".zip" for path in files_with(home, b"quillfeather")))
    post("/forget", ids=secret)
    post("/minds/delete", mind="gone")
    token = post("/tokens", name="reader", actions=["read"], minds=["default"])["token"]
    sign_in = post("/explorer/sign-in", code=post("/explorer/code")["code"])["token"]
    graph, credentials = exported(), reply(home, "credentials")
    assert files_with(home, b"quillfeather")
    assert (store_folder(home) / "data" / "erased").exists()
    with ThreadPoolExecutor() as pool:
        using = pool.submit(use)
        try:
            reply(home, "compact")
        finally:
            enough.set()
        using.result()
    assert files_with(home, b"quillfeather") == []
    assert len(exported().splitlines()) == len(graph.splitlines())
    assert reply(home, "credentials") == credentials
    for kept in (token, sign_in):
        assert Connection(url=credentials["url"], token=kept).call("GET", "/status")["lines"] == 2
    busy = connection.call("GET", "/invariants", {"mind": "busy"})
    assert (busy["broken"], busy["lines"]) == ([], len(written))


def test_compacting_a_store_of_the_users_own_says_what_to_do_instead(guest):
    finished = edward(guest, "compact")
    assert finished.returncode == 1
    assert "only the Neo4j that it runs itself" in finished.stderr


def test_a_store_deleted_in_use_is_noticed_and_restored_up_to_its_last_line(home, wait_until):
    reply(home, "ingest", "Written just before the loss")
    before = {mind["name"]: mind["lines"] for mind in reply(home, "minds")["minds"]}
    shutil.rmtree(store_folder(home))
    wait_until(lambda: not processes_in(home))
    for command in ("status", "doctor"):
        finished = edward(home, command)
        assert finished.returncode == 1
        assert "is gone. Run `edward restore`" in finished.stderr + finished.stdout
    assert not store_folder(home).exists()
    assert {mind["mind"]: mind["lines"] for mind in reply(home, "restore", "--yes")["minds"]} == before
    assert "store is sound" in edward(home, "restore", "--yes").stderr


def test_a_store_that_neo4j_cannot_open_is_set_aside_and_a_forget_since_the_backup_holds(home):
    [line] = reply(home, "recall", "just before the loss", "-k", "1")["nodes"]
    reply(home, "forget", line["id"], "--yes")
    status = reply(home, "status")
    for name in ("daemon", "neo4j"):
        os.kill(status["pids"][name], signal.SIGKILL)
    shutil.rmtree(store_folder(home) / "data/transactions/neo4j")
    assert re.search(
        r"is damaged: .*Transaction logs are missing.*Run `edward restore`", edward(home, "status").stderr
    )
    assert re.search(r"backup is \d+ \w+ old", edward(home, "restore", "--yes").stderr)
    assert reply(home, "status")["lines"] == status["lines"] > 0
    assert list(home.path.glob("set-aside/*/store/data"))


def test_stop_leaves_no_process_even_after_the_daemon_was_killed(home):
    os.kill(reply(home, "status")["pids"]["daemon"], signal.SIGKILL)
    assert reply(home, "stop") == {"stopped": True}
    assert processes_in(home) == []
    assert reply(home, "stop") == {"stopped": False}
