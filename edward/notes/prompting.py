"""What to add to a prompt, and to a recall."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from edward.models.embedder import Vectors
from edward.notes.asking import about_files, asks_where_we_stopped, bearing_on, kinds_asked_for
from edward.notes.briefing import Block
from edward.notes.exchanges import Turn
from edward.notes.holding import Notes
from edward.recall.excerpt import excerpt
from edward.recall.search import Hit, Search

MOST_NOTES = 4
MOST_TURNS = 4
_TURN_CHARS = 360


def add_asked_for(block: Block, notes: Notes, prompt: str, session: str | None) -> bool:
    """Adds what a prompt asks for outright, even if it was given before. True if it asks for nothing else."""
    if stopped := asks_where_we_stopped(prompt):
        block.add_last_session(session)
    kinds = kinds_asked_for(prompt)
    for note in notes.all:
        if note.kind in kinds and not block.add_note(note):
            break
    for note in about_files(notes, prompt):
        if not session or note.line.episode != session:
            block.add_note(note, files=True)
    return bool(kinds or stopped) and bool(block.ids)


def add_notes(block: Block, notes: Notes, prompt: str, vector: Vectors, held: Collection[str]) -> None:
    """`held` are the ids of what the agent has in its context."""
    for note in islice(bearing_on(notes, prompt, vector), MOST_NOTES):
        block.add_note(note, held=held)


def add_turns(block: Block, notes: Notes, found: Search, hits: Sequence[Hit], held: Collection[str]) -> None:
    """A turn that a note rests on is given as that note, so that the user's corrections apply."""
    for hit in hits[:MOST_TURNS]:
        line = hit.line
        if quoting := notes.quoting(hit.row):
            for note in quoting:
                block.add_note(note, held=held)
        elif notes.led_to_note(hit.row):
            continue
        elif (
            line.id not in held
            and line.id not in block.ids
            and block.add_later(notes.as_note(Turn(hit.row, line)))
        ):
            said = excerpt(line, found.query, _TURN_CHARS, hit.focus)
            day = "date unknown" if line.precision == "unknown" else line.at.date()
            block.add_row(f"- {' '.join(line.speaker.split())} ({day}): {said}", [line.id])


def add_changes(block: Block, notes: Notes, turns: Iterable[Turn]) -> None:
    """Adds what has changed since some recalled lines were said, and the user's corrections of them."""
    for turn in turns:
        for note in notes.quoting(turn.row) or [notes.as_note(turn)]:
            if note.edited:
                block.add_note(note)
            elif note.marked in ("retired", "dismissed"):
                block.add_row(f"- The user has {note.marked} the note {note.id}.")
            else:
                block.add_later(note)
