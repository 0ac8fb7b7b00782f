import httpx2
import pytest

from edward import limits


def test_only_health_answers_without_a_token(url):
    assert httpx2.get(f"{url}/health").json()["status"] == "ok"
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Basic abc"}):
        assert httpx2.get(f"{url}/status", headers=headers).status_code == 401


@pytest.mark.parametrize(
    "header",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example"},
    ],
)
def test_a_foreign_origin_or_host_is_refused_even_with_the_token(http, header):
    assert http.get("/status", headers=header).status_code == 403


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ({"text": " \n"}, "events[1].text is empty."),
        ({}, "events[1].text is missing."),
        ({"text": "a", "vad": {"valence": 1.5}}, "events[1].vad.valence must be less than or equal to 1."),
        ({"text": "a", "at": "31/31/2020"}, "events[1].at is not an ISO 8601 time"),
        (dict.fromkeys(map(str, range(1000))), "events[1] has more than 32 fields."),
        ({"text": "a", "speakr": "Ben"}, "events[1].speakr is not a field"),
        ({"text": "a" * (limits.LINE_CHARS + 1)}, "limit of 1,000,000 characters"),
        ({"text": "a", "metadata": nested(17)}, "nested more than 16 deep"),
        ({"text": "a", "metadata": {"n": 2**80}}, "cannot be stored as JSON"),
    ],
)
def test_a_bad_event_is_named_and_nothing_of_its_batch_is_stored(call, event, cause):
    assert cause in call("POST /capture", events=[{"text": "fine"}, event], expect=400)["error"]
    assert call("GET /status")["revision"] == 0


@pytest.mark.parametrize(
    "body", [b"{", b"\xff\xfe", b"[]", b"[" * 100_000, b'{"events": [{"text": "\\ud800"}]}']
)
def test_a_malformed_body_gets_one_sentence(http, body):
    response = http.post("/capture", content=body)
    assert response.status_code == 400
    assert response.json()["error"].endswith(".")


def test_a_body_past_the_limit_is_refused_whether_or_not_it_states_its_size(http):
    megabyte = b" " * 2**20
    assert http.post("/capture", content=megabyte * 16).status_code == 413
    assert http.post("/capture", content=(megabyte for _ in range(16))).status_code == 413
