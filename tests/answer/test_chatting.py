import pytest

from edward.requests.answers import Chat


@pytest.fixture
def post(http):
    def post(path, **body):
        response = http.post(path, json=body)
        assert response.status_code == 200, response.text
        return response.json()

    return post


def said(brain, mind):
    return [
        (line.speaker, line.text, line.episode)
        for line in brain.engine.minds.get(mind).timeline.lines.values()
    ]


def test_without_a_model_chat_notes_statements_and_quotes_answers(post, brain, mind):
    first = post("/chat", session_id=mind, message="I live in Porto")
    assert first["response"] == "Noted." and [fact["value"] for fact in first["profile"]] == ["Porto"]
    second = post("/chat", session_id=mind, message="Where do I live?")
    assert "Porto" in second["response"]
    assert (second["memories_count"], second["memories_used"][0]["text"]) == (1, "I live in Porto")
    assert said(brain, mind) == [("user", "I live in Porto", None), ("user", "Where do I live?", None)]


def test_use_memory_off_recalls_nothing_and_still_stores(post, brain, mind):
    post("/store", session_id=mind, text="I live in Porto")
    reply = post("/chat", session_id=mind, message="Where do I live?", use_memory=False)
    assert "Porto" not in str(reply) and len(said(brain, mind)) == 2


def test_the_model_gets_the_block_and_its_own_sessions_turns(writing_brain, brain, mind, tell, model):
    def chat(message, session):
        return writing_brain.handle(Chat(mind=mind, session_id=session, message=message, system="Be brief."))

    tell("I'm vegetarian", "My favourite restaurant is Terra")
    model.pieces = ["Hello!"]
    chat("Good evening", "one")
    chat("My tax return is late", "two")
    model.pieces = ["Try ", "Terra."]
    reply = chat("Which restaurant should we eat at?", "one")
    system, *turns = model.requests[-1]["messages"]
    assert system["content"].startswith("Be brief.") and "vegetarian" in system["content"]
    assert [turn["content"] for turn in turns] == [
        "Good evening",
        "Hello!",
        "Which restaurant should we eat at?",
    ]
    assert "My favourite restaurant is Terra" in [memory["text"] for memory in reply["memories_used"]]
    assert said(brain, mind)[-1] == ("assistant", "Try Terra.", "one")


def test_a_failing_model_loses_no_message(writing_brain, brain, mind, model):
    model.status = 500
    reply = writing_brain.handle(Chat(session_id=mind, message="The key is under the mat"))
    assert "status 500" in reply["warning"] and reply["response"] == "Noted."
    assert said(brain, mind) == [("user", "The key is under the mat", None)]


def test_what_is_stored_is_retrieved_in_its_session_only(post, mind):
    stored = post("/store", session_id=mind, text="The tent is in locker 41", metadata={"tags": ["gear"]})
    post("/store", session_id=mind, text="Bought tulips")
    found = post("/retrieve", session_id=mind, query="tent", top_k=1)
    assert found["count"] == 1 and found["results"][0]["id"] == stored["id"]
    assert set(found["results"][0]) == {"id", "text", "at", "score"}
    assert post("/retrieve", session_id=f"{mind}-other", query="tent") == {"results": [], "count": 0}


def test_a_reset_deletes_only_its_own_session(post, brain, mind):
    for session in ("one", "two"):
        post("/store", mind=mind, session_id=session, text=f"Note {session}")
    assert post("/session/reset", mind=mind, session_id="one")["forgotten"] == 1
    assert said(brain, mind) == [("user", "Note two", "two")]
    assert post("/session/reset", session_id=mind)["forgotten"] == 1
    assert post("/session/reset", session_id=f"{mind}-never")["forgotten"] == 0


def test_junk_is_kept_and_teaches_nothing(post, mind, cypher):
    post("/chat", session_id=mind, message="30")
    assert post("/retrieve", session_id=mind, query="30")["results"][0]["text"] == "30"
    assert cypher("MATCH (c:Concept {mind: $mind}) RETURN c.name") == []


def test_a_token_is_held_to_its_actions_and_to_the_mind_that_a_session_names(http, mind):
    def status(actions, session):
        made = http.post(
            "/tokens", json={"name": f"{session}-{len(actions)}", "actions": actions, "minds": [mind]}
        )
        headers = {"Authorization": f"Bearer {made.json()['token']}"}
        return http.post("/chat", json={"session_id": session, "message": "hi"}, headers=headers).status_code

    assert status(["read", "write"], mind) == 200
    assert status(["write"], mind) == 403
    assert status(["read", "write"], f"{mind}-other") == 403


def test_a_stored_question_is_never_its_own_answer(post, mind):
    for _ in range(2):
        reply = post("/chat", session_id=mind, message="where is my umbrella")
        assert reply["response"].startswith("I am not sure") and reply["memories_used"] == []
