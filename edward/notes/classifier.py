"""Tells what an exchange settles, by logistic regression on its wording. `fitting/notes.py` fits it."""

import json
import math
from functools import cache
from importlib.resources import files

from edward.language.words import sentences, words
from edward.notes import cues
from edward.notes.subjects import subject

LABELS = ("none", "decision", "preference", "gotcha")
WEIGHTS_FILE = "weights.json"
_PROMPT_CHARS = 700
_REPLY_CHARS = 260
_ASSENT_WORDS = 16
_OWN_SHARE = 0.7


def agrees(said: str) -> bool:
    """Whether a prompt says yes to the reply before it, and does not go on to something else."""
    said = said[:_PROMPT_CHARS].lower().replace("’", "'")
    if not (assent := cues.ASSENT.match(said)) or "?" in said or len(said.split()) > _ASSENT_WORDS:
        return False
    rest = sentences(said[assent.end() :].lstrip(",") + " ")[:1]
    moves_on = rest and cues.IN_PROMPT["chore"].match(rest[0].lstrip(". "))
    return not (cues.REFUSAL.search(said, assent.end()) or (moves_on and said.startswith(("ok", "k"))))


def has_paste(prompt: str, said: str) -> bool:
    return len(said) < _OWN_SHARE * len(prompt.strip())


def features(said: str, reply: str, proposal: str = "", pasted: bool = False) -> set[str]:
    """`said` is the user's own words, and `proposal` what they agreed to, if anything."""
    said, reply = said[:_PROMPT_CHARS].lower(), reply[:_REPLY_CHARS].lower()
    found = {f"reply is {name}" for name, cue in cues.IN_REPLY.items() if cue.search(reply)}
    if proposal:
        proposal = proposal.lower()
        return found | {
            "agrees",
            *(f"proposal {name}" for name, cue in cues.IN_PROPOSAL.items() if cue.search(proposal)),
        }
    stated = " ".join(sentence for sentence in sentences(said) if not sentence.endswith("?"))
    prompt_words, reply_words = words(said), words(reply)
    found |= {
        f"prompt is {name}"
        for name, cue in cues.IN_PROMPT.items()
        if cue.search(said if name == "trouble" else stated)
    }
    found |= {f"prompt has {word}" for word in prompt_words} | {f"reply has {word}" for word in reply_words}
    found |= {f"prompt opens {word}" for word in prompt_words[:1]} | {
        f"reply opens {word}" for word in reply_words[:1]
    }
    forms = {
        "pasted": pasted,
        "only asks": not stated,
        "several clauses": any(mark in stated.rstrip(".") for mark in (". ", ", ", ": ", "; ")),
        "under 5 words": len(prompt_words) < 5,
        "no subject": not subject(stated),
        "trouble with a cause": (pasted or "prompt is trouble" in found) and "reply is cause" in found,
    }
    return found | {name for name, holds in forms.items() if holds}


def chances(found: set[str]) -> dict[str, float]:
    """The probability of each label."""
    weights = _weights()
    rows = [weights[name] for name in sorted(found | {"bias"}) if name in weights]
    odds = [math.exp(sum(column)) for column in zip(*rows, strict=True)]
    return {label: odd / sum(odds) for label, odd in zip(LABELS, odds, strict=True)}


@cache
def _weights() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_bytes())
    return weights
