import pytest

from edward.language.languages import detect, stem, stop_words
from edward.language.tokens import is_junk, is_machine_text, learning_tokens, teaching
from edward.language.words import sentences, words


def test_words_keep_what_a_search_needs():
    assert words("Don’t use C++/C# on TB-204 at 23:30, cafe\u0301! ❤️ 我对花生过敏") == [
        *("don't", "use", "c++", "c#", "on", "tb-204", "at", "23:30", "café", "我对花生过敏")
    ]


def test_a_title_or_a_decimal_ends_no_sentence():
    assert sentences("Dr. Li ran 3.5 km. Really?\n好。走吧") == [
        "Dr. Li ran 3.5 km.",
        "Really?",
        "好。",
        "走吧",
    ]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["my dog died", "I'm vegan", "Lunch at Café Müller", "Met José", "ok", "42", ""]),
        ("de", ["Mein Hund ist heute gestorben", "Ich bin traurig"]),
        ("es", ["Mi perro murió hoy", "Estoy muy triste"]),
        ("ru", ["Моя собака умерла"]),
        ("zh", ["我对花生过敏"]),
    ],
)
def test_a_short_line_gets_its_language(language, texts):
    assert [detect(text) for text in texts] == [language] * len(texts)


def test_stems_and_stop_words_follow_the_language():
    assert stem(["hunde"], "de") == ["hund"]
    assert stem(["花生"], "zh") == ["花生"]
    assert "der" in stop_words("de") and not {"der", "work", "home"} & stop_words("en")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I went hiking with Anna's 2 dogs", ("went", "hiking", "anna", "dogs")),
        ("C++ broke tb-204, see https://example.org/why at 3fa9c1e7", ("c++", "broke", "tb-204", "see")),
        ("J'ai perdu l'argent de mon frère", ("perdu", "argent", "frère")),
        ("我对花生过敏", ("花生", "过敏")),
        (
            "The parser needs a longer timeout here:\n```\nwait(sock)\n```",
            ("parser", "needs", "longer", "timeout"),
        ),
    ],
)
def test_a_line_teaches_its_real_words(text, tokens):
    assert learning_tokens(text, detect(text)) == tokens


def test_extra_stop_words_teach_nothing():
    assert teaching("dear diary", "en", {"dear"}).tokens == ("diary",)


@pytest.mark.parametrize("text", ["ok", "30", "🙂", "Thanks, sounds good!", "hahaha", "?!"])
def test_junk_teaches_nothing(text):
    assert is_junk(text) and learning_tokens(text, "en") == ()


@pytest.mark.parametrize(
    "text",
    [
        "why?\n" + "2024-05-08 13:56:01 ERROR pool exhausted while waiting\n" * 2000,
        'Traceback (most recent call last):\n  File "a.py", line 1, in main\n    run(job)\nKeyError: job',
        "def total(cart):\n    return sum(item.price for item in cart)",
        '{"name": "widget", "colour": "blue"}',
    ],
    ids=["log", "traceback", "code", "json"],
)
def test_code_and_logs_teach_nothing(text):
    assert is_machine_text(text) and learning_tokens(text, "en") == ()


@pytest.mark.parametrize("text", ["Got the job", "to be or not to be", "Plans:\n- milk\n- call Mum (again)"])
def test_plain_writing_is_neither_junk_nor_code(text):
    assert not is_junk(text) and not is_machine_text(text)
