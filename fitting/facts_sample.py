"""Prints every Fact that is read from some memories, each with its source lines, to be judged.

python -m fitting.facts_sample fitting/memories
"""

import sys
import time
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from edward.config import Settings
from edward.evaluation.haystacks import read_haystacks
from edward.home import Home
from edward.language.languages import ENGLISH, detect
from edward.memory.timeline import Timeline
from edward.model import UNREAD, Line, Reading
from edward.models.catalogue import READER
from edward.models.cores import Cores
from edward.models.pool import ModelPool
from edward.models.span_reader import SpanReader
from edward.profile.claims import may_tell_facts, profile_mark
from edward.profile.facts import pack_claims
from edward.profile.profile import Profile
from edward.profile.reading import first_reading, read_claims


def main(folder: str) -> None:
    settings = Settings()
    reader = SpanReader(ModelPool(settings, Home.from_env().cache).get(READER), Cores())
    size, slow, seconds = 0, 0, 0.0
    for haystack in read_haystacks(Path(folder)):
        lines = []
        for seq, said in enumerate(haystack.messages, 1):
            line = Line(said["id"], said["text"], datetime.fromisoformat(said["at"]), speaker=said["speaker"])
            is_read = may_tell_facts(line) and detect(line.text) == ENGLISH
            if (claims := first_reading(line.text, has_llm=False) if is_read else "") == UNREAD:
                began = time.process_time()
                claims = pack_claims(
                    read_claims(line.text, lambda asked, text: reader.read(asked, [text])[0])
                )
                slow, seconds = slow + 1, seconds + time.process_time() - began
            reading = Reading(marks=profile_mark(line), claims=claims)
            lines.append(replace(line, seq=seq, first_seq=seq, reading=reading))
        size += len(lines)
        print(f"# {haystack.id}")
        show(lines, settings)
    print(f"{slow} of {size} lines needed the model, which took {seconds:.1f} s of CPU.")


def show(lines: list[Line], settings: Settings) -> None:
    timeline = Timeline(settings.MOMENT_GAP)
    timeline.add(lines)
    profile = Profile(timeline)
    profile.follow((), ())
    for fact in profile.everyones():
        print(f"{fact.sentence()}{' (ended)' if fact.until else ' (in doubt)' if fact.doubt else ''}")
        for line in fact.lines[:2]:
            print(f"    {line.id} {line.speaker}: {line.text}")


if __name__ == "__main__":
    main(*sys.argv[1:])
