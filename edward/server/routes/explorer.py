"""Signing the explorer page in and out."""

from typing import Annotated

from fastapi import Query, Request

from edward.access import Grant
from edward.replies.explorer import Access, SignedIn, SignInCode
from edward.requests import base as requests
from edward.server.api import Api
from edward.web.sign_in import CODE_SECONDS, Codes


class Trade(requests.Shape):
    code: requests.Name


class AnyMind(requests.Shape):
    mind: requests.MindName | None = None
    """If it is given, the token must reach it."""


def add(api: Api) -> None:
    app, sign_ins = api.app, api.brain.sign_ins
    codes = Codes(sign_ins, api.grant_of, api.owner_token, api.brain.engine.clock)
    api.public.append("/explorer/sign-in")

    def admit(http: Request, request: AnyMind) -> Grant:
        grant: Grant = http.scope["grant"]
        api.admit(http, "read", request.mind or min(grant.minds or (), default=None))
        return grant

    @app.post("/explorer/code", operation_id="sign_in_code")
    def code(http: Request, request: AnyMind) -> SignInCode:
        """A code that signs one browser in, to do what this token may do.

        The token needs `read`."""
        admit(http, request)
        return {"code": codes.offer(_token(http)), "seconds": CODE_SECONDS}

    @app.post("/explorer/sign-in", operation_id="sign_in")
    def sign_in(http: Request, request: Trade) -> SignedIn:
        """Trades a code, once, for a sign-in that lapses after 30 days unused. It needs no token."""
        return {"token": codes.trade(request.code, http.headers.get("user-agent", ""))}

    @app.post("/explorer/sign-out", operation_id="sign_out")
    def sign_out(http: Request, request: AnyMind) -> None:
        """Ends the sign-in that sends it. Any other token is left as it is.

        The token needs `read`."""
        admit(http, request)
        sign_ins.end(_token(http), api.owner_token)

    @app.get("/explorer/access", operation_id="access")
    async def access(http: Request, request: Annotated[AnyMind, Query()]) -> Access:
        """What this token may do, so that the page offers nothing else.

        The token needs `read`."""
        grant = admit(http, request)
        return {
            "actions": sorted(grant.actions),
            "minds": None if grant.minds is None else sorted(grant.minds),
        }


def _token(http: Request) -> str:
    return http.headers["authorization"].partition(" ")[2]
