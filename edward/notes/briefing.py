"""Notes as rows of a block, within a number of tokens."""

from collections.abc import Collection, Iterable

from edward.language.marks import Mark
from edward.notes.exchanges import Note, clipped
from edward.notes.holding import Notes
from edward.notes.last_session import last_session
from edward.notes.subjects import subject
from edward.quoting import CLOSING, NOTICE, OPENING, quoted
from edward.recall.block import count_tokens

START_TOKENS = 1500
ORDER = "Where two notes disagree, the later one holds."
_NOTE_CHARS = 600
_FILES_SHOWN = 3
_LAST_SESSION_SHARE = 0.25
# How full the block may be after each kind's first turn. What room is left then goes to them in this order.
_SHARES = {"preference": 0.55, "decision": 0.87, "gotcha": 1.0}
_SURE = 0.6
_MOST_TRIED = 60  # of each kind, which is more than can fit
_FULL_SUBJECT = 3


class Block:
    """No note enters it without the later ones that may have changed it."""

    def __init__(self, notes: Notes, tokens: int, brief: bool = False) -> None:
        self._notes, self._tokens, self._brief = notes, tokens, brief
        self._used = count_tokens("\n".join([OPENING, NOTICE, ORDER, CLOSING]))
        self._rows: list[str | Note] = []
        self.shown: dict[Note, str] = {}
        self.left_out = False
        self.ids: list[str] = []  # of the lines that it quotes

    def add_row(self, row: str, ids: Iterable[str] = (), share: float = 1.0) -> bool:
        if fits := self._take(quoted(row), share):
            self._rows.append(quoted(row))
            self.ids += ids
        return fits

    def add_note(
        self, note: Note, share: float = 1.0, held: Collection[str] = (), files: bool = False
    ) -> bool:
        """False when it ran out of room. Nothing is added if the reader holds all of it already."""
        wanted = self._notes.with_later(note)
        if all(one.id in held for one in wanted):
            return True
        return all(self._add_alone(one, share, files and one is note) for one in wanted)

    def add_later(self, note: Note) -> bool:
        """Adds what may have changed a turn that the caller quotes itself."""
        return all(
            self._add_alone(one, 1.0, False) for one in self._notes.with_later(note) if one is not note
        )

    def add_last_session(self, current: str | None, share: float = 1.0) -> None:
        for row, exchange in last_session(self._notes, current):
            if not self._notes.later(exchange.whole).replacement and self.add_later(exchange.whole):
                self.add_row(row, [turn.line.id for turn in (exchange.prompt, *exchange.replies[-1:])], share)

    def group_by_kind(self) -> None:
        """Rules, decisions, then fixes, each the latest first. A rule that may have changed goes by date."""

        def place(note: Note) -> tuple[int, float, int]:
            kind = "decision" if self._notes.later(note).unsure else note.kind
            return list(_SHARES).index(kind), -note.order[0], -note.order[1]

        self._rows = [row for row in self._rows if isinstance(row, str)] + sorted(self.shown, key=place)

    def text(self, closing_rows: Iterable[str] = ()) -> str:
        rows = [row if isinstance(row, str) else self.shown[row] for row in self._rows]
        rows += map(quoted, closing_rows)
        return "\n".join([OPENING, NOTICE, *[ORDER] * (len(self.shown) > 1), *rows, CLOSING]) if rows else ""

    def _add_alone(self, note: Note, share: float, files: bool) -> bool:
        if note not in self.shown:
            if not self._take(row := quoted(note_row(note, files, self._brief)), share):
                return False
            self.shown[note] = row
            self._rows.append(note)
            self.ids += [note.id, *(turn.line.id for turn in note.turns[1:])]
        return True

    def _take(self, row: str, share: float) -> bool:
        if fits := self._used + (cost := count_tokens(row) + 1) <= share * self._tokens:
            self._used += cost
        return fits


def opening_block(notes: Notes, session: str, tokens: int) -> Block:
    """Where the last session stopped, then the rules, decisions and fixes that hold."""
    block = _filled(Block(notes, tokens), notes, session)
    return _filled(Block(notes, tokens, brief=True), notes, session) if block.left_out else block


def _filled(block: Block, notes: Notes, session: str) -> Block:
    block.add_last_session(session, _LAST_SESSION_SHARE)
    own = [note for note in notes.all if note.project in (None, notes.project)]
    # What was written down, corrected or clearly said goes before what may be stale, or no note at all.
    sure = [note for note in own if note.chance >= _SURE]
    rest = dict.fromkeys(_SHARES, 1.0)
    for ranked, shares in ((sure, _SHARES), (sure, rest), (own, rest)):
        for kind, share in shares.items():
            for note in [note for note in ranked if note.kind == kind][:_MOST_TRIED]:
                if ranked is sure and notes.later(note).is_stale:
                    continue
                # No earlier decision takes the room that a later one lacked.
                if not block.add_note(note, share) and kind == "decision":
                    break
    block.left_out = any(note not in block.shown and notes.state(note) == "holds" for note in own)
    if not block.left_out:
        for note in notes.likely():
            if not block.add_note(note):
                break
    block.group_by_kind()
    return block


def note_row(note: Note, files: bool, brief: bool) -> str:
    """A note that someone stored comes with its id, which an agent needs to replace it."""
    about = [str(note.line.at.date()), *["all projects"] * (note.is_derived and not note.project)]
    about += [f"id {note.id}"] * (not note.is_derived)
    about += [f"changed {' '.join(note.files[:_FILES_SHOWN])}"] * (files and bool(note.files))
    text = clipped(note.text, _NOTE_CHARS)
    if brief and note.outcome:
        # The reply says the most of a fix, and of a proposal that was carried out.
        by_reply = note.kind == "gotcha" or (note.agreed and len(subject(note.outcome)) >= _FULL_SUBJECT)
        return f"- {note.label} ({', '.join(about)}): {note.outcome if by_reply else text}"
    if note.agreed:
        text = f"the user agreed to: {text}"
    if (
        note.kind == "gotcha"
        and note.outcome
        and note.line.reading.marks & Mark.MACHINE.value
        and len(note.line.text) > _NOTE_CHARS
    ):
        text = note.outcome
    elif note.outcome and (note.kind != "preference" or files):
        text = (
            f"{text} Assistant: {note.outcome}"
            if text[-1:] in ".!?…"
            else f"{text}. Assistant: {note.outcome}"
        )
    return f"- {note.label} ({', '.join(about)}): {text}"
