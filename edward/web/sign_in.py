"""Signs a page in without giving it the token.

A command asks for a code, and the page trades that for a stand-in token, which dies with the daemon.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from edward.errors import Unauthorized

CODE_SECONDS = 120
MOST_PAGES = 1000


@dataclass(slots=True)
class _Offer:
    token: bytes
    expires: float
    taken_by: bytes | None = None


class SignIns:
    """`stand_ins` is shared with the guard. Use it from the event loop alone."""

    def __init__(self, stand_ins: dict[bytes, bytes], clock: Callable[[], float]) -> None:
        self._stand_ins, self._clock = stand_ins, clock
        self._offers: dict[str, _Offer] = {}

    def offer(self, token: bytes) -> str:
        now, code = self._clock(), secrets.token_urlsafe(24)
        self._offers = {code: offer for code, offer in self._offers.items() if offer.expires > now}
        self._offers[code] = _Offer(self._stand_ins.get(token, token), now + CODE_SECONDS)
        return code

    def trade(self, code: str) -> str:
        offer = self._offers.get(code)
        if not offer or offer.expires <= self._clock():
            raise Unauthorized("That link has expired; run `edward viz` for a new one.")
        if offer.taken_by:
            # A browser's arguments show in the process list, so the first taker may have been a stranger.
            self.end(offer.taken_by)
            raise Unauthorized("That link was already used; run `edward viz` for a new one.")
        offer.taken_by = secrets.token_urlsafe(32).encode()
        if len(self._stand_ins) >= MOST_PAGES:
            self.end(next(iter(self._stand_ins)))
        self._stand_ins[offer.taken_by] = offer.token
        return offer.taken_by.decode()

    def end(self, stand_in: bytes) -> None:
        self._stand_ins.pop(stand_in, None)
