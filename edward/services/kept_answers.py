"""Keeping an answer, to set it beside the one that the same question gets later."""

from edward.engine.engine import Engine
from edward.engine.view import View
from edward.language.words import words
from edward.replies.kept_answers import Compared, KeptAnswer, KeptAnswers
from edward.requests.answers import Ask, AskAgain, ClearAnswers, ListAnswers
from edward.requests.base import Read
from edward.services.ask import AskService
from edward.store.answers import KeptAnswerList


class KeptAnswerService:
    def __init__(self, engine: Engine, asking: AskService) -> None:
        self._engine, self._asking = engine, asking

    def ask_again(self, request: AskAgain) -> Compared:
        answered = self._asking.ask(Ask(**request.model_dump()).sent_by(request.grant))
        asked_at = self._engine.now().isoformat(timespec="seconds")
        now: KeptAnswer = {**answered, "question": request.question, "asked_at": asked_at}
        (view, kept), wording = self._list(request), words(request.question)
        earlier = next((one for one in _standing(view, kept) if words(one["question"]) == wording), None)
        if view.exists:
            kept.add(now, replacing=earlier)
            # A delete that came meanwhile may have cleared the list before this answer reached it.
            head = self._list(request)[0].head
            if head.uid != view.head.uid or head.lost > now["revision"]:
                kept.clear()
        return {"now": now, "earlier": earlier}

    def kept_answers(self, request: ListAnswers) -> KeptAnswers:
        view, kept = self._list(request)
        return {"answers": _standing(view, kept), "erased": view.head.lost}

    def clear_answers(self, request: ClearAnswers) -> KeptAnswers:
        view, kept = self._list(request)
        kept.clear()
        return {"answers": [], "erased": view.head.lost}

    def _list(self, request: Read) -> tuple[View, KeptAnswerList]:
        with self._engine.read(request) as view:
            return view, KeptAnswerList(
                self._engine.working, view.head.uid, [view.grant.name, view.project, request.at]
            )


def _standing(view: View, kept: KeptAnswerList) -> list[KeptAnswer]:
    return [one for one in kept.read() if one["revision"] >= view.head.lost]
