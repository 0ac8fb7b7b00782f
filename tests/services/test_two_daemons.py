import random
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from edward.requests.admin import CheckInvariants, RenameMind, ResetMind
from edward.requests.graph import AboutConcept
from edward.requests.lines import Capture, ListLines
from edward.store.graph import Interrupted

WORDS = ["apple", "bread", "cider", "dates", "eggs", "figs"]


@pytest.fixture(scope="module")
def second(open_brain):
    with open_brain() as second:
        yield second


def texts(brain, mind):
    return [line["text"] for line in brain.handle(ListLines(mind=mind))["lines"]]


def test_32_clients_over_two_daemons_lose_double_and_relearn_nothing(brain, second, mind, tell, graph):
    chance = random.Random(7)
    events = [{"id": str(n), "text": " ".join(chance.choices(WORDS, k=4))} for n in range(160)]
    # Each event goes to both daemons, as a retry through a load balancer would.
    sends = [(daemon, event) for event in events for daemon in (brain, second)]
    chance.shuffle(sends)
    with ThreadPoolExecutor(32) as clients:
        replies = list(clients.map(lambda send: send[0].handle(Capture(mind=mind, events=[send[1]])), sends))
    assert sum(reply["stored"] for reply in replies) == 160
    tell(*events, mind=(serial := secrets.token_hex()))
    assert graph() == graph(serial)
    assert (
        brain.handle(CheckInvariants(mind=mind))["broken"]
        == second.handle(CheckInvariants(mind=mind))["broken"]
        == []
    )


def test_each_daemon_sees_the_others_changes_on_its_next_request(brain, second, mind, tell, call):
    assert texts(second, mind) == []
    [first, _] = tell("apple bread", "apple cider")
    assert len(second.handle(AboutConcept(mind=mind, concept="apple"))["associations"]) == 2
    call("POST /lines/edit", id=first, text="apple dates")
    assert sorted(texts(second, mind)) == ["apple cider", "apple dates"]
    call("POST /forget", ids=[first])
    assert texts(second, mind) == ["apple cider"]
    assert second.handle(AboutConcept(mind=mind, concept="dates"))["match"] == "none"
    second.handle(RenameMind(mind=mind, to=(renamed := secrets.token_hex())))
    assert (texts(brain, mind), texts(brain, renamed)) == ([], ["apple cider"])
    second.handle(ResetMind(mind=renamed))
    assert texts(brain, renamed) == []


def test_a_commit_whose_reply_is_lost_stores_its_line_once(brain, mind, tell, graph, monkeypatch):
    stream, lost = brain.engine.graph.stream, []

    def lose_one_reply(statement, **parameters):
        rows = list(stream(statement, **parameters))
        if statement == "lines/keep" and not lost:
            lost.append(rows)
            raise Interrupted("The reply was lost.")
        return rows

    monkeypatch.setattr(brain.engine.graph, "stream", lose_one_reply)
    tell("apple bread")
    assert lost and texts(brain, mind) == ["apple bread"]
    assert graph()["synapses"] == {"apple bread": 1}


def test_minds_leave_memory_under_the_cap_and_come_back_whole(open_brain):
    names = [secrets.token_hex() for _ in range(4)]
    with open_brain(INDEX_MEMORY_MB=1) as small:
        for name in names:
            small.handle(Capture(mind=name, events=[{"text": "42 " * 200_000, "speaker": "assistant"}]))
        small.engine.minds.trim()
        assert [mind.head.name for mind in small.engine.minds.held()] == names[-1:]
        assert all(len(texts(small, name)) == 1 for name in names)


def test_a_daemon_does_not_keep_in_working_memory_what_another_forgot(second, mind, call):
    ids = second.handle(Capture(mind=mind, events=[{"text": "The zanzibar clinic called"}]))["ids"]
    call("POST /forget", ids=ids)
    second.handle(Capture(mind=mind, events=[{"text": "fresh bread"}]))
    assert call("GET /status")["working_memory"] == ["fresh", "bread"]
