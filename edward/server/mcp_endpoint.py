"""MCP over streamable HTTP. It keeps no sessions, so each call stands on its own request's token."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from edward import limits
from edward.access import OWNER
from edward.agents import AGENTS_MIND
from edward.errors import BadInput, from_status
from edward.importers.projects import project_of
from edward.server.api import Api

if TYPE_CHECKING:
    from mcp.server.mcpserver import Context, MCPServer

    from edward.agents.tools import Caller


class McpEndpoint:
    def __init__(self, api: Api) -> None:
        self._api = api
        self.route = Route("/mcp", self, methods=["POST"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if Request(scope).query_params.keys() - {"mind", "project"}:
            raise BadInput("The address of /mcp takes only `mind` and `project`.")
        server = await run_in_threadpool(lambda: self._server)
        from mcp.server.transport_security import TransportSecuritySettings

        server.streamable_http_app(
            stateless_http=True,
            json_response=True,
            max_request_body_size=limits.BODY_BYTES,
            # The guard has checked Host and Origin, against the hosts that the user allows.
            transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        )
        transport = server.session_manager
        async with transport.run():
            await transport.handle_request(scope, receive, send)

    @cached_property
    def _server(self) -> "MCPServer":
        """The SDK is slow to load and large, so a daemon that serves no MCP never loads it."""
        from edward.agents.tools import create_server

        return create_server(self._caller)

    def _caller(self, context: "Context[Any, Any]") -> "Caller":
        from edward.agents.tools import Caller

        http = context.request_context.request
        assert isinstance(http, Request)
        given = http.query_params
        # Another's token must not learn what folders the daemon's machine has.
        locate = project_of if http.scope["grant"] is OWNER else str
        project = locate(given["project"]) if given.get("project") else None
        return Caller(given.get("mind", AGENTS_MIND), project, locate, partial(self._call, http))

    async def _call(self, http: Request, method: str, path: str, payload: dict[str, Any]) -> Any:
        """Calls the route itself, which admits the token and checks the request."""
        import httpx2

        async def app(scope: Any, receive: Any, send: Any) -> None:
            scope["grant"] = http.scope["grant"]
            try:
                await self._api.app(scope, receive, send)
            finally:
                if "access" in scope:
                    http.scope["access"] = scope["access"]

        fields: dict[str, Any] = {"params" if method == "GET" else "json": payload}
        request = httpx2.Request(method, f"http://localhost{path}", **fields)
        response = await httpx2.ASGITransport(app).handle_async_request(request)
        await response.aread()
        if response.is_error:
            raise from_status(response.status_code, response.json()["error"])
        return response.json()
