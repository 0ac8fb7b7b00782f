"""Which language a text is in, and that language's stop words and stems."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock

import regex
import Stemmer  # type: ignore[import-not-found]
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from edward.language.words import words

ENGLISH = "en"
STOP_WORDS_FILE = Path(__file__).with_name("weights") / "stop_words.json"

# Threads that all need the identifier at once would each load it.
_LOADING = Lock()
_SAMPLE_CHARS = 400
# In nats. Names and loanwords sway the identifier on a short text, so English starts ahead.
_ENGLISH_LEAD = 20.0
_STOP_WORD_VOTE = 10.0
_OTHER_SCRIPT = regex.compile(r"[[\p{L}\p{M}]--\p{Latin}]", regex.V1)
_LEAST_FOREIGN_LETTERS = 4
_LEAST_FOREIGN_WORDS = 3
_STEMMED = "ar ca cs da de el en es et fa fi fr hi hu hy id it lt ne nl no pl pt ro ru sr sv ta tr"
_UNSTEMMED = "bg bn he hr ja ka km ko lo lv my sk sl te th uk ur vi zh"


def detect(text: str) -> str:
    """The ISO 639-1 code of the language of `text`. It is English when there is too little to tell."""
    sample = words(text[:_SAMPLE_CHARS])
    said = [word for word in sample if not word[0].isdigit()]
    plain = sum(word.isascii() for word in said)
    if _is_plainly_english(said, plain):
        return ENGLISH
    with _LOADING:
        identifier = _identifier()
    ranked = identifier.rank(" ".join(said))
    language, score = ranked[0]
    english, theirs = stop_words(ENGLISH), stop_words(language)
    votes = sum((word in english) - (word in theirs) for word in said)
    lead = max(_ENGLISH_LEAD + _STOP_WORD_VOTE * votes, 0.0) if plain * 2 >= len(said) else 0.0
    return ENGLISH if dict(ranked)[ENGLISH] + lead >= score else str(language)


def is_clearly_foreign(text: str, language: str) -> bool:
    """Whether a text that was detected as `language` is surely not English, and no name, symbol or slang."""
    if language == ENGLISH:
        return False
    said = [word for word in words(text[:_SAMPLE_CHARS]) if word.isalpha() or not word.isascii()]
    if len(_OTHER_SCRIPT.findall(" ".join(said))) >= max(_LEAST_FOREIGN_LETTERS, sum(map(len, said)) / 2):
        return True
    own = stop_words(language) - stop_words(ENGLISH)
    is_marked = any(not word.isascii() or (word in own and len(word) > 1) for word in said)
    return is_marked and len({word for word in said if len(word) > 2}) >= _LEAST_FOREIGN_WORDS


@cache
def stop_words(language: str) -> frozenset[str]:
    """The function words of a language."""
    listed = frozenset(_stop_word_lists().get(language, ()))
    if language != ENGLISH:
        return listed
    pronouns = ("i", "you", "he", "she", "it", "we", "they", "that", "there", "here", "what", "who", "how")
    contracted = {f"{word}'{verb}" for word in pronouns for verb in ("m", "s", "re", "ve", "d", "ll")}
    return listed | contracted | {"would", "could", "can't", "cannot", "let's", "us", "also", "im"}


def stem(words: Sequence[str], language: str) -> list[str]:
    """The stem of each word; the word itself in a language with no stemmer."""
    found = _stemmer(language)
    if found is None:
        return list(words)
    stemmer, lock = found
    with lock:
        return list(stemmer.stemWords(words))


def _is_plainly_english(said: list[str], plain: int) -> bool:
    """Settles most English lines without the identifier, which is slower and takes 70 MB once loaded."""
    if plain < len(said) * 0.9:
        return False
    english, others = stop_words(ENGLISH), _foreign_stop_words()
    only_english = sum(word in english and word not in others for word in said)
    only_foreign = sum(word in others and word not in english for word in said)
    return only_english > only_foreign or (len(said) < 3 and not only_foreign)


@cache
def _stop_word_lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = json.loads(STOP_WORDS_FILE.read_bytes())
    return lists


@cache
def _foreign_stop_words() -> frozenset[str]:
    return frozenset().union(*map(stop_words, ("da", "de", "es", "fr", "it", "nl", "no", "pl", "pt", "sv")))


@cache
def _identifier() -> LanguageIdentifier:
    every = LanguageIdentifier.from_model_file(MODEL_FILE)
    every.set_languages(f"{_STEMMED} {_UNSTEMMED}".split())
    # `every` keeps the weights of the languages that were left out, so a new one is made without them.
    tables = every.nb_ptc, every.nb_pc, every.nb_classes, every.tk_nextmove, every.tk_output
    return LanguageIdentifier(*tables, tk_row=every.tk_row)


@cache
def _stemmer(language: str) -> tuple[Stemmer.Stemmer, Lock] | None:
    # A Snowball stemmer holds the word that it is working on, so threads take turns.
    return (Stemmer.Stemmer(language), Lock()) if language in _STEMMED.split() else None
