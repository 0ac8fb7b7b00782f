"""Has a model read Facts from the lines that wait for one, after their commit.

A line is stored as unread, and its claims are stored on it. So work that was cut off carries on when the mind
is next used, and forgetting or editing a line takes its claims with it.
"""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from edward.engine.change import Change
from edward.engine.engine import Engine
from edward.engine.jobs import tried_again_later
from edward.errors import NotFound, Unavailable
from edward.model import Head, Line
from edward.models.catalogue import READER
from edward.models.embedder import Embedder
from edward.models.llm import LanguageModel
from edward.profile import prompted
from edward.profile.mentions import Mention, pack_mentions
from edward.profile.reading.fitted import read_mentions
from edward.profile.reading.passages import lines_before

log = logging.getLogger(__name__)

BATCH_LINES = 200
BATCH_SECONDS = 5.0
LLM_RETRY_SECONDS = 300
# Under steady requests, one waiting line in BUSY_SHARE is read this often: few requests are slowed, and a
# backlog still shrinks.
BUSY_SECONDS, BUSY_SHARE = 2.0, 6
MOST_AT_ONCE = 12  # lines that are shared out among the cores


class SlowReading:
    def __init__(self, engine: Engine, embedder: Embedder, llm: LanguageModel | None) -> None:
        self._engine, self._llm = engine, llm
        self._models, self._cores = embedder.models, embedder.cores
        self._llm_rests_until = 0.0

    def read_waiting(self) -> None:
        """Takes the minds in memory in turn, a batch at a time, until none can go on."""
        going = True
        while going:
            going = False
            for mind in self._engine.minds.held():
                if self._engine.closing.is_set():
                    return
                if mind.unclaimed:
                    with tried_again_later("Reading Facts"):
                        going |= self._read_batch(mind.head.name)

    def read(self, name: str) -> None:
        while self._read_batch(name):
            pass

    def _read_batch(self, name: str) -> bool:
        """Whether it read a line."""
        mind = self._engine.minds.get(name)
        with mind.locks.reading():
            waiting = [] if mind.head.rebuilding else list(islice(mind.unclaimed, BATCH_LINES))
            lines = list(filter(None, map(mind.timeline.line, waiting)))
            earlier = [lines_before(mind.timeline, line) for line in lines]
        read: list[Line] = []
        for line, mentions in self._mentions(lines, earlier, mind.head):
            read.append(replace(line, reading=replace(line.reading, claims=pack_mentions(mentions))))
            if self._engine.closing.is_set():
                return False
        if read:
            with suppress(NotFound):  # the mind was deleted meanwhile
                self._engine.write(name, partial(_store, read))
        return bool(read)

    def _mentions(
        self, lines: Sequence[Line], earlier: Sequence[list[Line]], head: Head
    ) -> Iterator[tuple[Line, list[Mention]]]:
        if lines and self._llm and time.monotonic() >= self._llm_rests_until:
            try:
                shown = prompted.fitting(lines)
                yield from zip(
                    shown, prompted.mentions(self._llm.complete(prompted.prompt(shown)), shown), strict=True
                )
                return
            except Unavailable as error:
                self._llm_rests_until = time.monotonic() + LLM_RETRY_SECONDS
                log.warning("The reader model reads Facts in place of the language model: %s", error)
        self._engine.give_way(BUSY_SECONDS)  # Loading the model is work too.
        # Until it has been downloaded, the lines wait.
        if not (lines and (encoder := self._models.get_if_fetched(READER))):
            return

        def read(place: int) -> tuple[Line, list[Mention]]:
            return lines[place], read_mentions(encoder, lines[place], earlier[place], head.is_me)

        left, deadline = range(len(lines)), time.monotonic() + BATCH_SECONDS
        while left:
            is_quiet = self._engine.give_way(BUSY_SECONDS)
            count = MOST_AT_ONCE if is_quiet else min(1 + len(left) // BUSY_SHARE, MOST_AT_ONCE)
            yield from self._cores.map(read, left[:count])
            left = left[count:] if time.monotonic() < deadline else range(0)


def _store(lines: Sequence[Line], change: Change) -> None:
    change.claim(lines)
