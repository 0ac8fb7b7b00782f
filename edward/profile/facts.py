"""What a line claims about the user or someone else, and the Facts that claims add up to."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from edward.language.languages import ENGLISH, stem
from edward.language.words import words
from edward.model import Line, Slot
from edward.profile.labels import is_shared

TASTES = ("like", "dislike")
LABELLED = ("role", "code", "favourite", "rent")
_TITLES = frozenset({"dr", "mr", "mrs", "ms", "miss", "prof", "the"})
_WAYS_WITH_MEAT = frozenset({"vegan", "vegetarian", "pescatarian", "flexitarian", "plant-based"})


@dataclass(frozen=True, slots=True)
class Claim:
    slot: Slot
    value: str  # in a claim that ends something, empty for all that the slot holds
    ends: bool = False
    firm: bool = False  # it announces a change or a correction, so it may contradict what is known
    certain: bool = True
    event: str = ""  # the sentence, when it tells of a change that may lie far back
    label: str = ""  # which of a slot's several things: "manager", "locker code"
    owner: str = ""  # a name, or "my son"; empty for the speaker
    doubts: bool = False  # it says that something has changed, and not to what
    indirect: bool = False  # the doubt only follows from another change, as a rent's does from a move

    @property
    def topic(self) -> str:
        """Claims bear on each other only within one topic."""
        if self.slot in TASTES:
            return f"taste {gist(self.value)}"
        if self.slot == "statement":
            return f"statement {self.value}"
        return f"{self.slot} of {' '.join(words(self.owner))}" if self.owner else self.slot

    @property
    def facet(self) -> str:
        """A Fact replaces another of the same topic and facet, and stands beside the rest."""
        if self.slot == "work":
            return next((word for word in ("at ", "in ") if self.value.startswith(word)), "")
        if self.slot == "diet" and self.value.lower() in _WAYS_WITH_MEAT:
            return "meat"
        if self.slot == "medication":
            return self.value.lower().partition(" ")[0]
        if self.slot == "role" and is_shared(self.label):
            return f"{self.label} {gist(self.value)}"
        return gist(self.value) if self.slot in ("diet", "allergy") else gist(self.label)


@dataclass(slots=True, eq=False)
class Fact:
    slot: Slot
    value: str
    since: datetime | None  # None when only undated lines tell it
    lines: list[Line]
    until: datetime | None = None
    certain: bool = True
    ruling: str | None = None  # the id of the Ruling that set or accepted it
    label: str = ""
    owner: str = ""  # empty for the user
    doubt: Line | None = None  # a later line which says that it may have changed
    retracted: bool = False  # a Ruling ended it

    def holds(self, at: datetime | None) -> bool:
        """Whether it held at a time or, given none, after everything that has been said."""
        if at is None:
            return self.until is None
        return (self.since is None or self.since <= at) and (self.until is None or at < self.until)

    def sentence(self, subject: str = "You") -> str:
        """The Fact in plain words, said to the user or, with another `subject`, of them."""
        if self.slot == "statement":
            return self.value
        if self.owner:
            relative = f"{_possessive(subject)} {self.owner[3:]}"
            subject = relative if self.owner.startswith("my ") else self.owner
        are, s = ("are", "") if subject == "You" else ("is", "s")
        your = _possessive(subject)
        if self.slot == "code" and not self.owner:
            # A code that someone knows is as often a school's or an office's as their own.
            return f"The {self.label} is {self.value}"
        if self.slot in LABELLED:
            return f"{your} {'favourite ' * (self.slot == 'favourite')}{self.label} is {self.value}"
        is_place = self.value.startswith(("at ", "in "))
        return {
            "name": f"{your} name is {self.value}",
            "age": f"{subject} {are} {self.value} years old",
            "city": f"{subject} live{s} in {self.value}",
            "home": f"{subject} live{s} at {self.value}",
            "car": f"{your} car: {self.value}",
            "medication": f"{subject} take{s} {self.value}",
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


def _possessive(subject: str) -> str:
    return "Your" if subject == "You" else f"{subject}'s"


def gist(value: str) -> str:
    """A value without its case, punctuation or inflection: "Peanuts" and "peanut" have one gist."""
    return " ".join(stem(words(value), ENGLISH)) or value


def same_name(one: str, other: str) -> bool:
    """ "Okafor" is "Dr Okafor", and "Ngozi" is "Ngozi Adeyemi"."""
    first, second = _name_words(one), _name_words(other)
    return bool(first and second) and (first <= second or second <= first)


@lru_cache(4096)
def _name_words(name: str) -> frozenset[str]:
    return frozenset(words(name)) - _TITLES
