"""Rules and decisions that are stated outright, and whether a rule reaches beyond its project."""

import re

from edward.language.words import sentences
from edward.notes import cues
from edward.notes.subjects import subject

_REFERS_BACK = re.compile(
    r"^\W*(?:same|goes|applies)\b|\b(?:that|this|it)(?:'s| is| goes| applies| holds)\b|\b(?:do|use|accept"
    r"|want) (?:this|that|those|these|it)\b"
)
_GOES_ON = re.compile(r"(?:just|only|use|no|not)\b")
_SEARCHES = re.compile(r"(?:find|search|grep|clone|scan|build) ")


def statements(said: str) -> list[str]:
    return [sentence for sentence in sentences(said) if not sentence.endswith("?")]


def is_rule(sentence: str) -> bool:
    sentence = sentence.lower()
    return (
        bool(cues.RULE.search(sentence)) and not cues.ONE_OFF.search(sentence) and len(sentence.split()) > 2
    )


def is_decision(sentence: str) -> bool:
    sentence = sentence.lower()
    doubts = re.search(r"\b(?:maybe|might|perhaps|if|whether|thinking|wonder\w*|how to)\b", sentence)
    return bool(cues.DECIDES.search(sentence)) and not (doubts or cues.ONE_OFF.search(sentence))


def is_passing(said: str) -> bool:
    """Whether it is meant for now only, or is an errand across projects."""
    said = said.lower()
    return bool(cues.ONE_OFF.search(said) or (cues.EVERYWHERE.search(said) and _is_errand(said)))


def rule_for_all(said: str) -> tuple[list[str], str]:
    """The sentences that state a rule for every project, and the rest, which stays in its own."""
    if not cues.EVERYWHERE.search(said.lower()):
        return [], said
    told = sentences(said)
    chosen: set[int] = set()
    for place, sentence in enumerate(sentence.lower() for sentence in told):
        if sentence.endswith("?") or not cues.EVERYWHERE.search(sentence) or _is_errand(sentence):
            continue
        chosen.add(place)
        bare = cues.EVERYWHERE.sub("", sentence)
        if sentence.endswith(":"):
            chosen.update(range(place, len(told)))
        elif _REFERS_BACK.search(bare) or (len(subject(bare)) < 2 and not is_rule(bare)):
            chosen.add(place - 1 if place else 1)  # It gives only the reach; the rule is beside it.
        if place + 1 < len(told) and _GOES_ON.match(told[place + 1].lower()):
            chosen.add(place + 1)
    rule = [sentence for place, sentence in enumerate(told) if place in chosen]
    return rule, " ".join(sentence for place, sentence in enumerate(told) if place not in chosen)


def stands_alone(rest: str) -> bool:
    """Whether the rest of a turn settles something itself, and is not only what led to the rule."""
    return any(
        cue.search(rest.lower()) for cue in (cues.RULE, cues.IN_PROMPT["chooses"], cues.IN_PROMPT["here"])
    )


def _is_errand(sentence: str) -> bool:
    """Such as "list all my repos", which names every project and sets no rule."""
    if is_rule(sentence) or re.match(r"(?:write|format|add|run|commit)\b", sentence):
        return bool(cues.ONE_OFF.search(sentence))
    return bool(
        cues.IN_PROMPT["chore"].match(sentence) or _SEARCHES.match(sentence) or cues.ONE_OFF.search(sentence)
    )
