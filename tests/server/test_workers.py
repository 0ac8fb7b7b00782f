import os
import pickle
import secrets
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx2
import psutil
import pytest

from edward.config import Settings
from edward.requests.recall import Recall
from edward.server import worker as worker_module
from edward.server import workers

LINES = ["The kayak capsized near the weir.", "Bought pears at the market.", "Locker code is 4471."]
CLIENTS = 8


def worker_processes():
    running = psutil.process_iter(["ppid", "cmdline"])
    own = (one for one in running if one.info["ppid"] == os.getpid())
    return [one for one in own if "edward.server.worker" in " ".join(one.info["cmdline"] or ())]


@pytest.fixture(scope="module")
def busy(open_brain, serve, token):
    """A daemon that may start one worker, with a client for it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "PRESSURE", 3)
        patch.setattr(workers, "IDLE_SECONDS", 600)
        patch.setattr(workers, "ANSWER_SECONDS", 600)
        with (
            open_brain(WORKERS=1) as brain,
            serve(brain) as url,
            httpx2.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=60) as client,
        ):
            yield brain, client
    assert not worker_processes()


def recalls(client, times, **fields):
    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(lambda _: client.post("/recall", json=fields), range(times)))


def ready_workers(client):
    return "edward_workers 1.0" in client.get("/metrics").text


@pytest.fixture
def shared(busy, brain, mind, tell, wait_until):
    """Gives replies to the same recall from many clients, of which a worker gave some."""
    own, client = busy
    tell(*LINES, at="2024-05-01T10:00:00Z")
    brain.engine.learn(mind)
    wait_until(
        lambda: recalls(client, 24, mind=mind, query="pears", reinforce=False) and ready_workers(client)
    )

    @contextmanager
    def counting():
        here, recall = [], own.handlers[Recall]
        own.handlers[Recall] = lambda request: here.append(1) or recall(request)
        try:
            yield here
        finally:
            own.handlers[Recall] = recall

    def shared(**fields):
        replies = []
        with counting() as here:
            wait_until(
                lambda: replies.extend(recalls(client, 24, mind=mind, **fields)) or len(here) < len(replies)
            )
        return [reply.json() for reply in replies]

    return shared


def test_one_client_at_a_time_starts_no_worker(busy, mind, tell):
    tell(*LINES)
    assert not worker_processes(), "This test must be the first of its file."
    for _ in range(workers.PRESSURE * 4):
        assert busy[1].post("/recall", json={"mind": mind, "query": "kayak"}).is_success
    assert not worker_processes()


def test_a_worker_answers_as_the_daemon_does_and_its_uses_are_counted(busy, shared, mind, cypher):
    replies = shared(query="kayak weir", k=1)
    assert {(reply["block"], reply["nodes"][0]["score"]) for reply in replies} == {
        (replies[0]["block"], replies[0]["nodes"][0]["score"])
    }
    assert LINES[0] in replies[0]["block"]
    busy[0].uses.write(mind)
    used = (
        "MATCH (line:Line {mind: $mind}) WHERE line.id IS NOT NULL AND line.uses > 0 RETURN line.uses AS uses"
    )
    assert cypher(used) == [{"uses": len(replies)}]


def test_a_worker_sees_each_write_and_forget_that_was_acknowledged(shared, tell, call):
    shared(query="heron")
    [heron] = tell("A heron stood in the ford.")
    assert {reply["nodes"][0]["id"] for reply in shared(query="heron")} == {heron}
    call("POST /forget", ids=[heron])
    assert "heron stood" not in str(shared(query="heron"))


def test_a_worker_keeps_to_the_project_and_the_time_of_asking(shared, tell):
    [ours] = tell("The heron was in the ford.", project="river", at="2024-03-01T10:00:00Z")
    tell("The heron was on the roof.", project="house", at="2024-03-01T11:00:00Z")
    tell("The heron has left the ford.", project="river", at="2024-04-20T10:00:00Z")
    replies = shared(query="heron", project="river", at="2024-04-01T10:00:00Z")
    assert {node["id"] for reply in replies for node in reply["nodes"]} == {ours}


def test_a_token_that_may_only_read_strengthens_nothing_through_a_worker(busy, shared, mind, cypher, call):
    own, client = busy
    made = client.post("/tokens", json={"name": secrets.token_hex(4), "minds": [mind], "actions": ["read"]})
    owner, client.headers["Authorization"] = client.headers["Authorization"], f"Bearer {made.json()['token']}"
    try:
        assert shared(query="kayak")[0]["nodes"]
    finally:
        client.headers["Authorization"] = owner
    own.uses.write(mind)
    assert cypher("MATCH (line:Line {mind: $mind}) WHERE line.id IS NOT NULL RETURN sum(line.uses) AS n") == [
        {"n": 0}
    ]


def test_bad_input_and_an_unknown_mind_get_the_same_replies_under_load(busy, shared, mind):
    shared(query="kayak")
    refused = recalls(busy[1], 24, mind=mind, query="kayak", since="2024-06-01", until="2024-01-01")
    assert {(one.status_code, one.json()["error"]) for one in refused} == {
        (400, "`since` is later than `until`.")
    }
    assert not any(one.json()["nodes"] for one in recalls(busy[1], 24, mind=f"{mind}-not", query="kayak"))


def test_the_daemon_answers_for_a_worker_that_stands_still(busy, shared, mind, monkeypatch):
    shared(query="kayak")
    monkeypatch.setattr(workers, "ANSWER_SECONDS", 0.05)
    [worker] = worker_processes()
    worker.suspend()
    try:
        replies = recalls(busy[1], 24, mind=mind, query="kayak")
    finally:
        worker.resume()
    assert {one.json()["nodes"][0]["text"] for one in replies} == {LINES[0]}


def test_a_worker_that_stands_still_holds_up_only_a_few_recalls(busy, shared, mind, monkeypatch, wait_until):
    shared(query="kayak")
    monkeypatch.setattr(workers, "MOST_WAITING", 1)
    [worker], body = worker_processes(), {"mind": mind, "query": "kayak"}
    worker.suspend()
    with ThreadPoolExecutor(CLIENTS) as pool:
        try:
            sent = [pool.submit(busy[1].post, "/recall", json=body) for _ in range(24)]
            wait_until(lambda: sum(not one.done() for one in sent) <= 1)
        finally:
            worker.resume()
    assert all(one.result().is_success for one in sent)


def test_no_recall_is_lost_with_a_worker_that_dies(busy, shared, mind, monkeypatch, wait_until):
    monkeypatch.setattr(workers, "REST_SECONDS", 0)
    shared(query="kayak")
    [worker], ask, killed = worker_processes(), workers.Worker.ask, []

    def ask_and_kill(self, request):
        reply = ask(self, request)
        if not killed:
            killed.append(worker.kill())
        return reply

    worker.suspend()
    monkeypatch.setattr(workers.Worker, "ask", ask_and_kill)
    replies = []
    wait_until(lambda: replies.extend(recalls(busy[1], 24, mind=mind, query="kayak")) or killed)
    assert {one.json()["nodes"][0]["text"] for one in replies} == {LINES[0]}


def test_a_worker_lets_go_of_a_deleted_mind_that_is_not_asked_for(
    addresses, cache, mind, tell, call, monkeypatch
):
    monkeypatch.setattr(worker_module, "LOAD_SECONDS", 60)
    monkeypatch.setattr(worker_module, "REFRESH_SECONDS", 0)
    tell(*LINES)
    recaller = worker_module.Recaller(Settings(), addresses, cache)
    with closing(recaller.engine):
        assert LINES[0].encode() in recaller.recall(Recall(mind=mind, query="kayak")).json
        assert recaller.recall(Recall(mind=mind, query="Где опрокинулась байдарка?")) is None
        call("POST /minds/delete")
        recaller.recall(Recall(mind=f"{mind}-not", query="kayak"))
        assert recaller.engine.minds.held() == []


def test_a_worker_keeps_no_mind_that_is_larger_than_its_share(addresses, cache, mind, tell, monkeypatch):
    monkeypatch.setattr(worker_module, "LOAD_SECONDS", 60)
    tell(*LINES)
    recaller = worker_module.Recaller(Settings().model_copy(update={"INDEX_MEMORY_MB": 0}), addresses, cache)
    with closing(recaller.engine):
        assert recaller.recall(Recall(mind=mind, query="kayak")) is None
        assert recaller.engine.minds.held() == []


def test_a_worker_that_fails_says_where_and_quotes_nothing():
    given = worker_module.packed(("my locker code",))
    ended = subprocess.run(workers._COMMAND, input=given, capture_output=True, check=False)
    fault = str(pickle.loads(ended.stdout[worker_module.SIZE_BYTES :]))
    assert fault.startswith("TypeError from") and "worker.py" in fault and "locker" not in fault


def test_an_idle_worker_is_stopped(shared, monkeypatch, wait_until):
    shared(query="kayak")
    [worker] = worker_processes()
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0.5)
    shared(query="kayak")
    wait_until(lambda: not worker.is_running())
    assert not worker_processes()
