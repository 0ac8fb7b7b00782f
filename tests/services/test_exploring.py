import json
from datetime import date, timedelta

from edward.requests.lines import Capture


def names(graph):
    return [node["name"] for node in graph["nodes"]]


def test_the_graph_tells_synapses_from_what_follows(call, tell):
    tell("kayak harbour")
    graph = call("GET /graph")
    assert sorted(names(graph)) == ["harbour", "kayak"]
    assert {(edge["source"], edge["target"], edge["kind"]) for edge in graph["edges"]} == {
        ("harbour", "kayak", "synapse"),
        ("kayak", "harbour", "next"),
    }


def test_a_small_graph_starts_from_topics_and_grows_around_a_concept(call, tell):
    tell(*({"text": "Really great", "at": f"2024-01-{day:02}"} for day in range(1, 9)))
    tell(*["Pottery kiln, great"] * 3, "Violin concerto", at="2024-02-01")
    small = call("GET /graph", limit=2)
    assert sorted(names(small)) == ["kiln", "pottery"]
    assert {edge[end] for edge in small["edges"] for end in ("source", "target")} == {"kiln", "pottery"}
    assert names(call("GET /graph", limit=2, around=["violin", "unheard"]))[2:] == ["violin", "concerto"]


def test_a_forgotten_line_leaves_the_graph_and_the_kept_answers(brain, call, tell, mind):
    [secret, _] = tell("My password hint is zanzibar", "Kayak harbour")
    assert "zanzibar" in call("POST /answers", question="What is my password hint?")["now"]["answer"]
    assert call("POST /answers", question="what is my password hint")["earlier"]["revision"] == 2
    assert len(call("GET /answers")["answers"]) == 1
    call("POST /forget", ids=[secret])
    assert sorted(names(call("GET /graph"))) == ["harbour", "kayak"]
    assert not brain.engine.working.redis.keys(f"*{brain.engine.minds.get(mind).uid}:answers")


def test_kept_answers_can_be_cleared(call, tell):
    tell("I live in Porto")
    call("POST /answers", question="Where do I live?")
    assert [kept["question"] for kept in call("GET /answers")["answers"]] == ["Where do I live?"]
    call("POST /answers/clear")
    assert call("GET /answers")["answers"] == []


def test_states_are_counted_as_they_are_now_without_a_sleep(call, tell, clock):
    tell("kayak harbour")
    for _ in range(5):
        clock.advance(days=7)
        tell("violin")
    states = call("GET /states")
    assert states["concepts"] == {"active": 1, "inactive": 2, "dormant": 0, "forgotten": 0}
    assert states["moments"] == {"active": 5, "inactive": 1, "dormant": 0, "forgotten": 0}


def test_many_days_are_drawn_as_few_stretches_and_undated_lines_as_none(call, tell):
    days = [(date(1660, 1, 1) + timedelta(days)).isoformat() for days in range(240)]
    tell(*({"text": "ok", "at": day} for day in [*days, "unknown"]))
    stretches = call("GET /overview")["stretches"]
    assert len(stretches) in (120, 121)
    assert (stretches[0]["first"], stretches[-1]["last"]) == (days[0], days[-1])
    assert sum(stretch["lines"] for stretch in stretches) == 240


def test_events_tell_of_one_minds_changes_from_any_daemon(http, call, open_brain, tell, mind):
    for _ in range(3):
        tell("elsewhere", mind=f"{mind}-b")
    tell("here")
    call("GET /graph")
    with http.stream("GET", "/events", params={"mind": mind}) as response:
        lines = (line for line in response.iter_lines() if line)
        assert [next(lines), next(lines)] == ["event: ready", "data: {}"]
        tell("elsewhere", mind=f"{mind}-b")
        with open_brain() as other:
            other.handle(Capture(mind=mind, events=[{"text": "here"}]))
        heard = (json.loads(line[5:])["revision"] for line in lines if line.startswith("data:"))
        assert next(revision for revision in heard if revision > 2) == 3


def test_the_calendar_colours_a_day_by_the_users_own_lines_and_counts_all(call, tell):
    tell("Sailed", at="2024-03-01T23:50:00-08:00", vad={"valence": 0.9})
    tell("Sank", at="2024-03-01", speaker="Ben", vad={"valence": 0.1})
    tell("Rowed", at="2022-07-04", speaker="Ben", vad={"valence": 0.2})
    tell("Drifted", at="unknown")
    latest = call("GET /calendar")
    assert (latest["year"], latest["years"]) == (2024, [2022, 2024])
    assert [(day["day"], day["lines"], round(day["valence"], 2)) for day in latest["days"]] == [
        ("2024-03-01", 2, 0.9)
    ]
    assert [round(day["valence"], 2) for day in call("GET /calendar", year=2022)["days"]] == [0.2]


def test_a_small_graph_starts_from_a_name(call, tell):
    tell(
        *["Pottery kiln glaze", "Violin concerto rehearsal", "Kayak harbour paddle"] * 3,
        "I met my friend Marta.",
    )
    assert call("GET /graph", limit=4)["nodes"][0]["label"] == "Marta"
