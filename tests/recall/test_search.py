from datetime import timedelta

import pytest

from edward.language.terms import whole_term
from edward.language.words import words
from edward.recall.search import rows_with

CHORES = (
    "I took the bins out and swept the yard",
    "The boiler man is coming on a weekday",
    "I finished the crossword on the train",
    "My sister rang about her new flat",
    "I love walking by the river",
    "Do you think it will rain?",
)
LOG = (
    'Traceback (most recent call last):\n  File "setup.py", line 3, in <module>\nOSError: pg_config not found'
)


def by(speaker, text, **fields):
    return {"speaker": speaker, "text": text, **fields}


@pytest.mark.parametrize("apart", [timedelta(days=1), timedelta(seconds=20)], ids=["alone", "in one Moment"])
@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("what musical instrument do I own?", ["I bought a Yamaha keyboard"]),
        ("What did I buy?", ["I bought a Yamaha keyboard"]),
        ("What do I know about a quokka?", ["Has anyone seen the quokka?"]),
        ("What is my booking reference?", [by("assistant", "Your booking reference is ZX9QK")]),
        ("What was the Kestrel like?", [by("assistant", "I recommend the Kestrel trail, it is 9 km")]),
        ("Where does Anna work?", [by("Ben", "Anna works at the hospital"), by("Anna", "I had toast")]),
        ("which package manager should I use?", [by("assistant", "Use pnpm, never npm", kind="decision")]),
        ("What did Will bake?", [by("Will", "I baked bread for the fair"), by("May", "I baked a cake")]),
        ("When is my dentist appointment?", [by("Ben", "Your dentist appointment is at 4")]),
        ("Bled", [{"text": "Lovely day out", "metadata": {"tags": ["kayaking"], "place": "Lake Bled"}}]),
        ("cafe muller", ["Coffee at the café Müller"]),
        ("我什么时候跑步了？", ["今天去公园跑步了五公里", "我对花生过敏", "晚上和妈妈一起包饺子"]),
        ("猫", ["家里的猫生病了", "今天去公园跑步了五公里"]),
        ("какую машину я купил?", ["Вчера купил новую машину", "Сегодня идёт дождь"]),
        ("강아지", ["어제 강아지와 산책을 했다", "오늘은 비가 온다"]),
        ("When was I happiest?", ["I got the job! Best day ever!", "My dog died today"]),
        ("when was I saddest", ["My dog died today", "I got the job!"]),
        ("dog operation", [" ".join(CHORES * 12) + " The vet said our spaniel needs surgery on her hip."]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_line_that_answers_comes_first(shelve, query, said, apart):
    assert shelve(*CHORES[:3], *said, *CHORES[3:], apart=apart).search(query).hits[0].row == 3


def test_a_reply_is_found_by_the_question_before_it(shelve):
    shelf = shelve(
        *(by("Ben", text) for text in CHORES),
        by("Cleo", "What did you name the puppy?"),
        by("Ben", "Biscuit, after my grandad"),
        by("Cleo", "Lovely"),
        apart=timedelta(seconds=20),
    )
    assert shelf.first("What did Ben name the puppy?") == "Biscuit, after my grandad"


def test_a_named_speaker_is_not_crowded_out(shelve):
    crowd = [f"My pet is a dog, and I own {count} leads" for count in range(120)]
    assert (
        shelve(by("Cleo", "My kitten is asleep"), *crowd).first("What pet does Cleo own?")
        == "My kitten is asleep"
    )


def test_a_rare_word_beats_every_prior(shelve):
    talk = by("assistant", " ".join(CHORES * 10) + " Would you like to try the zarfblat?")
    shelf = shelve(*CHORES, talk, "I prefer to avoid my zebra and I always have")
    assert shelf.first("zarfblat") == shelf.first("What do I know about zarfblat?") == talk["text"]


def test_the_fix_leads_when_an_error_comes_again(shelve):
    shelf = shelve(*CHORES, LOG, by("assistant", "Install libpq-dev."), apart=timedelta(seconds=20))
    assert [hit.line.text for hit in shelf.search("OSError: pg_config not found").hits[:2]] == [
        "Install libpq-dev.",
        LOG,
    ]


def test_a_mood_and_a_time_work_together(shelve):
    worry = "I am terrified about the scan results and cannot sleep"
    shelf = shelve(
        *CHORES[:2], worry, *CHORES[2:], "I am so scared that I will lose my job", apart=timedelta(days=7)
    )
    assert shelf.first("what worried me in March?") == worry


def test_strengths_are_absolute(shelve):
    shelf = shelve(*CHORES)
    found, missed = shelf.search("crossword on the train"), shelf.search("quantum chromodynamics")
    assert found.hits[0].matched == pytest.approx(1) and found.hits[0].is_relevant and found.unheard == 0
    assert not any(hit.is_relevant for hit in missed.hits) and missed.unheard == 1


def test_an_explanation_names_what_decided(shelve):
    [hit] = shelve(*CHORES).search("boiler", k=1, explain=True).hits
    assert hit.words == ("boiler",)
    assert max(hit.shares, key=hit.shares.get) in {
        "words",
        "synonyms",
        "meaning",
        "main words",
    }


def test_every_line_with_a_form_of_a_word_can_be_listed(shelve):
    shelf = shelve("I ran home", "I went home", "Running is hard", "She runs and ran")
    assert rows_with(shelf.index, "run").tolist() == [0, 2, 3]


def test_a_line_that_shares_only_the_hash_of_the_query_does_not_lead(shelve):
    def term(text):
        return whole_term(text, words(text))

    lines = {term(text): text for text in (f"receipt {number**3}" for number in range(40_000))}
    query = next(text for number in range(10**6) if term(text := f"boiler man {number**3}") in lines)
    found = shelve(*CHORES, lines[term(query)]).search(query)
    assert found.hits[0].line.text == CHORES[1]
    assert not len(found.query.verbatim)


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ("What is wrong with my car?", "У машины сломалась коробка передач"),
        ("When does the rent go up?", "Ab März wird die Miete für die Wohnung teurer"),
        ("¿Qué instrumento compré?", "I bought a Yamaha keyboard"),
        ("Какая у меня аллергия?", "我对花生过敏"),
    ],
)
def test_a_line_is_found_from_another_language(shelve, query, line):
    others = ("Сегодня идёт дождь", "Wir waren gestern mit den Kindern im Kino", "晚上和妈妈一起包饺子")
    assert shelve(*CHORES[:3], line, *others, *CHORES[3:]).first(query) == line


@pytest.mark.parametrize(
    ("fields", "filters"),
    [
        ({"kind": "decision"}, {"kind": "decision"}),
        ({"episode": "trip"}, {"episode": "trip"}),
        ({"source": "whatsapp"}, {"source": "whatsapp"}),
        ({"metadata": {"tags": ["Work", "x"]}}, {"tag": "#work"}),
        ({"metadata": {"team": ["red", "blue"], "stars": 5}}, {"metadata": {"team": "blue", "stars": "5"}}),
        ({"metadata": {"stars": True}}, {"metadata": {"stars": True}}),
    ],
)
def test_a_filter_applies_before_the_cut(shelve, fields, filters):
    crowd = [{"text": f"Coffee number {n}", "metadata": {"stars": 1, "team": "blue"}} for n in range(60)]
    found = shelve(*crowd, {"text": "Tea at noon", **fields}).search("coffee", k=3, **filters)
    assert [hit.line.text for hit in found.hits] == ["Tea at noon"]
