"""What someone means by the slot, value and label that they set or retract."""

import regex

from edward.model import Slot
from edward.profile import vocabulary as known
from edward.profile.attributes import LOCKS, code_label, is_a_kind_of_person, role_label
from edward.profile.facts import LABELLED, Claim


def stated(slot: Slot, value: str, label: str, owner: str) -> Claim:
    """In the words that a line would have given, so that the two replace each other."""
    label = label.lower() if slot in LABELLED else ""
    if slot == "role":
        label = role_label(label)
    elif slot == "code" and (lock := LOCKS.get(regex.sub(r" (?:code|password)$", "", label))):
        label = code_label(lock)
    elif slot == "rent":
        label = label or "rent"
    elif slot == "work" and value:
        value = _work(value)
    return Claim(slot, value, label=label, owner=owner)


def _work(value: str) -> str:
    """ "Globex" is an employer, "nurse" an occupation and "finance" a field."""
    if regex.match(r"(?i)(?:at|in|for) ", value):
        return ("in " if value[0] in "iI" else "at ") + value.partition(" ")[2]
    if regex.fullmatch(known.FIELD, value, regex.IGNORECASE):
        return f"in {value}"
    is_occupation = regex.search(rf"(?i)\b{known.OCCUPATION}", value) or is_a_kind_of_person(
        value.split()[-1]
    )
    return value if is_occupation or value.islower() else f"at {value}"
