"""Tells the user which Concept their word was taken for."""

from typing import Any

from edward.cli.terminal import note, say
from edward.plural import counted

TAKEN = {"inflected": "another form of it", "part": "which contains it", "near": "a near spelling"}


def is_found(reply: Any, word: str) -> bool:
    if reply["pending"]:
        note(f"{counted(reply['pending'], 'line')} still to learn.")
    if reply["match"] == "ambiguous":
        say(f"There is no Concept {word!r}. Did you mean one of these? {', '.join(reply['choices'])}")
    elif reply["match"] == "none":
        say(f"There is no Concept {word!r}.")
    elif how := TAKEN.get(reply["match"]):
        others = f" There is also: {', '.join(reply['choices'][1:])}." if reply["choices"] else ""
        say(f"There is no Concept {word!r}, so this is for {reply['concept']!r}, {how}.{others}", dim=True)
    return reply["concept"] is not None
