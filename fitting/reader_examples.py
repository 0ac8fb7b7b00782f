"""The passages that the reader learns from: those that ask would read, with their answers marked."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import regex

from edward.answer.inquiry import Inquiry, inquire
from edward.answer.passages import Passage, Sentence, as_a_sentence, passage_of, passages_of
from edward.answer.phrasing import day_said, span_words
from edward.answer.values import AMOUNT, FIRST_PERSON, number_in
from edward.evaluation.grading import is_right, matches
from edward.evaluation.haystacks import Question
from edward.language.question import Kind
from fitting.ask_trials import Models, Trial
from fitting.minds import NAMES, in_third_person

Place = tuple[int, int]

LOOKED_AT_CHARS = 1_400
MOST_ANSWERING = 3
UNANSWERING = 2
NAMED_SHARE = 0.2
OUTDATED_SHARE = 0.6
SWAPPED_SHARE = 0.6
_OPENING = regex.compile(r"(?:On \d+ \w+: )?")
_LONGEST_RUN = 70  # characters, of a list's items that count as one span


class Example(NamedTuple):
    question: str
    text: str
    answers: list[Place] | None  # empty if it holds no answer, and None if the answer's place is not known
    sentences: list[tuple[Place, bool]]  # those of which it is known whether they are evidence


def examples_of(trial: Trial, models: Models, chance: random.Random) -> Iterator[Example]:
    """The passages with the evidence, one with an outdated value, and a few that only look as if they had."""
    memory, question = trial.memory, trial.question
    inquiry = inquire(memory, trial.answerer(models, {}).embed(question.question))
    former = {id for old in question.outdated for id in old.evidence}
    found = passages_of(memory, inquiry, enumerate(inquiry.hits), LOOKED_AT_CHARS)

    def holding(id: str) -> Passage:
        row = memory.index.timeline.rows[id]
        hit = replace(inquiry.hits[-1], row=row, line=memory.line(row), focus=0.5)
        read = (each for each in found if any(line.id == id for line in each.lines))
        return next(read, None) or passage_of(memory, inquiry, hit, len(found))

    answering: list[Passage] = []
    outdated = sorted(former)[:1] * (chance.random() < OUTDATED_SHARE)
    for id in question.evidence[::-1][:MOST_ANSWERING] + outdated:
        if not any(line.id == id for each in answering for line in each.lines):
            answering.append(holding(id))
    asked, told = as_a_sentence(inquiry.question.text), former.union(question.evidence)
    examples = [_answering(asked, question, inquiry, each, told, trial) for each in answering]
    # A retelling is no evidence, though it answers, so it teaches nothing.
    right = [str(question.answer), *question.accept, *(old.answer for old in question.outdated)]
    others = [
        each
        for each in found
        if told.isdisjoint(line.id for line in each.lines)
        and not any(regex.search(rf"(?i)\b{regex.escape(one)}\b", each.text) for one in right if one)
    ]
    others.sort(key=lambda each: (each.rank + 1) * chance.random())
    for each in others[: UNANSWERING - (len(answering) > 1)]:
        examples.append(
            Example(asked, each.text, [], [((one.start, one.end), False) for one in each.sentences])
        )
    is_named = inquiry.question.of_self and chance.random() < NAMED_SHARE
    yield from _named(examples, chance) if is_named else examples


def _answering(
    asked: str, question: Question, inquiry: Inquiry, passage: Passage, told: set[str], trial: Trial
) -> Example:
    evidence = [each for each in passage.sentences if each.line.id in told]
    if inquiry.question.kind == Kind.WHEN and question.kind == "when":
        answers = _days(question, passage, evidence)
    else:
        answers = []
        for values in _values(question, trial):
            answers = answers or [at for each in evidence for at in _places(passage, each, values)]
    sentences = []
    for each in passage.sentences:
        holds_it = any(each.label <= start < each.end for start, _ in answers)
        is_alone = sum(other.line is each.line for other in passage.sentences) == 1
        if each.line.id not in told or holds_it or is_alone:
            sentences.append(((each.start, each.end), each.line.id in told))
    if not answers or answers[0][0] < passage.sentences[0].label:
        # If the answer has no place in a line, any of its sentences may tell it, so they count as one.
        lines = {
            each.line.id for each in evidence if not any((each.start, each.end) == at for at, _ in sentences)
        }
        for id in lines:
            own = [each for each in evidence if each.line.id == id]
            sentences.append(((own[0].start, own[-1].end), True))
    return Example(asked, passage.text, answers or None, sentences)


def _values(question: Question, trial: Trial) -> list[list[str]]:
    """The texts to look for, the best first."""
    answer = str(question.answer)
    if question.kind == "list":
        return [[item.strip() for item in answer.split(",")]]
    if question.kind == "sum":
        rows = trial.memory.index.timeline.rows
        amounts = [
            ["0", *AMOUNT.findall(trial.memory.line(rows[id]).text)[:5]] for id in question.evidence[:6]
        ]
        total = number_in(answer)
        sums = (parts for parts in product(*amounts) if sum(number_in(part) or 0 for part in parts) == total)
        return [[part for part in next(sums, ()) if part != "0"]]
    if question.kind in ("count", "yesno"):
        return []
    return [[answer], question.accept, [old.answer for old in question.outdated]]


def _places(passage: Passage, sentence: Sentence, values: Sequence[str]) -> list[Place]:
    """Where a sentence or its speaker's name has the values. Those that stand together are one span."""
    if not values:
        return []
    pattern = regex.compile(rf"(?i)(?<!\w)(?:{'|'.join(map(regex.escape, filter(None, values)))})(?!\w)")
    found = [each.span() for each in pattern.finditer(passage.text, sentence.start, sentence.end)]
    found = found or [each.span() for each in pattern.finditer(passage.text, sentence.label, sentence.start)]
    is_a_run = len({passage.text[start:end].lower() for start, end in found}) > 1
    return [(found[0][0], found[-1][1])] if is_a_run and found[-1][1] - found[0][0] < _LONGEST_RUN else found


def _days(question: Question, passage: Passage, evidence: list[Sentence]) -> list[Place]:
    """The date that gives the answer, or else the passage's heading, if that is the day."""
    named = [
        (start := each.start + each.text.find(day.phrase), start + len(day.phrase))
        for each in evidence
        for day in each.dates
        if day.phrase and is_right(question, span_words(day))
    ]
    said = day_said(passage.hit.line)
    is_said = said and matches(span_words(said), str(question.answer))
    return named or [(len("On "), passage.sentences[0].label - len(": "))] * bool(is_said)


def _named(examples: list[Example], chance: random.Random) -> Iterator[Example]:
    """As in an imported chat, where the user has a name. What they say of themselves is not another's."""
    name, other = chance.sample(NAMES, 2)
    for place, example in enumerate(examples):
        named = _spoken_by(name, example)
        yield named._replace(question=in_third_person(example.question, name))
        is_own = "Me: " not in example.text and _is_unlabelled(example) and FIRST_PERSON.search(example.text)
        if not place and example.answers and is_own and chance.random() < SWAPPED_SHARE:
            denied = [(at, False) for at, _ in named.sentences]
            yield Example(in_third_person(example.question, other), named.text, [], denied)


def _is_unlabelled(example: Example) -> bool:
    """Whether it opens with the user's words, which carry no name."""
    return not regex.match(r"(?:On \d+ \w+: )?+[\w .'-]{1,20}: ", example.text)


def _spoken_by(name: str, example: Example) -> Example:
    opening = _OPENING.match(example.text).end()
    edits = [(opening, opening, f"{name}: ")] * _is_unlabelled(example)
    edits += [(*each.span(), name) for each in regex.finditer(r"\bMe(?=: )", example.text)]

    def moved(start: int, end: int) -> Place:
        return (
            start + sum(len(new) - (last - first) for first, last, new in edits if last <= start),
            end + sum(len(new) - (last - first) for first, last, new in edits if first < end),
        )

    text = example.text
    for first, last, new in reversed(edits):
        text = text[:first] + new + text[last:]
    answers = example.answers and [moved(*at) for at in example.answers]
    return Example(example.question, text, answers, [(moved(*at), is_it) for at, is_it in example.sentences])
