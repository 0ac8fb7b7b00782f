"""A prompt with its reply, and the notes that follow from them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, cast, get_args

from edward.language.tokens import prose
from edward.language.words import sentences, words
from edward.model import Line
from edward.notes import cues
from edward.notes.changes import Stance
from edward.notes.classifier import agrees, chances, features, has_paste
from edward.notes.own_words import READ_CHARS, own_words
from edward.notes.rules import is_decision, is_passing, is_rule, rule_for_all, stands_alone, statements
from edward.notes.subjects import activities, subject
from edward.replies.agents import NoteKind

CORRECTIONS = "edward_notes"  # the key in a line's metadata for what the user decided about its notes
SECOND = "+"  # ends the id of a turn's second note
NOTED = 0.4  # the least probability that an exchange settles something, for it to be a note
_DOUBTFUL = 0.05
_OUTRIGHT = {
    "decision": 0.7,
    "preference": 0.75,
    "gotcha": 0.5,
}  # the least for what is said in so many words
_TYPED_CHARS = 350
QUOTE_CHARS = 320
OUTCOME_CHARS = 240
_REPLY_CHARS = 4000
_MARKUP = re.compile(r"^\s*(?:#+ |[-*•] |\d+\. )|\*\*", re.MULTILINE)
_PLEASANTRY = re.compile(
    r"\W*(?:done|perfect|great|sure|ok(?:ay)?|got it|understood|summary|you're \w+ right)\W*", re.I
)


class Turn(NamedTuple):
    row: int
    line: Line


@dataclass(frozen=True, eq=False)
class Note:
    id: str
    kind: NoteKind
    text: str
    turns: tuple[Turn, ...]  # those that it quotes; the first holds the user's corrections
    project: str | None
    outcome: str = ""
    agreed: bool = False  # `text` is a proposal that the user accepted
    chance: float = 1.0
    edited: bool = False
    marked: str = ""  # the state that the user gave it
    original: "Note | None" = None  # as it was before the user's corrections

    @property
    def line(self) -> Line:
        return self.turns[0].line

    @property
    def is_derived(self) -> bool:
        return self.line.kind == "said"

    @cached_property
    def order(self) -> tuple[float, int]:
        return order(self.line)

    @property
    def label(self) -> str:
        return self.kind if self.chance >= NOTED else "turn"

    @cached_property
    def stance(self) -> Stance:
        return Stance.of(self.text[:_REPLY_CHARS], self.outcome, self.files)

    @cached_property
    def activities(self) -> set[str]:
        return activities(self.text)

    @cached_property
    def wording(self) -> str:
        """The same for two notes that differ only in case, spacing and punctuation."""
        return wording(f"{self.text} {self.outcome}" if self.kind == "gotcha" else self.text)

    @property
    def identity(self) -> tuple[str | None, str]:
        """The same for a note that was said again, however the user has corrected either."""
        note = self.original or self
        return note.project, note.wording

    @property
    def files(self) -> list[str]:
        return [file for turn in self.turns for file in files_of(turn.line)] if self.project else []


@dataclass(frozen=True, eq=False)
class Exchange:
    prompt: Turn
    replies: Sequence[Turn]
    before: Turn | None  # the reply that the prompt answers

    @cached_property
    def reply(self) -> Turn | None:
        """A hook keeps only final replies. An import adds the remarks made on the way to them."""
        live = (
            turn for turn in self.replies if turn.line.source == "claude-code" and not turn.line.import_id
        )
        return next(live, self.replies[-1] if self.replies else None)

    @cached_property
    def said(self) -> str:
        return own_words(self.prompt.line.text)

    @cached_property
    def told(self) -> list[str]:
        return _sentences(self.reply.line) if self.reply else []

    @cached_property
    def proposal(self) -> str:
        """What the user agreed to, if they did. A closing offer of more is less likely meant than advice."""
        if not (self.before and agrees(self.prompt.line.text)):
            return ""
        told = _sentences(self.before.line)
        offers = [place for place, sentence in enumerate(told) if cues.PROPOSAL.search(sentence.lower())]
        advice = [place for place in offers if cues.IN_PROPOSAL["advises"].search(told[place].lower())]
        return _clipped(told if _fits(told) else told[(advice or offers)[0] :], QUOTE_CHARS) if offers else ""

    @cached_property
    def left(self) -> list[str]:
        """What either side said is still to do."""
        told = _sentences(self.replies[-1].line) if self.replies else []
        said = statements(self.said)
        return [sentence for sentence in (*said, *told) if cues.LEFT.search(sentence.lower())]

    @cached_property
    def done(self) -> frozenset[str]:
        """The subject of what the reply reports, less what it leaves for later."""
        return subject(" ".join(sentence for sentence in self.told if sentence not in self.left))

    @property
    def may_change_something(self) -> bool:
        if not (self.proposal or subject(" ".join(statements(self.said)))):
            return False
        stance = self.whole.stance
        return (
            self.whole.chance >= _DOUBTFUL
            or bool(stance.dropped)
            or (stance.changes and stance.reports_change)
        )

    @cached_property
    def whole(self) -> Note:
        """The exchange as a note, however unlikely it is to be one."""
        return self._note(self.said)

    @cached_property
    def notes(self) -> list[Note]:
        """With the user's corrections. A rule for all projects is a note apart from the rest of its turn."""
        rule, rest = rule_for_all(self.said)
        if not rule:
            found = [self.whole]
        else:
            found = [
                Note(self.prompt.line.id, "preference", _clipped(rule, 2 * QUOTE_CHARS), (self.prompt,), None)
            ]
            if subject(rest) and (other := self._note(rest)).kind != "gotcha" and stands_alone(rest):
                found.append(replace(other, id=other.id + SECOND))
        return [note for note in map(corrected, found) if note.chance >= NOTED]

    def _answers_error(self) -> bool:
        text = self.prompt.line.text
        named = cues.ERROR.search(text[:_REPLY_CHARS] + text[-_REPLY_CHARS:])
        pasted = has_paste(text, self.said) or (named and text[named.end() :].startswith(":"))
        return bool(named and pasted and self.told and not any(one.endswith("?") for one in self.told[:2]))

    def _note(self, said: str) -> Note:
        line = self.prompt.line
        pasted = has_paste(line.text, self.said)
        found = features(said, " ".join(self.told), self.proposal, pasted)
        chance = chances(found)
        stated = statements(said)
        rules = [sentence for sentence in stated if is_rule(sentence)]
        possible = {
            "decision": bool(self.proposal or subject(" ".join(stated))),
            "preference": bool(stated and not self.proposal and (rules or not is_passing(said))),
            "gotcha": bool(self.told and not self.proposal),
        }
        chance = {label: chance[label] * allowed for label, allowed in possible.items()}
        if len(said) > _TYPED_CHARS:
            chance["preference"] = 0  # In so long a text, only what is worded as a rule is taken for one.
        outright = {
            "decision": any(map(is_decision, stated)),
            "preference": bool(rules),
            "gotcha": {"trouble with a cause", "reply is explains"} <= found or self._answers_error(),
        }
        chance |= {
            label: max(chance[label], _OUTRIGHT[label])
            for label in chance
            if outright[label] and possible[label]
        }
        kind = cast(NoteKind, max(chance, key=chance.__getitem__))
        if kind == "gotcha":
            text, outcome = _problem(line.text), _excerpt(self.told, cues.IN_REPLY["cause"], QUOTE_CHARS)
        else:
            cue = cues.RULE if kind == "preference" else cues.IN_PROMPT["chooses"]
            text = self.proposal or _excerpt(sentences(said), cue, QUOTE_CHARS * (1 + (len(rules) > 1)))
            outcome = _clipped(self.told, OUTCOME_CHARS, without=cues.IN_REPLY["offers"])
        turns = (self.prompt, self.before if self.proposal else None, self.reply)
        return Note(
            id=line.id,
            kind=kind,
            text=text,
            turns=tuple(filter(None, turns)),
            project=line.project,
            outcome=outcome,
            agreed=bool(self.proposal),
            chance=min(sum(chance.values()), 1.0),
        )


def written_note(turn: Turn) -> Note:
    """The note that a line is, when someone stored it as one."""
    line = turn.line
    return corrected(Note(line.id, cast(NoteKind, line.kind), line.text, (turn,), line.project))


def order(line: Line) -> tuple[float, int]:
    return line.at.timestamp(), line.first_seq or line.seq


def may_reach_all_projects(prompt: Line) -> bool:
    """A quick test, which spares reading other projects' sessions."""
    return bool(cues.EVERYWHERE.search(prompt.text[:READ_CHARS].lower().replace("’", "'")))


def corrections(line: Line) -> dict[str, Mapping[str, Any]]:
    """By the end of each note's id. Anyone who stores a line can set its metadata, so its form is checked."""
    held = line.metadata.get(CORRECTIONS)
    return {key: one for key, one in held.items() if isinstance(one, dict)} if isinstance(held, dict) else {}


def corrected(note: Note) -> Note:
    if not (given := corrections(note.line).get(note.id.removeprefix(note.line.id))):
        return note
    note = replace(
        note, original=note, chance=1.0, marked=str(given.get("state", "")), edited=bool(given.get("edited"))
    )
    if isinstance(text := given.get("text"), str):
        note = replace(note, text=text, outcome="", agreed=False)
    if given.get("kind") in get_args(NoteKind):
        note = replace(note, kind=given["kind"])
    if "everywhere" in given:
        note = replace(note, project=None if given["everywhere"] else note.line.project)
    return note


def files_of(line: Line) -> list[str]:
    named = line.metadata.get("files")
    return [file for file in named if isinstance(file, str)] if isinstance(named, list) else []


def wording(text: str) -> str:
    return " ".join(words(text) or text.split())


def clipped(text: str, chars: int) -> str:
    text = " ".join(text[: chars * 4].split())
    return text if len(text) <= chars else f"{text[:chars].rsplit(' ', 1)[0]}…"


def _sentences(reply: Line) -> list[str]:
    """A reply's prose. The items of a list are joined to the row that introduces them."""
    text = (
        reply.text
        if len(reply.text) <= _REPLY_CHARS
        else f"{reply.text[: _REPLY_CHARS // 2]}\n{reply.text[-_REPLY_CHARS // 2 :]}"
    )
    text = re.sub(r"(?m)^#+ (.*?):?$", r"\1:", prose(text.replace("’", "'")).replace("**", ""))
    text = re.sub(r":\n+((?:[ \t]*(?:[-*•]|\d+\.) .*\n?)+)", _joined_items, text)
    return [one for one in sentences(_MARKUP.sub("", text)) if not _PLEASANTRY.fullmatch(one)]


def _joined_items(found: re.Match[str]) -> str:
    return f": {'; '.join(_MARKUP.sub('', item).rstrip('.') for item in found[1].splitlines())}.\n"


def _fits(told: Sequence[str], chars: int = QUOTE_CHARS) -> bool:
    return sum(map(len, told)) + len(told) <= chars


def _clipped(told: Sequence[str], chars: int, without: re.Pattern[str] | None = None) -> str:
    """As many of the first sentences as fit."""
    told = [one for one in told if not (without and (one.endswith("?") or without.search(one.lower())))]
    count = next((count for count in range(1, len(told)) if not _fits(told[: count + 1], chars)), len(told))
    return clipped(" ".join(told[:count]), chars)


def _excerpt(told: Sequence[str], cue: re.Pattern[str], chars: int) -> str:
    """All of the sentences if they fit, and else those from the first that has the cue."""
    cued = (place for place, sentence in enumerate(told) if cue.search(sentence.lower()))
    return _clipped(told if _fits(told, chars) else told[next(cued, 0) :], chars)


def _problem(problem: str) -> str:
    """A problem in brief: the user's own words, and the row of a pasted log that names the error."""
    rows = problem[:_REPLY_CHARS].splitlines() + problem[-_REPLY_CHARS:].splitlines()
    errors = [row for row in rows if re.search(r"(?i)error|exception|fatal|panic|fail", row)]
    parts = dict.fromkeys(
        clipped(part, QUOTE_CHARS // 2) for part in (*own_words(problem).splitlines()[:1], *errors[-1:])
    )
    return " ".join(parts) or clipped(problem, QUOTE_CHARS // 2)
