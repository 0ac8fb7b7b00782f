"""A sentence that holds a cue, with its neighbours, and the questions that can be put to it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import regex

from edward.model import Slot
from edward.models.span_reader import Marking
from edward.profile.attributes import Cue, cues_in
from edward.profile.facts import Claim
from edward.profile.people import Name, Owner, names_in, possessor, speaks_of_another, subject

Ask = Callable[[str, str], Marking]  # takes a question and a text
Placed = TypeVar("Placed", regex.Match[str], Name)

PROPER = r"(?-i:\p{Lu})[\w&'-]*+(?: (?:& )?(?-i:\p{Lu})[\w&'-]*+){0,3}"
_CLOSE = 2.0  # a candidate that scores this near the best span counts too
_NEIGHBOUR_CHARS = 160
# After one of these, the rest of the sentence is only supposed or planned.
_UNREAL = regex.compile(
    r"""\b(?: if|unless|whether|suppos\w++|imagin\w++|wish\w*+|dream[st]?|maybe|perhaps|wonder\w*+|might|could
            | would|should|hop(?:e|es|ing)|want(?:s|ed)?|need(?:s|ed)?|plan(?:s|ning)?|considering|thinking
            | looking|look\ (?:at|for|into)|view(?:ed|ing)|interview\w*+|appl(?:y|ied|ying)|offer(?:s|ed)?
            | recommend\w*+|suggest\w*+|used\ to|years\ ago|when\ I\ was|never|not|no|\w+n't|dont|cant
            | test.dr\w++|hired?\ an?\ (?:car|van)|rent(?:al|ed) )\b""",
    regex.IGNORECASE | regex.VERBOSE,
)
_CLAUSE_START = regex.compile(r"(?r)(?:[;:]|, (?=so|but|and|I)| (?:but|so) )")


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    start: int  # of the cue's sentence
    end: int
    cue: Cue  # placed in `text`
    cues: list[Cue]  # all those of its sentence
    ask: Ask

    @property
    def sentence(self) -> str:
        return self.text[self.start : self.end]

    @property
    def is_asserted(self) -> bool:
        """Whether the cue's clause states something, and does not ask, deny, suppose or plan it."""
        clause = _CLAUSE_START.search(self.text, self.start, self.cue.start)
        asks = self.sentence.endswith("?") and "," not in self.text[self.cue.end : self.end]
        return not asks and not _UNREAL.search(
            self.text, clause.end() if clause else self.start, self.cue.start
        )

    def has(self, pattern: str) -> bool:
        """Whether some words are anywhere in the passage."""
        return regex.search(rf"\b(?:{pattern})\b", self.text, regex.IGNORECASE) is not None

    def says(self, pattern: str) -> bool:
        """Whether some words are in the cue's own sentence."""
        return regex.search(rf"\b(?:{pattern})\b", self.sentence, regex.IGNORECASE) is not None

    def before_cue(self, pattern: str) -> regex.Match[str] | None:
        return regex.search(rf"\b(?:{pattern}) $", self.text[self.start : self.cue.start], regex.IGNORECASE)

    def after_cue(self, pattern: str) -> regex.Match[str] | None:
        return regex.compile(pattern, regex.IGNORECASE).match(self.text, self.cue.end)

    def shaped(self, pattern: str) -> list[regex.Match[str]]:
        return list(regex.finditer(pattern, self.text, regex.IGNORECASE))

    def names(self) -> list[Name]:
        return names_in(self.text)

    def patient(self, owner: Owner | None) -> Owner | None:
        """`owner`, unless it is only implied and a relative or a pet may be the one meant."""
        return None if owner and owner.implied and speaks_of_another(self.text) else owner

    def possessor(self) -> Owner | None:
        return possessor(self.text, self.cue.start)

    def subject(self, place: int | None = None) -> Owner | None:
        return subject(self.text, self.start, self.cue.start if place is None else place)

    def answer(self, question: str, candidates: Iterable[Placed], least: float) -> Placed | None:
        """The candidate that the model's answer holds, if it beats "no answer" by `least`.

        With no candidate the model is not run, which spares it most passages.
        """
        places = [(one, _span(one)) for one in candidates]
        if not places:
            return None
        marking = self.ask(question, self.text)
        if not (best := marking.best(0, len(self.text))) or best[2] - marking.no_answer < least:
            return None
        scored = [
            (found[2], one)
            for one, (start, end) in places
            if (found := marking.best(start, end))
            and ((start < best[1] and best[0] < end) or found[2] > best[2] - _CLOSE)
        ]
        return max(scored, key=lambda each: each[0])[1] if scored else None


def _span(placed: regex.Match[str] | Name) -> tuple[int, int]:
    return (placed.start, placed.end) if isinstance(placed, Name) else placed.span()


def passages(sentences: list[str], ask: Ask) -> Iterator[Passage]:
    for place, sentence in enumerate(sentences):
        before = f"{sentences[place - 1]} " if place and len(sentences[place - 1]) < _NEIGHBOUR_CHARS else ""
        after = " ".join(sentences[place + 1 : place + 3])[:_NEIGHBOUR_CHARS]
        text, start = f"{before}{sentence} {after}".rstrip(), len(before)
        cues = [cue._replace(start=cue.start + start, end=cue.end + start) for cue in cues_in(sentence)]
        for cue in cues:
            yield Passage(text, start, start + len(sentence), cue, cues, ask)


def whose(owner: Owner) -> str:
    """As a question puts it. The model is far surer when the question has the text's own words."""
    return f"{owner.name}'s" if owner.name else "the" if owner.implied else owner.pronoun


def begins(owner: Owner | None, slot: Slot, value: str, label: str = "") -> Iterator[Claim]:
    """No claim, when its owner is unknown."""
    if owner:
        yield Claim(slot, value, label=label, owner=owner.name, implied=owner.implied)


def ends(owner: Owner | None, slot: Slot, value: str, label: str = "") -> Iterator[Claim]:
    return (replace(claim, ends=True) for claim in begins(owner, slot, value, label))


def doubts(owner: Owner | None, slot: Slot, label: str = "") -> Iterator[Claim]:
    return (replace(claim, doubts=True) for claim in begins(owner, slot, "", label))
