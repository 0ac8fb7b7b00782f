"""Finds stored secrets that masking would now catch, and masks them on request."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from edward.engine.change import Change
from edward.engine.engine import Engine, Outdated, batches
from edward.importers.masking import MASK, is_agent_text, mask_secrets
from edward.ingest.reader import Reader
from edward.model import Line
from edward.replies.imports import SecretsMasked, StoredSecret, StoredSecrets
from edward.requests.transfer import ListSecrets, MaskSecrets

CONTEXT_CHARS = 40


class SecretService:
    def __init__(self, engine: Engine, reader: Reader) -> None:
        self._engine, self._reader = engine, reader

    def list_secrets(self, request: ListSecrets) -> StoredSecrets:
        with self._engine.read(request) as view:
            lines = list(view.lines())
        found = list(filter(None, map(_secret_in, lines)))
        return {"lines": found, "revision": view.head.revision}

    def mask_stored_secrets(self, request: MaskSecrets) -> SecretsMasked:
        masked = 0
        while True:
            with self._engine.read(request.mind) as view:
                view.check_exists()
                view.check_model()
                lines = list(filter(None, map(view.line, dict.fromkeys(request.ids))))
            with suppress(Outdated):
                for batch in batches([line for line in lines if _secret_in(line)]):
                    self._engine.write(
                        request.mind, partial(_replace, self._reader.read(list(map(_masked, batch))))
                    )
                    masked += len(batch)
                return {"masked": masked}


def _masked(line: Line) -> Line:
    return replace(line, text=mask_secrets(line.text), earlier=tuple(map(mask_secrets, line.earlier)))


def _secret_in(line: Line) -> StoredSecret | None:
    for text in () if line.kind == "path" else (line.text, *line.earlier):
        if (masked := mask_secrets(text)) != text:
            start = masked.index(MASK)
            return {
                "id": line.id,
                "speaker": line.speaker,
                "at": line.when,
                "excerpt": masked[max(0, start - CONTEXT_CHARS) : start + len(MASK)],
                "with_agent": is_agent_text(line.source, line.speaker),
            }
    return None


def _replace(lines: Sequence[Line], change: Change) -> None:
    view, olds, hashes = change.view, [], []
    for new in lines:
        if not (old := view.line(new.id)) or old.seq != new.seq:
            raise Outdated
        olds.append(old)
        # The hash lets a later import of the unmasked text pass as known.
        hashes += [view.seal(old.id, text) for text in {old.text, *old.earlier} - {new.text, *new.earlier}]
    change.replace(olds, lines, hashes)
