"""Chat, and its steps one at a time."""

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool

from edward.brain.chatting import Chat
from edward.replies.answers import Chatted
from edward.server.doors import Doors, json_reply


def add(doors: Doors) -> None:
    brain = doors.brain
    doors.post("/store", brain.store, "write")
    doors.post("/retrieve", brain.retrieve, "read")
    doors.post("/session/reset", brain.reset_session, "delete")

    @doors.app.post("/chat", operation_id="chat", response_model=Chatted)
    async def chat(http: Request, request: Chat) -> Response:
        """Recalls, answers and stores the turn. Without a language model, the answer is quoted from memory.

        The token needs `read` and `write`."""
        doors.admit(http, "read", request.mind)
        doors.admit(http, "write", request.mind)
        return json_reply(await run_in_threadpool(brain.chat, request))
