"""Turns the network's probabilities for a passage into mentions."""

from collections.abc import Iterable, Iterator

import numpy as np

from edward.language.name_words import RELATIVES, TITLES
from edward.profile.labels import LOCKS, ROLES, is_a_kind_of_person, usual_label
from edward.profile.mentions import LABELLED_TAGS, OVER, Excerpt, Guess, Mention
from edward.profile.reading.network import (
    SLOTS,
    TAGS,
    UNSAID_LABELS,
    UNSAID_OWNERS,
    USUAL_LABELS,
    Array,
    Logits,
)
from edward.profile.reading.passages import USER, Passage

LEAST_CHANCE = 0.12
_LEAST_GUESS = 0.03
_MOST_GUESSES = 3
_ALSO_PERSONS = ("father", "coworker")  # the lexicon has the first as a title, and lacks the second
_VALUE_WORDS = 6
_LABEL_WORDS = 3
_CARRIES_ON = 0.3  # a neighbour joins a value when it has this share of the value's chance

Span = tuple[int, int]  # the first and last word


def mentions_in(passage: Passage, chances: Logits) -> Iterator[Mention]:
    for tag, (first, last), chance in _values(passage, chances):
        labels, owners = (each[first : last + 1].mean(axis=0) for each in (chances.labels, chances.owners))
        in_label = chances.in_label.copy()
        in_label[first : last + 1] = 0
        yield Mention(
            tag,
            passage.said(first, last),
            round(chance, 4),
            _best(_labels(passage, tag, labels, in_label)) if tag in LABELLED_TAGS else (),
            () if tag == OVER else _best(_owners(passage, owners)),
        )
    endings = zip(SLOTS, chances.endings.tolist(), strict=True)
    if slots := [Guess(slot, round(chance, 3)) for slot, chance in endings if chance >= LEAST_CHANCE]:
        yield Mention(OVER, "", max(one.chance for one in slots), slots)


def owner_span(passage: Passage, place: int) -> Span:
    """The whole name that a word is part of, or "my son" for "son"."""
    words, first, last = passage.words, place, place

    def is_name(at: int) -> bool:
        return bool(words[at].name) or words[at].text.lower() in TITLES

    said = words[place].text.lower()
    # "My mum" is plain "Mum", so that both have the same Facts.
    is_relation = said not in RELATIVES and (
        said in ROLES or said in _ALSO_PERSONS or is_a_kind_of_person(said)
    )
    if is_relation and words[place - 1].text.lower() in ("my", "our"):
        return place - 1, place
    while is_name(place) and passage.touches(first - 1) and is_name(first - 1):
        first -= 1
    while is_name(place) and passage.touches(last) and is_name(last + 1):
        last += 1
    return first, last


def may_own(passage: Passage, place: int) -> bool:
    word = passage.words[place]
    said, is_capital = word.text.lower(), word.text[0].isupper() and word.text != "I"
    is_relative = said in RELATIVES or owner_span(passage, place)[0] < place
    return bool(word.name) or is_relative or (is_capital and said not in ROLES and "'" not in said)


def _values(passage: Passage, chances: Logits) -> Iterator[tuple[str, Span, float]]:
    """The likeliest word that is left starts each value, and takes in its neighbours of the same tag."""
    tags = chances.tags * np.array([passage.parts[word.part].is_read for word in passage.words])[:, None]
    tags[:, 0] = 0
    while (chance := float(tags.max())) >= LEAST_CHANCE:
        first, tag = divmod(int(tags.argmax()), len(TAGS))
        last, joins = first, tags[:, tag] >= chance * _CARRIES_ON
        while passage.touches(first - 1, ".,") and joins[first - 1] and chances.starts[first] < 0.5:
            first -= 1
        while passage.touches(last, ".,") and joins[last + 1] and chances.starts[last + 1] < 0.5:
            last += 1
        tags[first : last + 1] = 0
        last -= last > first and passage.words[last].text[1:] == "s"
        if last - first < _VALUE_WORDS and passage.said(first, last).lower() not in TITLES:
            yield TAGS[tag], (first, last), chance


def _labels(passage: Passage, tag: str, chances: Array, in_label: Array) -> Iterator[tuple[str, Guess]]:
    for place in np.flatnonzero(chances >= _LEAST_GUESS / 3).tolist():
        chance, first = float(chances[place]), place - len(UNSAID_LABELS)
        if first < 0:
            label = usual_label(tag, UNSAID_LABELS[place])
            if not label or tag == "rent" or UNSAID_LABELS[place] in USUAL_LABELS.get(tag, ()):
                yield label, Guess(label, chance)
            continue
        last = first
        while last - first + 1 < _LABEL_WORDS and passage.touches(last) and in_label[last + 1] > 0.5:
            last += 1
        while last - first + 1 < _LABEL_WORDS and passage.touches(first - 1) and in_label[first - 1] > 0.5:
            first -= 1
        for start in (first - 1, first) if first == last else ():
            if passage.touches(start) and _is_one_label(passage.said(start, start + 1).lower()):
                first, last = start, start + 1
        yield usual_label(tag, passage.said(first, last)), Guess(_kept(passage, first, last), chance)


def _is_one_label(pair: str) -> bool:
    return pair in ROLES or pair in LOCKS


def _owners(passage: Passage, chances: Array) -> Iterator[tuple[str, Guess]]:
    yield USER.lower(), Guess("", float(chances[UNSAID_OWNERS.index("user")]))
    for place, chance in enumerate(chances[len(UNSAID_OWNERS) :].tolist()):
        if chance >= _LEAST_GUESS / 3 and may_own(passage, place):
            said = passage.said(*(span := owner_span(passage, place)))
            yield said.lower(), Guess("" if said == USER else _kept(passage, *span), chance)


def _best(guesses: Iterable[tuple[str, Guess]]) -> list[Guess]:
    """Guesses with one key add up, under the words of the likeliest."""
    totals: dict[str, Guess] = {}
    for key, guess in sorted(guesses, key=lambda each: -each[1].chance):
        said, chance = totals.get(key, Guess(guess.said, 0.0))
        totals[key] = Guess(said, chance + guess.chance)
    likely = sorted(totals.values(), key=lambda guess: -guess.chance)[:_MOST_GUESSES]
    return [Guess(said, round(chance, 4)) for said, chance in likely if chance >= _LEAST_GUESS]


def _kept(passage: Passage, first: int, last: int) -> str | Excerpt:
    place = passage.words[first].part
    part = passage.parts[place]
    if part.line is passage.line:
        return passage.said(first, last)
    shift = part.offset - passage.starts[place]
    span = (
        (0, 0) if part.is_speaker else (passage.words[first].start + shift, passage.words[last].end + shift)
    )
    return Excerpt(part.line.id, len(part.line.text), *span)
