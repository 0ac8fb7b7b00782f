"""What a turn is about.

Sessions are full of "run the tests" and "fix the error", which match each other well and tell nothing. So the
words of the trade are no part of a subject.
"""

import re
from collections.abc import Iterable
from functools import cache

from edward.language.languages import ENGLISH, stem, stop_words
from edward.language.words import words

_TRADE_WORDS = """
    add again ahead app apply argument branch break broken bug build call case change check class clean
    clear clearer code command comment commit compile config continue correct create data debug define
    delete describe diff directory doc docstring done edge edit error example explain fail failure feature
    file find finish fix folder format function generate get give go good great handle help helper implement
    import improve input issue last like line lint linter list log look loop main make mean merge message
    method module move name need new next number ok okay output parameter pass plan please print problem
    proceed project pull push ran read readable readme refactor remove rename replace repo repository
    request result return revert review rewrite run say script see set show simple simpler simplify snippet
    sort start step still string summarise summarize summary test thank thing think try type undo unit
    update use user value variable verify version want warning work write wrong yes
    also always never instead let let's lets one every everything anything got went goes put keep take way
    understood noted sure yeah really actually already would could must dont im pls btw
"""
# A rule about an activity bears on a prompt that asks for it, though they may share no word.
_ACTIVITIES = {
    "packages": r"p?npm|yarn|bun|pip|uv|poetry|conda|cargo add|bundler|nuget|lock ?file|install\w*|deps?"
    r"|dependenc\w+|packages?|librar(?:y|ies)|libs?|crates?|gems?",
    "commits": r"commit\w*|co-authored-by|signed-off-by|amend|squash",
    "branches": r"prs?|pull requests?|push\w*|rebas\w+|merge|branch\w*",
    "tests": r"(?:unit|integration|write|add|with|in|new) (?:an? |some |the )?(?:tests?|specs?)|testing"
    r"|(?:tests?|specs?) for|mock\w*|pytest|jest|vitest|rspec|xunit|nunit|junit",
    "comments": r"docstrings?|doc ?comments?|comments?|docs|document\w*",
    "logging": r"logs?|logg\w+",
    "migrations": r"migrations?|schema|columns?|alter table",
    "releases": r"deploy\w*|releas\w+|roll(?:ed)? ?out",
}
_ACTIVITY = re.compile("|".join(rf"\b(?P<{name}>{cues})\b" for name, cues in _ACTIVITIES.items()))


def subject(text: str) -> frozenset[str]:
    return subject_of(words(text))


def subject_of(said: Iterable[str]) -> frozenset[str]:
    return (
        frozenset(stem([word for word in said if len(word) > 1 or not word.isascii()], ENGLISH)) - _routine()
    )


def activities(text: str) -> set[str]:
    return {found.lastgroup or "" for found in _ACTIVITY.finditer(text.lower())}


@cache
def _routine() -> frozenset[str]:
    return frozenset(stem([*_TRADE_WORDS.split(), *stop_words(ENGLISH)], ENGLISH))
