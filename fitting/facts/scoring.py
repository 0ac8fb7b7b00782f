"""Compares the Facts that Edward shows with the labelled ones, and fits the judges on the same comparison."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from edward.profile.facts import Fact
from edward.profile.linking import Judges
from edward.profile.profile import Profile
from edward.profile.reading.network import SLOTS
from edward.profile.weights import judges
from fitting.facts.labelled import Gold, Memory, agreeing, same_value

ROUNDS = 3
NEAR_LINES = 3
SHORT_SHARE = 0.35  # the weight of a short thread, in which facts are far thicker than in what people write
Read = tuple[Memory, dict[str, str]]  # with the packed mentions of its lines, by id


def shown(read: Read, by: Judges | None = None) -> list[Fact]:
    profile = Profile(read[0].timeline(read[1]), by)
    profile.follow((), ())
    return [fact for fact in profile.everyones() if fact.slot in SLOTS]


def bearing_out(memory: Memory, fact: Fact) -> list[Gold]:
    tag, value, label = fact.slot, fact.value, fact.label
    if tag == "work":
        tag = "employer" if value.startswith("at ") else "occupation"
    elif tag == "medication":
        dosed = re.fullmatch(r"(.+?) (\d.*)", value)
        tag, label, value = ("dose", *dosed.groups()) if dosed else ("drug", "", value)
    return agreeing(memory, tag, value, label, fact.owner)


def counts(memory: Memory, facts: Sequence[Fact]) -> Counter:
    borne = [(fact, bearing_out(memory, fact)) for fact in facts]
    # A drug without its dose is right, and has not found the dose.
    found = {
        one for fact, golds in borne for one in golds if one.tag != "dose" or re.search(r"\d", fact.value)
    }
    holding = [golds for fact, golds in borne if golds and not (fact.until or fact.doubt)]
    over = [golds for fact, golds in borne if golds and (fact.until or fact.doubt)]
    asked = [
        golds
        for question in memory.questions
        if question["kind"] in ("fact", "current", "past")
        if (golds := [one for one in memory.facts if _answers(one, question)])
    ]
    return Counter(
        shown=len(facts),
        right=sum(bool(golds) for _, golds in borne),
        labelled=len(memory.facts),
        found=len(found),
        asked=len(asked),
        answered=sum(not found.isdisjoint(golds) for golds in asked),
        holding=len(holding),
        outdated=sum(all(one.ended_by for one in golds) for golds in holding),
        over=len(over),
        current=sum(not any(one.ended_by for one in golds) for golds in over),
    )


def report(total: Counter) -> str:
    rows = {
        "Facts shown that the labels bear out": ("right", "shown"),
        "Labelled facts found": ("found", "labelled"),
        "Asked-about facts found": ("answered", "asked"),
        "Facts shown as holding that are outdated": ("outdated", "holding"),
        "Facts shown as ended or in doubt that still hold": ("current", "over"),
    }
    return "\n".join(
        f"{name}: {total[part]} of {total[whole]}, {total[part] / max(total[whole], 1):.2f}"
        for name, (part, whole) in rows.items()
    )


def fit_judges(natural: Sequence[Read], short: Sequence[Read]) -> tuple[dict[str, float], dict[str, float]]:
    """What is held depends on the judges, so each round learns from what the last one let through."""
    reads, shares = [*natural, *short], [1.0] * len(natural) + [SHORT_SHARE] * len(short)
    right = {"": 2.0, "value": 2.0, "label": 2.0, "owner": 2.0}
    outdated = {"": -5.0}
    for _ in range(ROUNDS):
        cases = [_cases(read, judges(right, outdated)) for read in reads]
        right, outdated = (_fit([each[kind] for each in cases], shares) for kind in (0, 1))
    return right, outdated


def _cases(read: Read, by: Judges) -> tuple[list, list]:
    memory, readings, changes = read[0], [], []
    order = {line.id: line.seq for line in memory.lines}

    def golds(value):
        return agreeing(memory, value.tag, value.value, value.label, value.owner)

    def is_over(gold, line, slack):
        return gold.ended_by is not None and order[gold.ended_by] <= line.seq + slack

    def right(signs, value):
        # Talk of a value after it has ended must not bring it back.
        readings.append((signs, any(not is_over(one, value.line, 0) for one in golds(value))))
        return by.right(signs, value)

    def outdated(signs, value, line):
        # A line is not blamed for a change that was missed before it, or any line would raise doubts.
        if (agreed := golds(value)) and not all(is_over(one, line, -NEAR_LINES) for one in agreed):
            changes.append((signs, all(is_over(one, line, NEAR_LINES) for one in agreed)))
        return by.outdated(signs, value, line)

    shown(read, Judges(right, outdated))
    return readings, changes


def _fit(by_memory: Sequence[list[tuple[dict, bool]]], shares: Sequence[float]) -> dict[str, float]:
    cases, counts = [case for each in by_memory for case in each], list(map(len, by_memory))
    columns = DictVectorizer(sparse=False)
    table = columns.fit_transform([signs for signs, _ in cases])
    model = LogisticRegression(C=0.3, max_iter=500)
    model.fit(table, [is_so for _, is_so in cases], np.repeat(shares, counts))
    named = zip(["", *columns.feature_names_], [*model.intercept_, *model.coef_[0]], strict=True)
    return {name: round(float(weight), 3) for name, weight in named}


def _answers(gold: Gold, question: dict) -> bool:
    answers = [str(question["answer"]), *question.get("accept", [])]
    is_source = not set(gold.evidence).isdisjoint(question["evidence"])
    return is_source and any(
        same_value(gold.tag, gold.value, one) for one in answers if len(one.split()) <= 6
    )
