"""Signing the explorer page in and out."""

from typing import Annotated

from fastapi import Query, Request

from edward.access import Grant
from edward.replies.explorer import Access, SignedIn, SignInCode
from edward.requests import base as requests
from edward.server.api import Api
from edward.web.sign_in import CODE_SECONDS, SignIns


class Trade(requests.Shape):
    code: requests.Name


def add(api: Api) -> None:
    app, sign_ins = api.app, SignIns(api.stand_ins, api.brain.engine.clock)
    api.public.append("/explorer/sign-in")

    @app.post("/explorer/code", operation_id="sign_in_code")
    async def code(http: Request, request: requests.Request) -> SignInCode:
        """A code that signs one page in, to do what this token may do.

        The token needs `read`."""
        api.admit(http, "read", request.mind)
        return {"code": sign_ins.offer(_token(http)), "seconds": CODE_SECONDS}

    @app.post("/explorer/sign-in", operation_id="sign_in")
    async def sign_in(request: Trade) -> SignedIn:
        """Trades a code, once, for a token that lasts until the daemon stops. It needs no token."""
        return {"token": sign_ins.trade(request.code)}

    @app.post("/explorer/sign-out", operation_id="sign_out")
    async def sign_out(http: Request, request: requests.Request) -> None:
        """Ends a page's token. Any other token is left as it is.

        The token needs `read`."""
        api.admit(http, "read", request.mind)
        sign_ins.end(_token(http))

    @app.get("/explorer/access", operation_id="access")
    async def access(http: Request, request: Annotated[requests.Request, Query()]) -> Access:
        """What this token may do, so that the page offers nothing else.

        The token needs `read`."""
        api.admit(http, "read", request.mind)
        grant: Grant = http.scope["grant"]
        return {
            "actions": sorted(grant.actions),
            "minds": None if grant.minds is None else sorted(grant.minds),
        }


def _token(http: Request) -> bytes:
    return http.headers["authorization"].partition(" ")[2].encode("latin-1")
