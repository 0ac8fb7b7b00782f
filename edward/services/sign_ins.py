"""Browsers' sign-ins, which outlast a restart and lapse when they go unused."""

import hmac
import secrets
from datetime import datetime

from edward.access import Grant
from edward.engine.engine import Engine
from edward.errors import BadInput, NotFound
from edward.replies.tokens import SignInList
from edward.requests.admin import ListSignIns, RevokeSignIns
from edward.store.sign_ins import Bearer, SignIn, SignInRepository

PREFIX = "eds_"
LAPSE_SECONDS = 30 * 86_400
TOUCH_SECONDS = 3600
MOST_FOR_A_TOKEN = 100


class SignInService:
    """A secret is hashed with `key`, the owner's token, so changing that token signs every browser out."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._stored = engine, SignInRepository(engine.graph)
        self._found: dict[str, tuple[bytes, Bearer]] = {}  # by hash, each with the era in which it was read

    def sign_ins(self, request: ListSignIns) -> SignInList:
        return {
            "sign_ins": [
                {
                    "id": one.id,
                    "token": one.stands_for,
                    "browser": one.browser,
                    "created": one.created,
                    "used": datetime.fromtimestamp(one.used).astimezone().isoformat(timespec="seconds"),
                }
                for one in self._standing()
            ]
        }

    def revoke_sign_ins(self, request: RevokeSignIns) -> SignInList:
        if bool(request.ids) == request.all:
            raise BadInput("Name the sign-ins to revoke, or ask for all of them, but not both.")
        known = [one.id for one in self._standing()]
        if unknown := [id_ for id_ in request.ids if id_ not in known]:
            raise NotFound(f"There is no sign-in {unknown[0]!r}; `edward sign-ins` lists them.")
        self._revoke(request.ids or known)
        return self.sign_ins(ListSignIns())

    def begin(self, grant: Grant, browser: str, key: bytes) -> str:
        """The secret of a new sign-in that may do what `grant` may."""
        theirs = [one.id for one in self._standing() if one.stands_for == grant.name]
        self._revoke(theirs[MOST_FOR_A_TOKEN - 1 :])
        secret, now = PREFIX + secrets.token_urlsafe(32), self._engine.now()
        made = SignIn(secrets.token_hex(4), grant.name, browser, now.isoformat(), now.timestamp())
        self._stored.create(made, _hash(secret, key))
        return secret

    def end(self, secret: str, key: bytes) -> None:
        if bearer := self._stored.find(_hash(secret, key)):
            self._revoke([bearer.id])

    def grant(self, secret: str, key: bytes) -> Grant | None:
        """What a sign-in may do. It is cached until `token_era` changes, which any revocation causes."""
        era, hashed, now = self._engine.working.token_era(), _hash(secret, key), self._engine.clock()
        known = self._found.get(hashed)
        bearer = known[1] if known and known[0] == era else self._stored.find(hashed)
        if not bearer or now - bearer.used > LAPSE_SECONDS:
            self._found.pop(hashed, None)
            return None
        if now - bearer.used > TOUCH_SECONDS:
            self._stored.touch(bearer.id, now)
            bearer = bearer._replace(used=now)
        self._found[hashed] = era, bearer
        return bearer.grant

    def _standing(self) -> list[SignIn]:
        """The last used first. Those that have lapsed are deleted."""
        stored, oldest = self._stored.all(), self._engine.clock() - LAPSE_SECONDS
        self._revoke([one.id for one in stored if one.used < oldest])
        return sorted((one for one in stored if one.used >= oldest), key=lambda one: -one.used)

    def _revoke(self, ids: list[str]) -> None:
        if ids:
            self._stored.revoke(ids)
            self._engine.working.end_token_era()


def _hash(secret: str, key: bytes) -> str:
    return hmac.new(key, secret.encode(), "sha256").hexdigest()
