"""Reads lines: all that can be derived from a line alone, derived once."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from sys import intern

from edward.config import Settings
from edward.ingest.versions import VERSIONS, WITHOUT_MULTILINGUAL, stale_parts
from edward.language.appraisal import Appraiser, Wording
from edward.language.dates import dates_in
from edward.language.languages import ENGLISH, detect, is_clearly_foreign
from edward.language.life_events import event_marks
from edward.language.marks import marks
from edward.language.names import name_key
from edward.language.terms import pack, search_words, terms, whole_term
from edward.language.tokens import Teaching, teaching
from edward.language.words import fold, words
from edward.model import PATH_STEP, UNREAD, Line, Reading, is_chatter
from edward.models.catalogue import MULTILINGUAL
from edward.models.embedder import Embedder, pack_vectors
from edward.profile.claims import may_tell_facts, profile_mark
from edward.profile.reading.fitted import is_worth_reading


def labels(line: Line) -> str:
    """The tags, place and changed files of a line, which are searched with its text."""
    given = map(line.metadata.get, ("tags", "place", "files"))
    named = [label for one in given for label in (one if isinstance(one, list) else [one])]
    return "\n".join(label for label in named if isinstance(label, str))


class Reader:
    """Safe to share between threads. A line's reading does not depend on the lines read with it."""

    def __init__(self, settings: Settings, cache: Path) -> None:
        self.embedder = Embedder(settings, cache)
        self.models = self.embedder.models
        self._appraiser = Appraiser(settings.EMBEDDING_MODEL)
        self._reads_facts = settings.READ_FACTS
        self._max_tokens = settings.LINE_MAX_TOKENS
        self._stop_words = frozenset(word.strip() for word in fold(settings.STOP_WORDS).split(","))

    def read(self, lines: Sequence[Line]) -> list[Line]:
        if not lines:
            return []
        embedder = self.embedder
        languages = [detect(line.text) for line in lines]
        encoder, is_awaited = None, False
        if any(language != ENGLISH for language in languages):
            needed = any(map(is_clearly_foreign, (line.text for line in lines), languages))
            encoder = embedder.multilingual(fetch=needed)
            is_awaited = encoder is None and (
                self.awaits_model() or (needed and embedder.has_multilingual_map)
            )
        encoders = [None if language == ENGLISH else encoder for language in languages]
        pieces, worded = embedder.cores.both(
            embedder.tokenized([line.text for line in lines], list(map(is_chatter, lines)), encoders),
            lambda: [
                self._read_words(*each, encoder is not None) for each in zip(lines, languages, strict=True)
            ],
        )
        vads = map(self._appraiser.appraise, [wording for _, wording in worded], pieces)
        read = []
        for line, (reading, _), vad, vectors in zip(lines, worded, vads, pieces, strict=True):
            versions = WITHOUT_MULTILINGUAL if is_awaited and reading.language != ENGLISH else VERSIONS
            reading = replace(reading, vad=vad, vectors=pack_vectors(vectors), versions=versions)
            read.append(replace(line, reading=reading))
        return read

    def awaits_model(self) -> bool:
        """Whether the multilingual model is needed and is not here yet. A failed download is tried again."""
        return bool(self.models.why_missing(MULTILINGUAL)) and not self.embedder.multilingual(fetch=True)

    def read_words(self, lines: Sequence[Line]) -> list[Line]:
        """Reads lines again without the model, but for those that the multilingual one has yet to read."""
        foreign = [
            line
            for line in lines
            if line.reading.language != ENGLISH and "multilingual" in stale_parts(line.reading.versions)
        ]
        embedded = {line.id: line for line in self.read(foreign)}
        return [embedded.get(line.id) or self._with_new_words(line) for line in lines]

    def _with_new_words(self, line: Line) -> Line:
        reading, _ = self._read_words(line, detect(line.text))
        return replace(line, reading=replace(reading, vad=line.reading.vad, vectors=line.reading.vectors))

    def _read_words(self, line: Line, language: str, mapped: bool = False) -> tuple[Reading, Wording | None]:
        """All that needs no vector. `mapped` says that the multilingual model reads what is not English."""
        said = words(line.text)
        searched = terms(search_words(said + words(labels(line))), language)
        tokens, names = self._teaching(line, language)
        tokens = tuple(map(intern, tokens[: self._max_tokens]))
        reading = Reading(
            language=language,
            tokens=tokens,
            names=tuple(name for name in names if name_key(name.written) in tokens),
            dates=() if line.precision == "unknown" else dates_in(line.text, line.at, language),
            terms=pack([*searched, whole_term(line.text, said)]),
            marks=marks(line.text, said) | event_marks(line.text) | profile_mark(line),
            claims=self._claims(line, language),
            versions=VERSIONS,
        )
        # A language that Edward does not know is taken for one that it does, and must get no mood.
        mapped = mapped and is_clearly_foreign(line.text, language)
        return reading, self._appraiser.wording(line.text, language, mapped)

    def _claims(self, line: Line, language: str) -> str:
        readable = self._reads_facts and language == ENGLISH and may_tell_facts(line)
        return UNREAD if readable and is_worth_reading(line.text) else ""

    def _teaching(self, line: Line, language: str) -> Teaching:
        if line.kind == "path":
            return Teaching(
                tuple(step for part in line.text.split(PATH_STEP) if (step := part.strip().lower()))
            )
        return Teaching() if is_chatter(line) else teaching(line.text, language, self._stop_words)
