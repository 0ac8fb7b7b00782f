"""Signs a page in without giving it the token: a command asks for a code, and the page trades it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock

from edward.access import Grant
from edward.errors import Unauthorized
from edward.services.sign_ins import SignInService

CODE_SECONDS = 120
# A browser also names those that it imitates, so the order matters.
BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "Macintosh": "macOS",
    "Linux": "Linux",
}


@dataclass(slots=True)
class _Offer:
    token: str
    expires: float
    taken_by: str | None = None


class Codes:
    """`grant_of` says what a token may do now, and `key` is the owner's token."""

    def __init__(
        self,
        sign_ins: SignInService,
        grant_of: Callable[[str], Grant],
        key: bytes,
        clock: Callable[[], float],
    ) -> None:
        self._sign_ins, self._grant_of, self._key, self._clock = sign_ins, grant_of, key, clock
        self._offers: dict[str, _Offer] = {}
        self._lock = Lock()

    def offer(self, token: str) -> str:
        now, code = self._clock(), secrets.token_urlsafe(24)
        with self._lock:
            self._offers = {code: offer for code, offer in self._offers.items() if offer.expires > now}
            self._offers[code] = _Offer(token, now + CODE_SECONDS)
        return code

    def trade(self, code: str, user_agent: str) -> str:
        with self._lock:
            offer = self._offers.get(code)
            if not offer or offer.expires <= self._clock():
                raise Unauthorized("That link has expired; run `edward viz` for a new one.")
            if offer.taken_by:
                # A browser's arguments show in the process list, so the first taker may have been a stranger.
                self._sign_ins.end(offer.taken_by, self._key)
                raise Unauthorized("That link was already used; run `edward viz` for a new one.")
            offer.taken_by = self._sign_ins.begin(
                self._grant_of(offer.token), _browser(user_agent), self._key
            )
            return offer.taken_by


def _browser(user_agent: str) -> str:
    found = (
        next((name for mark, name in names.items() if mark in user_agent), "")
        for names in (BROWSERS, SYSTEMS)
    )
    return " on ".join(filter(None, found)) or "unknown"
