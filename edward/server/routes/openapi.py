"""The OpenAPI document. The guard checks tokens before FastAPI sees a request, so they are declared here."""

from typing import Any

from edward.server.api import Api


def add(api: Api) -> None:
    generated = api.app.openapi

    def with_tokens() -> dict[str, Any]:
        document = generated()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        document["security"] = [{"token": []}]
        for path in document["paths"].keys() & api.public:
            for operation in document["paths"][path].values():
                operation["security"] = []
        return document

    api.app.openapi = with_tokens  # type: ignore[method-assign]
