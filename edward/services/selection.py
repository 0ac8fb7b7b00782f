"""Picks out lines by id, Moment, import, time, Concept or words. Listing and forgetting share this."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import cache

from edward.engine.view import View
from edward.language.languages import stem
from edward.language.terms import search_words
from edward.language.words import fold, is_unspaced, words
from edward.model import Line
from edward.recall.search import rows_with
from edward.requests.base import Period
from edward.requests.lines import Selection


def select(view: View, wanted: Selection) -> list[int]:
    """The rows picked, in order of arrival."""
    timeline = view.timeline
    groups: list[Iterable[int]] = []
    if wanted.ids is not None:
        groups.append(timeline.rows[id_] for id_ in wanted.ids if id_ in timeline.rows)
    if wanted.moment:
        groups.append(view.moment_named(wanted.moment).rows)
    if wanted.concept:
        groups.append(view.concepts.rows(fold(wanted.concept)))
    if wanted.query and view.head.model and search_words(words(wanted.query)):
        # The index narrows the search. It holds hashes, and no earlier text, so `_says` has the last word.
        revised = (row for row, line in timeline.lines.items() if line.earlier)
        groups.append([*rows_with(view.index, wanted.query).tolist(), *revised])
    rows: Iterable[int] = sorted(set.intersection(*map(set, groups))) if groups else view.rows()
    rows = rows if view.is_whole else filter(view.sees, rows)
    tests: list[Callable[[Line], bool]] = []
    if wanted.import_id:
        tests.append(lambda line: line.import_id == wanted.import_id)
    if wanted.source:
        tests.append(lambda line: line.source == wanted.source)
    if wanted.since or wanted.until:
        tests.append(within(view, wanted))
    if wanted.query:
        tests.append(_says(wanted.query))
    for test in tests:
        rows = [row for row in rows if test(timeline.lines[row])]
    return list(rows)


def within(view: View, period: Period) -> Callable[[Line], bool]:
    """A day bounds the day where a line was said, and a time bounds the instant."""
    since, until = view.bounds(period)

    def said(line: Line, like: date) -> date:
        return line.at if isinstance(like, datetime) else line.at.date()

    return lambda line: (
        line.precision != "unknown"
        and (since is None or said(line, since) >= since)
        and (until is None or said(line, until) <= until)
    )


def _says(query: str) -> Callable[[Line], bool]:
    if not (wanted := words(query)):
        return lambda line: query.strip() in line.text
    unspaced = [word for word in wanted if is_unspaced(word)]
    spaced = " ".join(word for word in wanted if not is_unspaced(word))

    @cache
    def roots(text: str, language: str) -> frozenset[str]:
        return frozenset(stem(words(text), language))

    # For each language and root, the forms found so far, as they stand between spaces.
    forms: defaultdict[tuple[str, str], set[str]] = defaultdict(set)

    def holds(parts: list[str], root: str, language: str) -> bool:
        if (known := forms[language, root]).isdisjoint(parts):
            known.update(part for part in parts if root in roots(part, language))
            return not known.isdisjoint(parts)
        return True

    def says(line: Line) -> bool:
        language, text = line.reading.language, "\n".join((line.text, *line.earlier)).lower()
        parts = text.split()
        return all(holds(parts, root, language) for root in roots(spaced, language)) and all(
            word in fold(text) for word in unspaced
        )

    return says
