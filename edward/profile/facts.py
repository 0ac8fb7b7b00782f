"""What a line claims about the user, and the Facts that claims add up to."""

from dataclasses import dataclass
from datetime import datetime

from edward.language.languages import ENGLISH, stem
from edward.language.words import words
from edward.model import Line, Slot

TASTES = ("like", "dislike")
_WAYS_WITH_MEAT = frozenset({"vegan", "vegetarian", "pescatarian", "flexitarian", "plant-based"})


@dataclass(frozen=True, slots=True)
class Claim:
    slot: Slot
    value: str  # in a claim that ends something, empty for all that the slot holds
    ends: bool = False
    firm: bool = False  # it announces a change or a correction, so it may contradict what is known
    certain: bool = True
    event: str = ""  # the sentence, when it tells of a change that may lie far back

    @property
    def topic(self) -> str:
        """Claims bear on each other only within one topic."""
        if self.slot in TASTES:
            return f"taste {gist(self.value)}"
        return f"statement {self.value}" if self.slot == "statement" else self.slot

    @property
    def facet(self) -> str:
        """A Fact replaces another of the same topic and facet, and stands beside the rest."""
        if self.slot == "work":
            return next((word for word in ("at ", "in ") if self.value.startswith(word)), "")
        if self.slot == "diet" and self.value.lower() in _WAYS_WITH_MEAT:
            return "meat"
        return gist(self.value) if self.slot in ("diet", "allergy") else ""


@dataclass(slots=True, eq=False)
class Fact:
    slot: Slot
    value: str
    since: datetime | None  # None when only undated lines tell it
    lines: list[Line]
    until: datetime | None = None
    certain: bool = True
    ruling: str | None = None  # the id of the Ruling that set or accepted it

    def holds(self, at: datetime | None) -> bool:
        """Whether it held at a time or, given none, after everything that has been said."""
        if at is None:
            return self.until is None
        return (self.since is None or self.since <= at) and (self.until is None or at < self.until)

    def sentence(self, subject: str = "You") -> str:
        """The Fact in plain words, said to the user or, with another `subject`, of them."""
        if self.slot == "statement":
            return self.value
        are, s, your = ("are", "", "Your") if subject == "You" else ("is", "s", f"{subject}'s")
        is_place = self.value.startswith(("at ", "in "))
        return {
            "name": f"{your} name is {self.value}",
            "age": f"{subject} {are} {self.value} years old",
            "city": f"{subject} live{s} in {self.value}",
            "work": f"{subject} work{s} {self.value}" if is_place else f"{your} work: {self.value}",
            "diet": f"{your} diet: {self.value}",
            "allergy": f"{subject} {are} allergic to {self.value}",
            "like": f"{subject} like{s} {self.value}",
            "dislike": f"{subject} dislike{s} {self.value}",
        }[self.slot]

    def dated(self, subject: str = "The user") -> str:
        """The sentence, with when it was first told and any doubt."""
        notes = [f"as of {self.since.date()}"] if self.since else []
        notes += [] if self.certain else ["less certain"]
        return self.sentence(subject) + (f" ({', '.join(notes)})" if notes else "")


def gist(value: str) -> str:
    """A value without its case, punctuation or inflection: "Peanuts" and "peanut" have one gist."""
    return " ".join(stem(words(value), ENGLISH)) or value
