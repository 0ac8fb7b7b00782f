"""Finds the dates in one sentence: the longest rule at each place, then what modifies or joins them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from edward.language.dates.grammar import ANY_RULE, MODIFIERS, RULES, Phrase
from edward.language.dates.lexicon import lexicon
from edward.language.dates.tokens import Token, encoded, pattern, tokenise
from edward.language.tense import Lean, lean_at
from edward.model import Span

_JOIN = pattern("([to until and] | (?<= figures) slash) of?")
_BETWEEN = pattern("(?<= from of?)")
_YEARLESS = pattern("[weekday comma month name_month weak_month number ordinal season holiday of dot]+")
# These prepositions show which way a date lies, whatever the verb.
_BACK = pattern("(?<= [since back_in] of? (part [to of]?)?)")
_AHEAD = pattern("(?<= moved_to of? (part [to of]?)?) | (?<= for) weekday")


class Found(NamedTuple):
    span: Span
    start: int  # in tokens
    stop: int


class Reader:
    def __init__(self, text: str, today: date, language: str, lean: Lean | None = None) -> None:
        """With no `lean`, each date follows its own clause, and a doubtful one is passed over."""
        self.text, self.today, self._lean = text, today, lean
        self.tokens = tokenise(text, lexicon(language), language, today)
        self.row = encoded(self.tokens)

    def spans(self) -> Iterator[Found]:
        held: Found | None = None
        at = 0
        while opening := ANY_RULE.search(self.row, at):
            found = self._ranged(opening.start())
            at = found.stop if found else opening.start() + 1
            if not found or self._is_a_habit(found):
                continue
            if held and held.stop <= found.start:
                yield held
            held = found
        if held:
            yield held

    def quoted(self, found: Found) -> Span:
        start, end = self.tokens[found.start].start, self.tokens[found.stop - 1].end
        return found.span._replace(phrase=self.text[start:end])

    def _is_a_habit(self, found: Found) -> bool:
        beside = [*self.tokens[: found.start][-1:], *self.tokens[found.stop :][:1]]
        return self.tokens[found.stop - 1].kind == "weekday" and any(near.kind == "every" for near in beside)

    def _phrase(self, start: int, stop: int) -> Phrase:
        tokens = self.tokens[start:stop]
        if _BACK.match(self.row, start):
            return Phrase(tokens, self.today, lambda: "past", sure=True)
        if _AHEAD.match(self.row, start):
            return Phrase(tokens, self.today, lambda: "future", sure=True)
        return Phrase(
            tokens, self.today, lambda: self._lean or lean_at(self.text, tokens[0].start), bool(self._lean)
        )

    def _longest(self, start: int, row: str, anchor: tuple[date, Lean] | None = None) -> Found | None:
        """The date at `start`. An anchor is the other end of its range, and the way that it lies from it."""
        matches = [(match.end(), meaning) for rule, meaning in RULES if (match := rule.match(row, start))]
        for stop, meaning in sorted(matches, key=lambda pair: -pair[0]):
            phrase = self._phrase(start, stop)
            if anchor:
                phrase = Phrase(phrase.tokens, anchor[0], lambda: anchor[1], sure=True)
            with suppress(ValueError, OverflowError):  # the words fit, and name no day
                return Found(meaning(phrase), start, stop)
            if phrase.all("month name_month weak_month") and phrase.all("number ordinal"):
                return None  # a doubtful "10 May" must not be read as "May"
        return None

    def _modified(self, found: Found) -> Found:
        with suppress(ValueError, OverflowError):
            for rule, change in MODIFIERS:
                if before := rule.search(self.row, max(found.start - 5, 0), found.start):
                    span = change(self._phrase(before.start(), found.start), found.span)
                    found = Found(span, before.start(), found.stop)
        return found

    def _ranged(self, start: int) -> Found | None:
        """The date at `start`, with the one that it is joined to. Either end can give the other its year."""
        found = self._longest(start, self.row)
        written = found or self._longest(start, self.row, (self.today, "past"))
        if not written or not (join := _JOIN.match(self.row, written.stop)):
            return found and self._modified(found)
        # The joining word serves the second date as its preposition.
        at = join.end()
        row = self.row[: at - 1] + encoded([Token("on", 0, 0, 0)]) + self.row[at:]
        end = self._longest(at, row, (written.span.first, "future"))
        if end and not _YEARLESS.fullmatch(row, at, end.stop):
            end = self._longest(at, row)
            if end and _YEARLESS.fullmatch(row, start, written.stop):
                found = self._longest(start, row, (end.span.last, "past"))
        if not found:
            return None
        found = self._modified(found)
        both = self.tokens[join.start()].kind == "and" and not _BETWEEN.match(row, found.start)
        if not end or both or found.span.first > end.span.last:
            return found
        return Found(Span(found.span.first, end.span.last), found.start, end.stop)
