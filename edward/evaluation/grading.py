"""Whether a short answer is right. No model takes part, so a grade is the same on every machine."""

import string
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

import regex

from edward.evaluation.haystacks import Question
from edward.language.dates.lexicon import MONTHS
from edward.language.languages import ENGLISH, stem, stop_words
from edward.language.words import fold

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELLINGS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS.split())},
    **{month[:length]: month for month in MONTHS.split() for length in (3, 4)},
    "once": "1",
    "twice": "2",
}
_TOKEN = regex.compile(r"\d+(?:[.:]\d+)*|\p{L}+")
_THOUSANDS = regex.compile(r"(?<=\d),(?=\d{3}\b)|(?<=\d)(?:st|nd|rd|th)\b|'s?\b|(?<=\d)\.00\b")


class AskScores:
    """The shares of questions that ask gets right, gets wrong and refuses."""

    def __init__(self) -> None:
        self._rows: defaultdict[str, list[float]] = defaultdict(list)

    def add(
        self,
        question: Question,
        status: str,
        short: str,
        quotes: Mapping[str, str],
        *,
        is_foreign: bool = False,
    ) -> None:
        """`quotes` has the words quoted from each source, by id and in the reply's order."""
        rows, is_answered = self._rows, status == "answered"
        if is_foreign or not question.evidence:
            whose = "it is about another haystack" if is_foreign else "there is no answer"
            rows[f"refused, where {whose}"].append(not is_answered)
            return
        shown = not set(question.evidence).isdisjoint(list(quotes)[:5])
        if question.answer is None:
            rows["evidence among the first five sources"].append(shown)
            return
        right = is_right(question, short, [id for id, quote in quotes.items() if quote[:40] in short])
        rows["right"].append(right)
        rows["wrong"].append(is_answered and not right)
        if question.kind == "current":
            rows["right, where the fact changed"].append(right)
        rows["right, or evidence among the first five sources"].append(right or shown)
        rows["token F1"].append(token_f1(short, str(question.answer)))

    def summary(self) -> dict[str, dict[str, float]]:
        return {
            name: {"questions": len(row), "share": fmean(row)} for name, row in sorted(self._rows.items())
        }


def is_right(question: Question, short: str, quoted: Sequence[str] = ()) -> bool:
    """`quoted` holds the ids of the lines that `short` quotes."""
    answer, given = str(question.answer), _tokens(short)
    if not given:
        return False
    if question.kind == "yesno" and short.lower() in ("yes", "no"):
        return short.lower() == answer
    if question.kind in ("yesno", "day"):
        return not set(question.evidence).isdisjoint(quoted)
    if question.kind in ("count", "sum"):
        return next((token for token in given if token[0].isdigit()), None) == _tokens(answer)[0]
    if question.kind == "list":
        items = [set(_tokens(item)) for item in answer.split(",")]
        return short.count(",") <= len(items) and all(
            2 * len(item & set(given)) >= len(item) for item in items
        )
    if question.kind == "when" and len(_tokens(answer)) == 3:
        return sorted(given) == sorted(_tokens(answer))
    if any(set(_tokens(old.answer)) <= set(given) - set(_tokens(answer)) for old in question.outdated):
        return False
    return any(matches(short, right) for right in (answer, *question.accept))


def matches(short: str, answer: str) -> bool:
    """It holds all of the answer's words, or else its numbers and most of its other words."""
    given, wanted = set(_tokens(short)), set(_tokens(answer))
    shared = len(given & wanted)
    if not shared or any(token[0].isdigit() for token in wanted - given):
        return False
    return shared == len(wanted) or 4 * shared > len(given) + len(wanted)


def token_f1(short: str, answer: str) -> float:
    """As LoCoMo scores it: on stems, without punctuation, articles or "and"."""

    def counted(text: str) -> Counter[str]:
        said = text.lower().translate(str.maketrans("", "", string.punctuation)).split()
        return Counter(stem([word for word in said if word not in ("a", "an", "the", "and")], ENGLISH))

    given, wanted = counted(short), counted(answer)
    return 2 * (given & wanted).total() / max(given.total() + wanted.total(), 1)


def _tokens(text: str) -> list[str]:
    said = [_SPELLINGS.get(word, word) for word in _TOKEN.findall(_THOUSANDS.sub("", fold(text)))]
    return stem([word for word in said if word not in stop_words(ENGLISH)] or said, ENGLISH)
