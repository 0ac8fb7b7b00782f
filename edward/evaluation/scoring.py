"""Loads each haystack into a scratch mind of a running Edward, asks its questions, and sums up."""

import secrets
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from statistics import fmean
from typing import Any

from edward.client.connection import Connection
from edward.errors import NotFound, Unavailable
from edward.evaluation.grading import AskScores
from edward.evaluation.haystacks import CUTS, Haystack, Question

_BATCH_EVENTS = 200
_STALL_SECONDS = 60
_EVERY_KIND = "all"


class Scorecard:
    def __init__(self, connection: Connection, *, asking: bool = True) -> None:
        self._connection, self._asking = connection, asking
        self._recalls: defaultdict[str, list[list[float]]] = defaultdict(list)
        self._answers = AskScores()
        self._seconds: defaultdict[str, list[float]] = defaultdict(list)

    def score(self, haystack: Haystack, foreign: Sequence[Question] = ()) -> None:
        """`foreign` are questions about another haystack, which this one should refuse."""
        with self._scratch_mind(haystack) as mind:
            for question in haystack.questions:
                if question.evidence:
                    self._recall(mind, question)
                self._ask(mind, question, question.at)
            at = next((question.at for question in haystack.questions), None)
            for question in foreign:
                self._ask(mind, question, at, is_foreign=True)

    def summary(self) -> dict[str, Any]:
        kinds = sorted(self._recalls, key=lambda kind: (kind == _EVERY_KIND, kind))
        return {
            "recall": {kind: _at_each_cut(self._recalls[kind]) for kind in kinds},
            "ask": self._answers.summary(),
            "milliseconds": {
                path: {f"p{share}": sorted(each)[len(each) * share // 100] * 1000 for share in (50, 95)}
                for path, each in self._seconds.items()
            },
        }

    @contextmanager
    def _scratch_mind(self, haystack: Haystack) -> Iterator[str]:
        mind, call = f"eval-{secrets.token_hex(8)}", self._connection.call
        try:
            for start in range(0, len(haystack.messages), _BATCH_EVENTS):
                events = haystack.messages[start : start + _BATCH_EVENTS]
                call("POST", "/capture", {"mind": mind, "events": events})
            self._wait_until_read(mind)
            yield mind
        finally:
            with suppress(NotFound):
                call("POST", "/minds/delete", {"mind": mind})

    def _wait_until_read(self, mind: str) -> None:
        """Answers draw on Facts, so this waits for them, unless their reading has stalled."""
        unread, moved_at = 0, time.monotonic()
        while True:
            status = self._connection.call("GET", "/status", {"mind": mind})
            if status["unread"] != unread:
                unread, moved_at = status["unread"], time.monotonic()
            is_reading = self._asking and unread and time.monotonic() < moved_at + _STALL_SECONDS
            if not (status["pending"] or is_reading):
                return
            time.sleep(0.1)

    def _recall(self, mind: str, question: Question) -> None:
        asked = {
            "mind": mind,
            "query": question.question,
            "at": question.at,
            "k": max(CUTS),
            "reinforce": False,
        }
        returned = [node["id"] for node in self._timed("/recall", asked)["nodes"]]
        for kind in {question.kind, _EVERY_KIND}:
            self._recalls[kind].append([question.recall(returned, k) for k in CUTS])

    def _ask(self, mind: str, question: Question, at: str | None, *, is_foreign: bool = False) -> None:
        if self._asking:
            reply = self._timed("/ask", {"mind": mind, "question": question.question, "at": at})
            if "reader model" in reply.get("warning", ""):
                raise Unavailable(f"{reply['warning']} Run `edward models fetch`, or give --no-ask.")
            quotes = {source["id"]: source["quote"] for source in reply["sources"]}
            self._answers.add(question, reply["status"], reply["short"], quotes, is_foreign=is_foreign)

    def _timed(self, path: str, payload: dict[str, Any]) -> Any:
        start = time.perf_counter()
        reply = self._connection.call("POST", path, payload)
        self._seconds[path.lstrip("/")].append(time.perf_counter() - start)
        return reply


def _at_each_cut(recalls: list[list[float]]) -> dict[str, float]:
    means = {f"@{k}": fmean(each) for k, each in zip(CUTS, zip(*recalls, strict=True), strict=True)}
    return {"questions": len(recalls), **means}
