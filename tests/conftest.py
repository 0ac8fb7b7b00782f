"""One Neo4j and one Redis for the run, and a fresh mind for each test.

The servers are Edward's own. EDWARD_TEST_CONTAINERS=1 starts them with testcontainers instead, and
EDWARD_NEO4J_URI with EDWARD_REDIS_URL names a pair that is already running.
"""

import logging
import math
import os
import secrets
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx2
import neo4j
import pytest
import uvicorn
from hypothesis import settings as hypothesis_settings

from edward.config import Settings
from edward.engine import jobs, learner
from edward.engine.locks import holds_a_lock
from edward.home import Home
from edward.models.catalogue import MULTILINGUAL, READER
from edward.models.embedder import Embedder
from edward.models.encoder import Encoder
from edward.models.files import prepare
from edward.models.llm import LanguageModel
from edward.requests.lines import Capture
from edward.runtime.addresses import Addresses
from edward.runtime.servers import Servers
from edward.server.app import create_app
from edward.services import minds
from edward.services.brain import EdwardBrain

TOKEN = "token-for-tests"

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def quick_learner():
    """The learner gathers lines for half a second, which hundreds of tests would each wait for."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learner, "GATHER_SECONDS", 0.02)
        yield


@pytest.fixture(scope="session", autouse=True)
def whole_purges():
    """A delete leaves what takes over a few seconds to the daemon's upkeep, which tests do not start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(minds, "PURGE_SECONDS", math.inf)
        yield


@pytest.fixture(autouse=True)
def no_background_fault():
    """A background thread logs its exception and goes on, so the log is where a test can see it."""
    faults = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = faults.append
    jobs.log.addHandler(handler)
    yield faults
    jobs.log.removeHandler(handler)
    for fault in faults:
        raise AssertionError(fault.getMessage()) from fault.exc_info[1]


@pytest.fixture(scope="session", autouse=True)
def no_model_under_a_lock():
    def checked(run):
        def running(*arguments, **options):
            assert not holds_a_lock(), "A model ran while a mind's lock was held."
            return run(*arguments, **options)

        return running

    with pytest.MonkeyPatch.context() as patch:
        for owner, method in ((Embedder, "tokenized"), (Encoder, "states"), (LanguageModel, "stream")):
            patch.setattr(owner, method, checked(getattr(owner, method)))
        yield


@pytest.fixture(scope="session")
def wait_until():
    def wait_until(condition, seconds=90):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)

    return wait_until


class Clock:
    """The real time, until a test moves it."""

    def __init__(self):
        self.stopped_at = None

    def __call__(self):
        return time.time() if self.stopped_at is None else self.stopped_at

    def advance(self, seconds=0, days=0):
        self.stopped_at = self() + seconds + days * 86_400


@pytest.fixture(scope="session")
def cache():
    """It holds the multilingual model, so that no test races its download."""
    cache = Home.from_env().cache
    prepare(MULTILINGUAL, cache)
    prepare(READER, cache)
    return cache


@pytest.fixture(scope="session")
def addresses(tmp_path_factory, cache):
    if os.environ.get("EDWARD_TEST_CONTAINERS") == "1":
        yield from _containers()
        return
    servers = Servers(Settings(), Home(tmp_path_factory.mktemp("servers"), cache))
    try:
        yield servers.start()
    finally:
        servers.stop()


def _containers():
    from testcontainers.neo4j import Neo4jContainer
    from testcontainers.redis import RedisContainer

    with Neo4jContainer("neo4j:5.26-community") as graph, RedisContainer("redis:8") as redis:
        url = f"redis://{redis.get_container_host_ip()}:{redis.get_exposed_port(redis.port)}"
        yield Addresses(graph.get_connection_url(), graph.username, graph.password, "neo4j", url)


@pytest.fixture(scope="session")
def open_brain(addresses, cache):
    """Opens another brain on the same servers, as a second daemon would, with any settings changed."""

    @contextmanager
    def opened(clock=time.time, **changed):
        brain = EdwardBrain(
            Settings(**{"SLEEP_EVERY_HOURS": 0, "WORKERS": 0, **changed}), addresses, cache, clock
        )
        # Upkeep reaches every mind in the store, so it is not started: tests call the jobs that they mean.
        brain.start()
        try:
            yield brain
        finally:
            brain.close()

    return opened


@pytest.fixture(scope="session")
def brain(open_brain):
    with open_brain(Clock()) as brain:
        yield brain


@pytest.fixture
def clock(brain):
    """The brain's clock, stopped."""
    brain.engine.clock.advance()
    yield brain.engine.clock
    brain.engine.clock.stopped_at = None


@pytest.fixture
def mind():
    return f"test-{secrets.token_hex(6)}"


@pytest.fixture
def tell(brain, mind):
    """Stores texts or events in the test's mind, and returns their ids. Keywords apply to each."""

    def tell(*said, mind=mind, **fields):
        events = [{**fields, **({"text": one} if isinstance(one, str) else one)} for one in said]
        return brain.handle(Capture(mind=mind, events=events))["ids"]

    return tell


@pytest.fixture(scope="session")
def driver(addresses):
    with neo4j.GraphDatabase.driver(
        addresses.neo4j_uri,
        auth=(addresses.neo4j_user, addresses.neo4j_password),
        notifications_min_severity="OFF",
    ) as driver:
        yield driver


@pytest.fixture
def cypher(brain, driver, mind, wait_until):
    """Runs a query once the learner has learned everything, with `$mind` set to its uid."""

    def cypher(query, mind=mind, **parameters):
        held = brain.engine.minds.get(mind)
        wait_until(lambda: not brain.engine.minds.get(mind).pending)
        return [row.data() for row in driver.execute_query(query, {"mind": held.uid, **parameters}).records]

    return cypher


@pytest.fixture(scope="session")
def serve():
    """Serves a brain over HTTP on a free loopback port, and gives the URL."""

    @contextmanager
    def serving(brain):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            app = create_app(brain, brain.settings, TOKEN)
            server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.should_exit = True
                thread.join()

    return serving


@pytest.fixture(scope="session")
def url(serve, brain):
    with serve(brain) as url:
        yield url


@pytest.fixture(scope="session")
def token():
    return TOKEN


@pytest.fixture(scope="session")
def http(url):
    with httpx2.Client(base_url=url, headers={"Authorization": f"Bearer {TOKEN}"}, timeout=60) as client:
        yield client


@pytest.fixture
def client_env(url, mind, tmp_path):
    """The environment in which a client uses the tests' daemon and the test's mind."""
    own = {
        "EDWARD_URL": url,
        "EDWARD_TOKEN": TOKEN,
        "EDWARD_MIND": mind,
        "EDWARD_HOME": str(tmp_path / "home"),
    }
    return {**os.environ, **own}


@pytest.fixture
def edward(client_env):
    """Runs the `edward` command as a process of its own. It must succeed, unless `check` is false."""

    def edward(*words, input="", check=True, env=None, cwd=None):
        command = [sys.executable, "-m", "edward", *map(str, words)]
        environment = client_env | (env or {})
        done = subprocess.run(
            command, input=input, env=environment, cwd=cwd, capture_output=True, encoding="utf-8"
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == 0 or not check, done.stderr
        return done

    return edward


@pytest.fixture
def graph(cypher, mind):
    """A mind's Concepts and edges with their counts: what batch size and order of arrival must not change."""

    def graph(mind=mind):
        edges = "MATCH (a:Concept {{mind: $mind}})-[e:{}]->(b) WHERE a.name IS NOT NULL"
        edges += " RETURN a.name + ' ' + b.name"
        queries = {
            "concepts": "MATCH (e:Concept {mind: $mind}) WHERE e.name IS NOT NULL RETURN e.name",
            "synapses": edges.format("SYNAPSE"),
            "chains": edges.format("CHAIN_NEXT"),
        }
        found = {
            kind: sorted((row["key"], row["n"]) for row in cypher(f"{query} AS key, e.count AS n", mind))
            for kind, query in queries.items()
        }
        assert all(len(dict(pairs)) == len(pairs) for pairs in found.values()), "an edge is doubled"
        return {kind: dict(pairs) for kind, pairs in found.items()}

    return graph


@pytest.fixture
def synapse(cypher, mind):
    def synapse(source, target, mind=mind):
        query = "MATCH (:Concept {mind: $mind, name: $a})-[s:SYNAPSE]->(:Concept {name: $b}) RETURN s {.*}"
        return next((row["s"] for row in cypher(query, mind, a=source, b=target)), None)

    return synapse


@pytest.fixture
def call(http, mind):
    """Calls a route for the test's mind, and gives the reply. It must have the status expected."""

    def call(route, expect=200, **fields):
        method, path = route.split()
        fields = {name: value for name, value in ({"mind": mind} | fields).items() if value is not None}
        response = http.request(method, path, **{"params" if method == "GET" else "json": fields})
        assert response.status_code == expect, response.text
        return response.json()

    return call
