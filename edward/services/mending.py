"""Puts an imported record in the place of the lines that an earlier reading made of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from edward.engine.change import Change
from edward.engine.engine import Engine, Outdated
from edward.engine.view import View
from edward.importers.former import ANY_TEXT, PART
from edward.importers.identity import digest
from edward.importers.masking import mask_secrets
from edward.ingest.reader import Reader
from edward.model import USER, Line
from edward.requests.transfer import ImportedEvent
from edward.services.capture import revision_of
from edward.services.renames import match_renamed


@dataclass
class Mended:
    rest: list[ImportedEvent] = field(default_factory=list)  # the events that mend nothing
    ids: list[str] = field(default_factory=list)  # of the lines that the others stand for
    changed: int = 0
    unchanged: int = 0
    forgotten: int = 0


class Mender:
    def __init__(self, engine: Engine, reader: Reader) -> None:
        self._engine, self._reader = engine, reader

    def mend(self, mind: str, events: Sequence[ImportedEvent], import_id: str, may_edit: bool) -> Mended:
        """A line keeps the text that it had as an earlier one. What the user edited or forgot stays so."""
        matched = match_renamed(self._engine, mind, events, import_id)
        mended = self._mend(mind, matched, import_id, may_edit)
        mended.forgotten += len(events) - len(matched)
        return mended

    def _mend(self, mind: str, events: Sequence[ImportedEvent], import_id: str, may_edit: bool) -> Mended:
        if not any(event.was for event in events):
            return Mended(list(events))
        while True:
            with self._engine.read(mind) as view:
                view.check_model()
                mended, repairs = self._sort(view, events, import_id, may_edit)
            if not repairs:
                return mended
            lines = self._reader.read([line for _, line, _ in repairs])
            replacements = [
                (olds, replace(line, given_vad=event.vad.over(line.vad)) if event.vad else line)
                for (event, _, olds), line in zip(repairs, lines, strict=True)
            ]
            with suppress(Outdated):
                self._engine.write(mind, partial(_replace, replacements))
                return mended

    def _sort(
        self, view: View, events: Sequence[ImportedEvent], import_id: str, may_edit: bool
    ) -> tuple[Mended, list[tuple[ImportedEvent, Line, list[Line]]]]:
        mended, repairs, taken = Mended(), [], set[str]()
        for event in events:
            if not (event.was and event.id) or event.id in taken or view.was_forgotten(event.id):
                mended.rest.append(event)
                continue
            new, known = event.line(self._engine.now(), import_id), view.line(event.id)
            former = [line for id_, text in event.was.items() if text != PART and (line := view.line(id_))]
            olds = [old for old in former if old.id not in taken and _is_damaged(old, new, event.was[old.id])]
            edited = [old for old in former if old not in olds and old.seq != old.first_seq]
            if not known and any(view.was_forgotten(id_) for id_ in event.was):
                mended.forgotten += 1
                mended.ids += (old.id for old in former)
            elif (not known and edited) or (olds and not may_edit):
                mended.unchanged += 1
                mended.ids += (old.id for old in former)
            elif olds and new.text:
                olds += [known] if known and known not in olds else []
                repairs.append((event, new, olds))
                taken |= {new.id, *(old.id for old in olds)}
                mended.changed += 1
                mended.ids.append(new.id)
            else:
                mended.rest.append(event)
        return mended, repairs


def _is_damaged(old: Line, new: Line, text_digest: str) -> bool:
    """Whether `old` is what an earlier reading made of the record, and differs from `new`."""
    if old.id == new.id and old.text == new.text:
        return (old.when is None and new.when is not None) or old.speaker == USER != new.speaker
    return text_digest in (ANY_TEXT, digest(old.text)) or new.text in (old.text, mask_secrets(old.text))


def _replace(replacements: Sequence[tuple[list[Line], Line]], change: Change) -> None:
    view, gone, lines = change.view, [], []
    for olds, new in replacements:
        if view.line(new.id) and all(old.id != new.id for old in olds):
            raise Outdated
        for old in reversed(olds):
            if not (now := view.line(old.id)) or now.seq != old.seq:
                raise Outdated
            gone.append(now)
            new = revision_of(
                replace(now, earlier=(*new.earlier, *now.earlier), pinned=now.pinned or new.pinned), new
            )
        lines.append(new)
    change.replace(gone, lines)
