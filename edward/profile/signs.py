"""A reading of a mention, and the signs by which the judges weigh it."""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, cast

from edward.language.languages import ENGLISH, stem, stop_words
from edward.language.lexicon import COMMON, word_info
from edward.language.name_words import PET_CARE, RELATIVES, TITLES
from edward.language.words import sentences, words
from edward.model import Line, Slot
from edward.profile.facts import Claim, same_name
from edward.profile.labels import CODE_WORDS, ROLES, is_shared, usual_label
from edward.profile.mentions import LABELLED_TAGS, SLOT_OF, Mention
from edward.profile.places import kind_of_place

Features = dict[str, float]

_READ_CHARS = 2_000
_SELF = frozenset({"i", "im", "ive", "me", "my", "mine", "we", "our", "us"})
_ANOTHER = frozenset({"he", "hes", "him", "his", "she", "shes", "her", "hers"})
_STATING = frozenset({"is", "am", "are", "my", "our"})
_PLAIN_WORDS = 9
_KINDS = {"drug": "health", "dose": "health", "allergy": "health", "role": "role", "code": "code"}


@dataclass(frozen=True, slots=True)
class Value:
    """One reading of a mention. A drug's label is its name."""

    tag: str
    value: str
    label: str
    owner: str  # empty for the user
    line: Line
    sources: tuple[Line, ...] = ()  # the earlier lines that it rests on
    chance: float = 1.0
    in_doubt: bool = False
    key: tuple[str, ...] = field(init=False)  # a value replaces another of the same key

    def __post_init__(self) -> None:
        several = self.tag == "allergy" or (self.tag == "role" and is_shared(self.label))
        kind = self.tag if self.slot == "work" else self.slot
        object.__setattr__(self, "key", (kind, self.label, self.owner.lower(), self.value.lower() * several))

    @property
    def slot(self) -> Slot:
        return cast(Slot, SLOT_OF.get(self.tag, self.tag))

    def claim(self) -> Claim:
        if self.slot == "medication":
            said = f"{self.label} {self.value}" if self.tag == "dose" else self.label
            return Claim(self.slot, said, owner=self.owner)
        return Claim(
            self.slot, "at " * (self.tag == "employer") + self.value, label=self.label, owner=self.owner
        )


class Said(NamedTuple):
    """A label or an owner that a mention may have, with the earlier line that holds its words."""

    text: str
    chance: float
    source: Line | None = None


class Heard(NamedTuple):
    mention: Mention
    labels: list[Said]
    owners: list[Said]


def signs_of_reading(
    heard: Heard, speaker: str, value: Value, old: Value | None, held: list[Value]
) -> Features:
    """What bears on whether a reading is right."""
    tag, said = value.tag, _stems(value.line.text)
    labels = [one.chance for one in heard.labels if same_name(one.text, value.label)]
    label = sum(labels) if tag in LABELLED_TAGS else 1.0
    unlabelled = sum(one.chance for one in heard.labels if not one.text)
    owner = sum(one.chance for one in heard.owners if one.text.lower() == value.owner.lower())
    unowned = 1 - sum(one.chance for one in heard.owners)
    if old and is_same(old, value):
        # What is told again is mostly right however unsure the network is, so it is weighed apart.
        odds = {"value": heard.mention.chance, "label": label, "owner": owner, "before": old.chance}
        return {"again": 1.0, f"again {tag}": 1.0} | {
            f"again {name}": _log_odds(one) for name, one in odds.items()
        }
    signs = {
        f"tag={tag}": 1.0,
        "value": _log(heard.mention.chance),
        "value odds": _log_odds(heard.mention.chance),
        f"value odds {tag}": _log_odds(heard.mention.chance),
        "odds of all": _log_odds(heard.mention.chance * label * owner),
        "label": _log(label),
        f"label odds {tag}": _log_odds(label) * (tag in LABELLED_TAGS and tag != "rent"),
        "owner": _log(owner),
        "owner odds": _log_odds(owner),
        f"owner odds, a chat {bool(speaker)}": _log_odds(owner),
        f"user's {tag}": not value.owner,
        "speaker's": value.owner == speaker,
        "held as another": any(is_same(one, value) and one.key != value.key for one in held),
    }
    signs |= _signs_of_owner(value, heard.mention.value, speaker) | _signs_of_value(value)
    if not old:
        likeliest = max((one.chance for one in held if one.owner == value.owner), default=0.0)
        return signs | {f"new beside others {tag}": likeliest}
    own_words = _stems(value.label) - _CODE_STEMS
    signs |= {
        f"next {tag}, {'as it says' if min(label, owner) > 0.5 else 'unsaid'}": 1.0,
        "next sure": old.chance,
        "next label": _log(label + unlabelled) - _log(label),
        f"next label {tag}": _log(label),
        "next owner": _log(owner + unowned) - _log(owner),
        f"next alone {tag}": 1 / len({one.key for one in held}),
        "next latest": old is held[-1],
        "next in doubt": old.in_doubt,
        "next names label": not own_words.isdisjoint(said),
        "next names owner": not _stems(value.owner).isdisjoint(said),
        "next names old": not _stems(old.value).isdisjoint(said),
        "next same speaker": old.line.speaker == value.line.speaker,
        "next shares words": min(len(said & _stems(old.line.text)), 3) / 3,
        "next soon": (value.line.at - old.line.at).days < 10,
    }
    if tag in ("rent", "dose") and (before := _amount(old.value)) and (now := _amount(value.value)):
        signs[f"next step {tag}"] = min(abs(math.log(now / before)), 2.0)
        signs[f"next near {tag}"] = 1 < now / before < 1.2 if tag == "rent" else 0.45 < now / before < 2.1
    return signs


def _signs_of_value(value: Value) -> Features:
    """What is known of the words themselves, which the network may never have met."""
    tag, said, text = value.tag, words(value.value), value.line.text
    known = [word_info(word) for word in said]
    signs: Features = {
        f"{tag} is all of its line": len(text) < len(value.value) + 6,
        f"{tag} in a short fragment": len(text) < 40 and _STATING.isdisjoint(words(text)),
        f"{tag} of several words": len(said) > 1,
        f"{tag} of common words": all(one.listed & COMMON for one in known),
        f"{tag} with digits": any(map(str.isdigit, value.value)),
        f"{tag} in lower case among capitals": value.value.lower() in text and not text.islower(),
        f"{tag} from other lines": bool(value.sources),
    }
    if known:
        signs[f"{tag} sense {known[-1].sense}"] = 1.0
        signs[f"{tag} frequency"] = known[-1].frequency / 8
    if tag in ("city", "home", "car", "employer"):
        signs[f"{tag} is a place {kind_of_place(value.value)}"] = 1.0
    if tag == "rent":
        signs["rent below 200"] = _amount(value.value) < 200 and not value.value.endswith("k")
    return signs


def _signs_of_owner(value: Value, said: str, speaker: str) -> Features:
    """Most wrong readings give the speaker what is someone else's."""
    before, sentence, whole = _setting(value.line.text, said)
    whose = "speaker" if value.owner == speaker else "other"
    kind = _KINDS.get(value.tag, "rest")
    persons = [word for word in before if word in _SELF or word in _ANOTHER or word in RELATIVES]
    last = "nobody" if not persons else "self" if persons[-1] in _SELF else "another"
    signs: Features = {
        f"{whose} {kind} after {last}": 1.0,
        f"{whose} {kind} pronoun in sentence": not _ANOTHER.isdisjoint(sentence),
        f"{whose} {kind} him in line": not {"him", "his", "her"}.isdisjoint(whole),
        f"{whose} self in sentence": not _SELF.isdisjoint(sentence),
        f"{whose} relative in line": not RELATIVES.isdisjoint(whole),
        f"{whose} pet in line {kind}": not PET_CARE.isdisjoint(whole),
        f"in a chat {whose} {kind}": bool(speaker),
        "asks": "?" in sentence,
        "length": math.log1p(len(whole)) / 4,
        "one plain sentence": len(whole) <= _PLAIN_WORDS and not _STATING.isdisjoint(sentence),
    }
    if value.tag in LABELLED_TAGS:
        label = words(value.label)[:1]

        def has_label(among: frozenset[str]) -> bool:
            return any([word] == label or usual_label(value.tag, word) == value.label for word in among)

        guessed = f"{'manager' if value.label == 'manager' else value.tag} by guess"
        signs["label in sentence"] = is_near = has_label(sentence)
        signs[guessed] = not (has_label(whole) or value.sources)
        signs["label stated"] = is_near and not _STATING.isdisjoint(sentence)
        signs["usual role"] = value.label in ROLES
    return signs


@lru_cache(256)
def _setting(text: str, said: str) -> tuple[list[str], frozenset[str], frozenset[str]]:
    """The words before a value in its sentence, those of its sentence, and those of its line."""

    def plain(part: str) -> list[str]:
        return [word.partition("'")[0] for word in words(part)]

    text = text[:_READ_CHARS]
    sentence = next((one for one in sentences(text) if said in one), "")
    asks = ["?"] * sentence.endswith("?")
    return plain(sentence.partition(said)[0]), frozenset(plain(sentence) + asks), frozenset(plain(text))


def signs_of_change(
    line: Line, speaker: str, held: Value, named: float, ending: float, rival: float
) -> Features:
    """The signs that a line ends a value that is held.

    `named`, `ending` and `rival` are the probabilities that it names the value as over, that it ends
    something of the same slot, and that it gives another value.
    """
    said, is_lasting = _stems(line.text), held.tag == "role" and is_shared(held.label)
    name = _stems(held.label if held.slot == "medication" else held.value) - _TITLE_STEMS
    has_value = not name.isdisjoint(said)
    has_label = not (_stems(held.label) - _CODE_STEMS).isdisjoint(said)
    is_theirs = held.owner == speaker or not _stems(held.owner).isdisjoint(said)
    return {
        f"slot={held.slot}": 1.0,
        "lasting": is_lasting,
        "named": named**0.5,
        "ending": ending,
        f"ending {held.slot}": ending,
        "rival": rival**0.5,
        "rival has value": rival**0.5 * has_value,
        "rival has label": rival**0.5 * has_label,
        "ending has value": ending * has_value,
        "ending has label": ending * has_label,
        "theirs": is_theirs,
        "ending theirs": ending * is_theirs,
        "shares words": min(len(said & _stems(held.line.text)), 3) / 3 * max(named, ending, rival),
        "just told": (line.at - held.line.at).days < 3,
        "in doubt": held.in_doubt * max(named, ending, rival),
    }


def is_rival(one: Value, held: Value) -> bool:
    """Naming a drug does not call its dose into question."""
    return one.key == held.key and one.tag == held.tag and not is_same(one, held)


def is_same(one: Value, other: Value) -> bool:
    if one.tag in ("rent", "dose"):
        return _amount(one.value) == _amount(other.value)
    return same_name(one.value, other.value)


def _amount(said: str) -> float:
    return float(found[0]) if (found := re.search(r"[0-9]{1,9}(?:\.[0-9]+)?", said.replace(",", ""))) else 0.0


def _log(chance: float) -> float:
    return math.log(max(chance, 0.0) + 0.02)


def _log_odds(chance: float) -> float:
    """The network is nearly sure of most values, and how nearly tells much."""
    return math.log((max(chance, 0.0) + 1e-4) / (max(1 - chance, 0.0) + 1e-4)) / 4


@lru_cache(4096)
def _stems(text: str) -> frozenset[str]:
    said = (word.removesuffix("'s") for word in words(text[:_READ_CHARS]))
    return frozenset(stem([word for word in said if word not in stop_words(ENGLISH)], ENGLISH))


_CODE_STEMS = _stems(" ".join(CODE_WORDS))
_TITLE_STEMS = _stems(" ".join(TITLES))
