"""What someone means by the slot, value and label that they set or retract."""

import regex

from edward.model import Slot
from edward.profile import vocabulary as known
from edward.profile.facts import LABELLED, Claim
from edward.profile.labels import is_a_kind_of_person, usual_label


def stated(slot: Slot, value: str, label: str, owner: str) -> Claim:
    """In the words that a line would have given, so that the two replace each other."""
    label = usual_label(slot, label) if slot in LABELLED else ""
    if slot == "rent":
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
