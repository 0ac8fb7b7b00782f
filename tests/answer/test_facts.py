import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from edward.config import Settings
from edward.models.pool import ModelPool
from edward.models.span_reader import SpanReader
from edward.requests.admin import ShowStatus
from edward.requests.answers import Ask
from edward.requests.facts import RetractFact
from edward.requests.lines import Capture, Forget

FEW_LINES = """
    2024-01-05 My parrot is called Biscuit.
    2024-01-20 The gym locker opens with 5512.
    2024-02-11 My sister Noor lives in Utrecht.
    2024-03-02 I paid 90 euros for the new tyres.
    2024-03-09 Is the loft insulated?
"""


def ids(reply):
    return [source["id"] for source in reply["sources"]]


def test_the_answer_leads_and_the_sentence_follows_with_its_speaker_and_day(told, ask):
    told("2024-03-02 @Ben Long week. Did you sleep well? I sold my kayak to Mirela.")
    reply = ask("Who did Ben sell his kayak to?")
    assert reply["answer"] == "Mirela.\n“I sold my kayak to «Mirela».” (Ben, 2 March 2024)"
    assert (reply["status"], reply["short"], ids(reply)) == ("answered", "Mirela", ["0"])
    assert reply["sources"][0]["marked"] == "Mirela"


def test_a_bare_reply_answers_with_the_message_that_it_replies_to(told, ask):
    told("""
        2024-03-02T10:00Z where did you put the tent pegs
        2024-03-02T10:01Z @Ben one sec
        2024-03-02T10:02Z @Ben in the blue crate
    """)
    reply = ask("Where are the tent pegs?")
    assert "blue crate" in reply["short"] and ids(reply)[:2] == ["2", "0"]


def test_a_date_belongs_to_its_own_clause(told, ask):
    told("2024-06-15 Sprained my wrist, first injury since March. The concert is on 20 July.")
    assert ask("When did I sprain my wrist?")["short"] == "15 June 2024"
    assert ask("When is the concert?")["short"] == "20 July 2024"


def test_yes_or_no_quotes_the_deciding_line(told, ask):
    told("2024-03-02 I renewed the parking permit.\n2024-03-09 We didn't sell the piano.")
    for question, short, line in (
        ("Did I renew the parking permit?", "Yes", "0"),
        ("Did we sell the piano?", "No", "1"),
    ):
        reply = ask(question)
        assert (reply["short"], ids(reply)[0]) == (short, line) and reply["sources"][0]["quote"] in reply[
            "answer"
        ]


def test_another_language_gets_the_amount_or_the_sentence(told, ask):
    told("2024-03-02 Die Miete beträgt 720 Euro warm.\n2024-03-09 Mein Hund heißt Bello. Er ist sehr faul.")
    assert ask("Wie hoch ist die Miete?")["short"] == "720 Euro"
    assert ask("Wie heißt mein Hund?")["short"] == "Mein Hund heißt Bello."


def test_a_relative_date_counts_from_when_it_was_said(told, ask):
    told("2023-05-08 I ran a marathon yesterday")
    assert ask("When did I run a marathon?")["short"] == "7 May 2023"


def test_five_lines_answer_what_they_hold(told, ask):
    told(FEW_LINES)
    for question, line in {
        "what's my parrot's name": "0",
        "Do I have any pets?": "0",
        "Where does my sister live?": "2",
        "How much were the tyres?": "3",
    }.items():
        assert ids(ask(question))[:1] == [line], question


def test_a_name_is_not_its_longer_neighbour(told, ask):
    told("2024-03-30 Went to Lyon with Anna\n2024-05-01 Anna has the van\n2024-05-01 Joanna has the keys")
    assert ids(ask("What does Anna have?"))[0] == "1"


def test_what_was_never_said_is_unknown_and_the_closest_lines_are_shown(told, ask):
    told(FEW_LINES)
    for question in (
        "What is my blood type?",
        "What is my dog called?",
        "Where does my brother live?",
        "How old is Noor?",
        "Who painted the Mona Lisa?",
        "Is the loft insulated?",
    ):
        reply = ask(question)
        assert (reply["status"], reply["short"]) == ("unknown", ""), question
        assert "not sure" in reply["answer"] and 3 <= len(reply["sources"]) <= 5


def test_a_line_on_the_topic_is_no_answer(told, ask):
    told("2024-01-05 Took the car in for its service.\n2024-01-09 Ran 5k.\n2024-01-16 Went running.")
    assert ask("What car do I drive?")["status"] == "unknown"
    assert ask("When did I last go swimming?")["status"] == "unknown"


def test_one_persons_doings_do_not_answer_for_another(told, ask):
    told("""
        2023-09-01T10:00Z @Ada I finally passed my violin exam!
        2023-09-01T10:01Z @Ben Congratulations on the violin exam!
    """)
    assert ask("When did Ada pass the violin exam?")["answer"].startswith("1 September 2023")
    assert ask("When did Ben pass the violin exam?")["status"] == "unknown"


def test_the_newer_version_answers_unless_asked_as_of_earlier(told, ask):
    told("2023-01-10 My locker code is 1188\n2023-06-10 My locker code is now 7301")
    reply = ask("What is my locker code?")
    assert reply["answer"].startswith("7301, since 10 June 2023. Before that: 1188.")
    assert [(old["short"], old["at"], old["source"]["id"]) for old in reply["earlier"]] == [
        ("1188", "2023-01-10", "0")
    ]
    assert ask("What was my old locker code?")["short"] == "1188"
    earlier = ask("What is my locker code?", at="2023-03-01")
    assert "1188" in earlier["answer"] and ids(earlier) == ["0"]


def test_a_change_a_minute_later_wins(told, ask):
    told("2023-01-10T10:00Z My locker code is 4417\n2023-01-10T10:01Z New locker, the code is 9052")
    reply = ask("What is my locker code?")
    assert (reply["short"], [old["short"] for old in reply["earlier"]]) == ("9052", ["4417"])


def test_a_change_told_in_other_words_wins(told, ask):
    told("2023-01-10 Graham is my manager.\n2023-03-01 Bought a kettle.\n2023-06-10 Ngozi is my boss now.")
    reply = ask("Who is my manager?")
    assert (reply["short"], [old["short"] for old in reply["earlier"]]) == ("Ngozi", ["Graham"])


def test_a_period_and_a_speaker_bound_the_answer_and_the_closest_lines(told, ask):
    told("""
        2023-01-10T10:00Z The gate code is 1188
        2023-06-10T10:00Z The gate code is now 7301
        2023-06-10T10:01Z @Ben The shed code is 2020
    """)
    assert ask("What is the gate code?", until="2023-03-01")["short"] == "1188"
    for bounds, hidden in ({"since": "2023-03-01"}, "1188"), ({"speaker": "Ben"}, "7301"):
        assert hidden not in str(ask("What is the gate code?", **bounds))
        assert hidden not in str(ask("What is my blood type?", **bounds))


def test_a_retracted_fact_is_not_quoted_as_true(told, ask, brain, mind):
    told("2023-01-01 I'm allergic to peanuts")
    assert ask("Am I allergic to peanuts?")["status"] == "answered"
    brain.handle(RetractFact(mind=mind, slot="allergy"))
    reply = ask("Am I allergic to peanuts?")
    assert (reply["status"], reply["short"]) == ("unknown", "") and "retracted" in reply["answer"]


def test_a_quoted_i_is_not_the_user(told, ask):
    told("2024-05-05 Tomas told me: I hate olives. I keep bees in Leeds.")
    reply = ask("Where do I keep bees?")
    assert reply["status"] == "unknown" and "Tomas told me" in reply["answer"]


def test_the_mind_is_free_while_the_reader_runs(told, ask, brain, mind, monkeypatch):
    told("2023-01-10 The vault password is marzipan\n2023-01-12 Bought a kettle")
    read = SpanReader.read

    def forget_then_read(*given):
        brain.handle(Forget(mind=mind, ids=["0"]))
        monkeypatch.undo()
        return read(*given)

    monkeypatch.setattr(SpanReader, "read", forget_then_read)
    assert "marzipan" not in str(ask("What is the vault password?"))


def test_without_the_reader_it_quotes_the_sentence_and_says_why(told, ask, brain, monkeypatch, tmp_path):
    told(FEW_LINES)
    (tmp_path / "roberta-base-squad2").mkdir()
    monkeypatch.setattr(brain.reader.embedder, "models", ModelPool(Settings(MODEL_DIR=tmp_path), tmp_path))
    reply = ask("What is my parrot called?")
    assert reply["short"] == "My parrot is called Biscuit." and "reader model" in reply["warning"]


def test_two_people_of_one_name_are_both_offered(told, ask):
    told("2023-02-01 Sam Okafor is my dentist\n2023-02-02 Sam Lindqvist is my landlord")
    reply = ask("Who is Sam?")
    assert (reply["status"], sorted(ids(reply))) == ("ambiguous", ["0", "1"])
    assert ids(ask("Who is Sam Okafor?")) == ["0"]


def test_two_things_of_one_sort_are_both_offered(told, ask):
    told("2023-02-01 The door code is 4455\n2023-02-02 My locker code is 1188")
    assert ask("What is the code?")["status"] == "ambiguous"
    assert ids(ask("What is the door code?"))[0] == "0"


def test_a_near_spelling_is_owned_up_to(told, ask):
    told("2023-02-20 We hiked up Mount Anne\n2023-02-21 Bought a kettle")
    reply = ask("Tell me about Mount Ane")
    assert "near spelling" in reply["answer"] and ids(reply) == ["0"]


def test_a_pronoun_means_the_subject_of_the_last_answer(told, ask, brain, mind):
    told("""
        2023-02-01 Sam Okafor is my dentist
        2023-02-02 Sam Lindqvist is my landlord
        2023-02-03 Sam Lindqvist works at a bank
        2023-02-04 Sam Okafor works at the Harbour Clinic
    """)
    ask("Who is my dentist?", conversation="one")
    ask("Who is my landlord?", conversation="two")
    assert "Harbour Clinic" in ask("Where does he work?", conversation="one")["answer"]
    assert "bank" in ask("Where does he work?", conversation="two")["short"]
    assert ask("How old is he?", conversation="two")["status"] == "unknown"
    redis = brain.engine.working.redis
    held = [
        redis.get(key)
        for key in redis.scan_iter(f"*{brain.engine.minds.get(mind).uid}:conversation:*", 10_000)
    ]
    assert len(held) == 2 and b"Sam" not in b"".join(held)


def test_a_bare_concept_gives_its_associations_as_they_stood(told, ask):
    told("2023-01-01 Coffee with cardamom\n2023-06-01 Coffee with liquorice")
    assert "liquorice" in ask("coffee")["answer"].splitlines()[0]
    earlier = ask("coffee", at="2023-02-01")["answer"]
    assert earlier.startswith("coffee goes with cardamom.") and "liquorice" not in earlier


def test_a_path_gives_the_way_and_the_next_step(ask, edward):
    edward("learn", "Oakwood -> Town Fountain -> Blake -> Pier")
    assert ask("How do I get to Oakwood from Blake?")["answer"].startswith(
        "Blake -> Town Fountain -> Oakwood."
    )
    assert ask("What comes after Town Fountain?")["answer"].startswith("Blake.")
    assert ask("How do I get from Oakwood to Paris?")["status"] == "unknown"


def test_the_profile_answers_for_the_time_asked(told, ask, brain, mind):
    told("2020-01-01 I live in Leeds\n2023-01-01 I moved to Porto")
    assert ask("Where do I live?")["answer"].startswith("You live in Porto.")
    assert ask("Where do I live?", at="2021-01-01")["answer"].startswith("You live in Leeds.")
    brain.handle(RetractFact(mind=mind, slot="city"))
    assert ask("Where do I live?")["status"] == "unknown"


def test_asked_about_me_it_gives_the_profile_and_what_stands_out(told, ask):
    told("2023-01-01 I'm allergic to nuts\n2023-02-01 My dog died today\n2023-03-01 @Ben I won the lottery!")
    answer = ask("What do you know about me?")["answer"]
    assert "You are allergic to nuts." in answer and "My dog died today" in answer and "lottery" not in answer


def test_chinese_is_answered_and_refused_by_its_words(told, ask):
    told("2023-04-03 昨天去爬了香山。\n2023-04-10 我的猫叫豆豆。")
    assert ask("我什么时候去爬香山的？")["answer"].startswith("2 April 2023")
    assert ask("我的猫叫什么名字？")["short"] == "我的猫叫豆豆。"
    assert ask("我的狗叫什么名字？")["status"] == "unknown"


def test_a_long_line_is_cut_to_what_answers(tell, ask):
    filler = "The meeting went on about nothing much. " * 2000
    tell(f"{filler}The vault password is marzipan. {filler}")
    answer = ask("What is the vault password?")["answer"]
    assert "marzipan" in answer and len(answer) < 500


def test_asking_stores_nothing_and_makes_no_mind(told, ask, brain, mind):
    assert ask("Where is my key?", conversation="one")["revision"] == 0
    assert not brain.engine.minds.get(mind).exists
    told(FEW_LINES)
    before = brain.handle(ShowStatus(mind=mind))["revision"]
    ask("What is my parrot called?", conversation="one")
    status = brain.handle(ShowStatus(mind=mind))
    assert (status["lines"], status["revision"]) == (5, before)


def test_a_project_sees_no_other_projects_lines(tell, ask):
    tell("The staging port is 5433", project="a")
    assert ask("What is the staging port?", project="a")["status"] == "answered"
    assert ask("What is the staging port?", project="b")["status"] == "unknown"


@pytest.fixture(scope="module")
def odd_mind(brain):
    name = f"test-odd-{id(brain)}-{brain.engine.clock()}"
    texts = [
        "C++ (a)-[:B]->(c) \\ $x",
        "🙂",
        "ok",
        "我对花生过敏",
        "Sam went climbing last week",
        "I read Dune?",
    ]
    times = ["unknown", "0002-01-01", "9998-12-31", "2023-05-01T23:30-08:00"]
    brain.handle(Capture(mind=name, events=[{"text": text, "at": at} for text in texts for at in times]))
    return name


PARTS = """how many times|when did I last|first|which books have I|who is|he|it|Sam|climbing|read|C++|(
    |\\|?|花生|🙂
|yesterday|before 1 March|since 9999|happiest|how did I feel|how many days between|and|about me
    |what is the|my"""


@settings(max_examples=60, suppress_health_check=[HealthCheck.too_slow])
@given(
    st.lists(st.sampled_from(PARTS.split("|")) | st.text(max_size=3), min_size=1, max_size=5)
    .map(" ".join)
    .filter(str.strip),
    st.sampled_from([None, "0002-01-01", "9998-12-31"]),
)
def test_any_question_gets_a_status_and_sources_that_are_lines(brain, odd_mind, question, at):
    reply = brain.handle(Ask(mind=odd_mind, question=question, at=at, conversation="one"))
    assert reply["answer"] and (reply["status"] == "unknown" or reply["sources"])
    assert reply["status"] == "answered" or not reply["short"]
