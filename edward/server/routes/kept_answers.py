"""Answers that are kept, to be asked again."""

from fastapi import Request

from edward.brain.comparing import AskAgain
from edward.replies.kept_answers import Compared
from edward.server.doors import Doors


def add(doors: Doors) -> None:
    doors.get("/answers", doors.brain.kept_answers, "read")
    doors.post("/answers/clear", doors.brain.clear_answers, "delete")

    @doors.app.post("/answers", operation_id="ask_again")
    def ask_again(http: Request, request: AskAgain) -> Compared:
        """Answers, keeps the answer, and gives the last one kept for a question of the same words.

        The token needs `read` and `write`."""
        doors.admit(http, "read", request.mind)
        doors.admit(http, "write", request.mind)
        return doors.brain.ask_again(request)
