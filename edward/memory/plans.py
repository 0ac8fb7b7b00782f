"""Whether a plan was called off, by the sentence that tells it or by a later one."""

from collections.abc import Iterable

import regex

from edward.language.languages import ENGLISH
from edward.language.lexicon import NOUN, topic_weight, word_info
from edward.language.tokens import learning_tokens
from edward.language.words import sentences
from edward.model import Line

READ_CHARS = 4000
LEAST_TOPIC = 0.12

_CALLED_OFF = regex.compile(
    r"""(?<!\b(?:not|never|if\ \w+\ \w+|might\ be|may\ be)\ |n't\ )
      (?: \b(?: cancell?ed | called\ (?:it\ )?off | postponed | rescheduled | scrapped | can'?t\ make\ it
              | (?:fell|fallen)\ through | (?:pulled|dropped|backed)\ out | (?:pushed|put)\ back
              | (?:not|\w+n't)\ (?:going|happening|coming)(?!\ to\ (?:be|lie|work))
              | (?:been|was|is|got)\ moved )\b
        | (?:\bis|'s|\bare)\ off(?=\W*$|[,.!]) )""",
    regex.IGNORECASE | regex.VERBOSE,
)
_NEW_DATE = r"(?i)\b(?:to|until|till|now|so|instead|but)\b.{0,20}"


def is_called_off(plan: Line, date_phrase: str, later: Iterable[Line]) -> bool:
    """A line of `later` calls it off by naming its topic, or its date in the same words."""
    told = next((one for one in _sentences(plan) if date_phrase.lower() in one.lower()), "")
    if _CALLED_OFF.search(told):
        # "Postponed to 3 May" is itself a plan.
        return not regex.search(_NEW_DATE + regex.escape(date_phrase), told)
    topics = _topics(told)
    return any(
        topics & _topics(one) or (date_phrase.lower() in one.lower() and not date_phrase.isalpha())
        for line in later
        for one in _sentences(line)
        if _CALLED_OFF.search(one)
    )


def calls_off(line: Line) -> bool:
    return _CALLED_OFF.search(line.text[:READ_CHARS].replace("’", "'")) is not None


def _sentences(line: Line) -> list[str]:
    return sentences(line.text[:READ_CHARS].replace("’", "'"))


def _topics(sentence: str) -> set[str]:
    nouns = (token for token in learning_tokens(sentence, ENGLISH) if word_info(token).part in (0, NOUN))
    return {noun for noun in nouns if topic_weight(noun) >= LEAST_TOPIC}
