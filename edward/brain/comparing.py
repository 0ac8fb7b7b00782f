"""Keeping an answer, to set it beside the one that the same question gets later."""

from edward.brain.asking import Ask, Asking
from edward.brain.requests import Query, Request
from edward.language.words import words
from edward.replies.kept_answers import Compared, KeptAnswer, KeptAnswers
from edward.store.answers import drop_answers, keep_answer, read_answers


class AskAgain(Request):
    question: Query


class Comparing(Asking):
    def ask_again(self, request: AskAgain) -> Compared:
        """Answers, keeps the answer, and gives the last one kept for a question of the same words."""
        mind = self.minds.get(request.mind)
        answered = self.ask(Ask(mind=request.mind, question=request.question))
        asked_at = self.now().isoformat(timespec="seconds")
        now: KeptAnswer = {**answered, "question": request.question, "asked_at": asked_at}
        # A delete holds this lock while it clears, so an answer that quotes its line cannot slip in after.
        with mind.writing:
            kept, wording = self.kept_answers(request), words(request.question)
            earlier = next((one for one in kept["answers"] if words(one["question"]) == wording), None)
            if mind.exists and not mind.retired and now["revision"] >= kept["erased"]:
                keep_answer(self.working, mind.uid, now, replacing=earlier)
        return {"now": now, "earlier": earlier}

    def kept_answers(self, request: Request) -> KeptAnswers:
        """The answers kept since any text was last deleted or replaced."""
        head = self.minds.get(request.mind).head
        kept = read_answers(self.working, head.uid)
        return {"answers": [one for one in kept if one["revision"] >= head.lost], "erased": head.lost}

    def clear_answers(self, request: Request) -> KeptAnswers:
        """Drops the kept questions and their answers."""
        drop_answers(self.working, self.minds.get(request.mind).uid)
        return self.kept_answers(request)
