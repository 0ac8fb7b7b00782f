"""Tokens. These requests name no mind, so only a token for every mind can make them."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    doors.get("/tokens", doors.brain.tokens, "admin")
    doors.post("/tokens", doors.brain.create_token, "admin")
    doors.post("/tokens/revoke", doors.brain.revoke_token, "admin")
