"""Reads lines: all that can be derived from a line alone, derived once."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from sys import intern

from edward.config import Settings
from edward.ingest.versions import VERSIONS
from edward.language.appraisal import Appraiser, Wording
from edward.language.dates import dates_in
from edward.language.languages import detect
from edward.language.marks import marks
from edward.language.terms import pack, search_words, terms, whole_term
from edward.language.tokens import learning_tokens
from edward.language.words import fold, words
from edward.model import PATH_STEP, Line, Reading, is_chatter
from edward.models.embedder import Embedder, pack_vectors
from edward.profile.claims import profile_mark


def labels(line: Line) -> str:
    """The tags and the place of a line, which are searched with its text."""
    tags, place = line.metadata.get("tags"), line.metadata.get("place")
    named = [*(tags if isinstance(tags, list) else [tags]), place]
    return "\n".join(label for label in named if isinstance(label, str))


class Reader:
    """Safe to share between threads. A line's reading does not depend on the lines read with it."""

    def __init__(self, settings: Settings, cache: Path) -> None:
        self.embedder = Embedder(settings, cache)
        self.models = self.embedder.models
        self._appraiser = Appraiser(settings.EMBEDDING_MODEL)
        self._max_tokens = settings.LINE_MAX_TOKENS
        self._stop_words = frozenset(word.strip() for word in fold(settings.STOP_WORDS).split(","))

    def read(self, lines: Sequence[Line]) -> list[Line]:
        if not lines:
            return []
        embedder = self.embedder
        pieces, worded = embedder.cores.both(
            lambda: embedder.pieces([line.text for line in lines], skim=[is_chatter(line) for line in lines]),
            lambda: [self._read_words(line) for line in lines],
        )
        vads = map(self._appraiser.appraise, [wording for _, wording in worded], pieces)
        return [
            replace(line, reading=replace(reading, vad=vad, vectors=pack_vectors(vectors)))
            for line, (reading, _), vad, vectors in zip(lines, worded, vads, pieces, strict=True)
        ]

    def read_words(self, lines: Sequence[Line]) -> list[Line]:
        """Reads lines again without the model. They keep their vectors and their VAD."""
        return [
            replace(line, reading=replace(self._read_words(line)[0], vad=old.vad, vectors=old.vectors))
            for line in lines
            for old in [line.reading]
        ]

    def _read_words(self, line: Line) -> tuple[Reading, Wording | None]:
        """All that needs no vector."""
        language = detect(line.text)
        said = words(line.text)
        searched = terms(search_words(said + words(labels(line))), language)
        reading = Reading(
            language=language,
            tokens=tuple(map(intern, self._tokens(line, language)[: self._max_tokens])),
            dates=() if line.precision == "unknown" else dates_in(line.text, line.at, language),
            terms=pack([*searched, whole_term(line.text, said)]),
            marks=marks(line.text, said) | profile_mark(line),
            versions=VERSIONS,
        )
        return reading, self._appraiser.wording(line.text, language)

    def _tokens(self, line: Line, language: str) -> tuple[str, ...]:
        if line.kind == "path":
            return tuple(step for part in line.text.split(PATH_STEP) if (step := part.strip().lower()))
        return () if is_chatter(line) else learning_tokens(line.text, language, self._stop_words)
