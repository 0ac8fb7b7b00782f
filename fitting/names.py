"""Fits and measures the name tagger: python -m fitting.names DATA [--teacher]

It learns from the fitting memories as labelled in names.yaml, each also in lower case, and from sentences of
LongMemEval's users as dslim/bert-base-NER labels them. Each memory is measured by a tagger that never saw it.
--teacher also measures bert-base-NER itself.
"""

import json
import lzma
import random
import sys
import time
from collections import Counter
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import regex
import yaml
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from edward.config import Settings
from edward.home import Home
from edward.language import names
from edward.language.languages import detect
from edward.language.name_words import RELATIVES, TITLES
from edward.language.names import (
    KINDS,
    Tagger,
    joins,
    kind_features,
    may_be_name,
    name_key,
    tokenize,
    word_features,
)
from edward.language.tokens import teaching
from edward.language.words import sentences
from edward.memory.concepts import Concepts
from edward.memory.entities import Entities
from edward.memory.timeline import Timeline
from edward.model import Line, Reading
from edward.models.catalogue import Model
from edward.models.pool import ModelPool

LABELS = yaml.safe_load(Path(__file__).with_name("names.yaml").read_text())
MEMORIES = Path(__file__).with_name("memories")
TEACHER = Model(
    "names",
    "fitting",
    "dslim/bert-base-NER",
    "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    "MIT",
    434,
    "vocab.txt",
)
TEACHER_KINDS = {"PER": "person", "LOC": "place", "ORG": "organisation", "MISC": "other"}
TAUGHT_SENTENCES = 5000
TAUGHT_WEIGHT = 0.3
WORD_NAMES = """Will Will Will May June April Mark Grace Rose Hope Bill Victor Pat Sue Rob Jack Frank
Joy Faith Dawn Holly Ivy Lily Daisy Ruby Amber Hunter Chase Drew Grant Miles Ray
Pepper Ginger Honey Cookie Shadow Lucky Max Robin"""
RENAMED_SHARE = 0.25
FOLDS = 4
LEAST_WEIGHT = 0.01


class Example(NamedTuple):
    text: str
    language: str
    spans: list  # of (start, end, kind), in characters
    weight: float = 1.0

    def lowered(self):
        return self._replace(text=self.text.lower())


def said_in(memory, data):
    """Each line's text and time."""
    if memory == "diary":
        paths = sorted((data / "diary" / "notes").glob("*.md"))
        return [(path.read_text().strip(), datetime.fromisoformat(path.stem)) for path in paths]
    messages = json.loads((MEMORIES / f"{memory}.json").read_text())["messages"]
    return [
        (one["text"], datetime.fromisoformat(one["at"])) for one in messages if one["speaker"] != "assistant"
    ]


def labelled(memory, data):
    listed = [(name, kind) for kind in KINDS for name in LABELS[memory].get(kind, "").split(", ") if name]
    listed.sort(key=lambda one: -len(one[0]))
    patterns = (
        f"({regex.escape(name[1:])})" if name[0] == "=" else f"((?i:{regex.escape(name)}))"
        for name, _ in listed
    )
    pattern = regex.compile(rf"\b(?:{'|'.join(patterns)})\b")
    return [
        Example(
            text,
            detect(text),
            [(*one.span(), listed[one.lastindex - 1][1]) for one in pattern.finditer(text)],
        )
        for text in (tokenize(text)[0] for text, _ in said_in(memory, data))
    ]


def teacher_spans(encoder, text):
    tokens, spans, seen = encoder.tokens(text), [], set()
    logits = encoder.run(tokens.ids[:500])[1:-1]
    for (start, end), label in zip(
        tokens.spans, (encoder.labels[at] for at in logits.argmax(1)), strict=False
    ):
        if label != "O" and start not in seen:
            if label[0] == "I" and spans and start - spans[-1][1] <= 1:
                spans[-1] = spans[-1][0], end, spans[-1][2]
            else:
                spans.append((start, end, TEACHER_KINDS[label[2:]]))
        seen.add(start)
    return spans


def taught(data, cache, pool):
    """Sentences with a capital inside them, labelled by the teacher."""
    path = cache / "name-examples.json"
    if not path.exists():
        with lzma.open(data / "longmemeval.jsonl.xz", "rt") as rows:
            said = {
                one["text"] for row in rows for one in json.loads(row)["messages"] if one["speaker"] == "user"
            }
        found = sorted({one for text in said for one in sentences(text[:1000]) if 20 < len(one) < 160})
        found = [tokenize(one)[0] for one in found if regex.search(r"\p{Ll},? \p{Lu}\p{Ll}", one)]
        chosen = random.Random(0).sample(found, min(TAUGHT_SENTENCES, len(found)))
        path.write_text(json.dumps([(one, teacher_spans(pool.get(TEACHER), one)) for one in chosen]))
    return [Example(text, "en", spans, TAUGHT_WEIGHT) for text, spans in json.loads(path.read_text())]


def rows_of(examples):
    """The training rows of both models: features, label and weight."""
    words, kinds = [], []
    # A memory names the same few over and over, and their spelling says little of other people's names.
    times = Counter(one.text[start:end].lower() for one in examples for start, end, _ in one.spans)
    for example in examples:
        tokens = tokenize(example.text)[1]
        span_of = [next((one for one in example.spans if one[0] <= t.start < one[1]), None) for t in tokens]
        for place, (token, span) in enumerate(zip(tokens, span_of, strict=True)):
            follows = place > 0 and span_of[place - 1] is not None and joins(tokens[place - 1], token)
            # The teacher counts "Italian" and "Monday's Yoga Class" as names of the kind "other".
            doubtful = span and span[2] == "other" and example.weight < 1
            if may_be_name(token, follows, example.language) and not doubtful:
                features = word_features(tokens, place, follows, example.language)
                words.append((features, span is not None, example.weight))
        for span in example.spans:
            if places := [place for place, its in enumerate(span_of) if its == span]:
                kinds.append(
                    (
                        kind_features(tokens, places[0], places[-1]),
                        KINDS.index(span[2]),
                        example.weight * (2 / times[example.text[span[0] : span[1]].lower()]) ** 0.5,
                    )
                )
    return words, kinds


def with_lower_case(examples):
    same_length = (one for one in examples if len(one.text) == len(one.text.lower()) and one.language == "en")
    return [*examples, *(one.lowered() for one in same_length if one.text != one.text.lower())]


def with_word_names(examples):
    """Copies in which people are called by names that are also words, so that context must tell."""
    choose = random.Random(0)
    for one in examples:
        plain = [
            span
            for span in one.spans
            if span[2] in ("person", "pet") and one.text[span[0] : span[1]].istitle()
        ]
        plain = [span for span in plain if " " not in one.text[span[0] : span[1]]]
        if plain and one.language == "en" and choose.random() < RENAMED_SHARE:
            start, end, _ = choose.choice(plain)
            name = choose.choice(WORD_NAMES.split())
            shift = len(name) - (end - start)
            spans = [(a + shift * (a > start), b + shift * (b >= end), kind) for a, b, kind in one.spans]
            yield one._replace(text=one.text[:start] + name + one.text[end:], spans=spans)


def rows_from(examples):
    return rows_of([*with_lower_case(examples), *with_word_names(examples)])


def regress(rows, strength):
    features, labels, weights = zip(*rows, strict=True)
    counter = CountVectorizer(analyzer=list, binary=True, min_df=3)
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=150, tol=1e-3)
    model.fit(counter.fit_transform(features).astype(np.float32), labels, weights)
    kept = np.abs(model.coef_).max(axis=0) >= LEAST_WEIGHT
    return counter.get_feature_names_out()[kept].tolist(), model.coef_.T[kept].astype(np.float16)


def fit(parts):
    words, is_name = regress([row for part in parts for row in part[0]], 0.3)
    rows = [row for part in parts for row in part[1]]
    return (words, is_name[:, 0]), regress(rows, 0.2)


def as_tagger(models):
    return Tagger(*(dict(zip(features, weights.tolist(), strict=True)) for features, weights in models))


def tagger_spans(tagger, example):
    text, tokens = tokenize(example.text)
    found = tagger.find(text, tokens, example.language)
    return [(tokens[one.first].start, tokens[one.last].end, one.name.kind) for one in found]


def score(examples, spans_of):
    """A mention counts if its span is exact. Names of the kind "other" count neither way."""
    counts, began = Counter(lines=len(examples)), time.process_time()
    for example in examples:
        wanted = {span[:2]: span[2] for span in example.spans}
        counts["wanted"] += sum(kind != "other" for kind in wanted.values())
        for *span, kind in spans_of(example):
            right = wanted.get(tuple(span))
            if right != "other" and (right or kind != "other"):
                counts.update(given=1, right=right is not None, kind=right == kind)
    counts["ms"] = (time.process_time() - began) * 1000
    return counts


def score_entities(memory, data, tagger):
    """What `edward about` would list, but for speakers, against the labels. Kinds must be right too."""
    timeline, concepts = Timeline(Settings().MOMENT_GAP), Concepts()
    with patch("edward.language.tokens.tagger", lambda: tagger):
        lines = [
            Line(str(at), text, when, reading=Reading(tokens=taught.tokens, names=taught.names))
            for at, (text, when) in enumerate(said_in(memory, data))
            for taught in [teaching(text, detect(text))]
        ]
    concepts.mention(zip(timeline.add(lines), lines, strict=True))
    wanted, times = {}, Counter()
    for example in labelled(memory, data):
        wanted |= {name_key(example.text[start:end]): kind for start, end, kind in example.spans}
        times.update({name_key(example.text[start:end]) for start, end, _ in example.spans})
    entities = Entities(concepts, timeline, {}, {})
    given = {name: entity.kind for name, entity in entities.by_concept.items() if entity.kind != "other"}
    counts = Counter()
    for name in given.keys() | {name for name, kind in wanted.items() if kind != "other"}:
        kind, right = given.get(name), wanted.get(name, "other")
        for group in ("all", "repeated" if max(times[name], len(concepts.rows(name))) > 1 else "once"):
            counts.update({(group, "given"): kind is not None, (group, "wanted"): right != "other"})
            counts[group, "right"] += kind == right
            counts[group, "named"] += kind is not None and name in wanted
    return counts


def report_entities(title, counts):
    for group in "all", "repeated":
        given, wanted, right, named = (counts[group, one] for one in ("given", "wanted", "right", "named"))
        print(
            f"entities, {title}, {group}: {named / given:.2f} are names;",
            f"with their kind, precision {right / given:.2f} recall {right / wanted:.2f} of {wanted}",
        )


def report(title, counts):
    print(
        f"{title:44} precision {counts['right'] / max(counts['given'], 1):.2f}",
        f"recall {counts['right'] / counts['wanted']:.2f}",
        f"kind {counts['kind'] / max(counts['right'], 1):.2f}",
        f"of {counts['wanted']}; {counts['ms'] / counts['lines']:.2f} ms a line",
        flush=True,
    )


def main(data, measure_teacher):
    cache = Home.from_env().cache
    pool = ModelPool(Settings(), cache)
    examples = {memory: labelled(memory, data) for memory in LABELS}
    diary = examples.pop("diary")
    english = [memory for memory in examples if not memory.endswith(("-es", "-de"))]
    parts = {memory: rows_from(its) for memory, its in examples.items()}
    parts["taught"] = rows_from(taught(data, cache, pool))
    totals = {"as written": Counter(), "in lower case": Counter()}
    entities = Counter()
    for fold in range(FOLDS):
        left_out = english[fold::FOLDS]
        tagger = as_tagger(fit([part for memory, part in parts.items() if memory not in left_out]))
        for memory in left_out:
            entities.update(score_entities(memory, data, tagger))
        tested = [one for memory in left_out for one in examples[memory]]
        for form, lines in zip(totals, (tested, [one.lowered() for one in tested]), strict=True):
            totals[form].update(score(lines, lambda one, tagger=tagger: tagger_spans(tagger, one)))
    for form, counts in totals.items():
        report(f"tagger, memories left out, {form}", counts)
    report_entities("memories left out", entities)
    models = fit(parts.values())
    tagger = as_tagger(models)
    report_entities("diary", score_entities("diary", data, tagger))
    report("tagger, diary", score(diary, lambda one: tagger_spans(tagger, one)))
    arrays = {}
    for name, (features, weights) in zip(("is_name", "kinds"), models, strict=True):
        arrays |= {name: weights, f"{name}_features": np.frombuffer("\n".join(features).encode(), np.uint8)}
    np.savez_compressed(names.FILE, **arrays)
    if measure_teacher:
        measure(pool.get(TEACHER), [one for memory in english for one in examples[memory]], diary)


def measure(encoder, lines, diary):
    """The teacher leaves titles out and knows no "Mum", so both are added to what it finds."""

    def spans_of(example):
        tokens = tokenize(example.text)[1]
        titles = {b.start: a.start for a, b in pairwise(tokens) if a.word in TITLES}
        spans = {
            (titles.get(start, start), end): kind for start, end, kind in teacher_spans(encoder, example.text)
        }
        spans |= {(token.start, token.end): "person" for token in tokens if token.word in RELATIVES}
        return [(*span, kind) for span, kind in spans.items()]

    report("bert-base-NER, a third of the memories' lines", score(lines[::3], spans_of))
    report("bert-base-NER, those in lower case", score([one.lowered() for one in lines[::3]], spans_of))
    report("bert-base-NER, diary", score(diary, spans_of))


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--teacher" in sys.argv)
