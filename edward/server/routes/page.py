"""The explorer page's files, which hold nothing of any mind and so need no token."""

from functools import cache

from fastapi import Request, Response

from edward.errors import NotFound
from edward.server.api import Api
from edward.web.files import PAGE, File, content_policy, read_files

KEEP = "max-age=31536000, immutable"


def add(api: Api) -> None:
    api.public += ["/", "/web/*"]

    @cache
    def files() -> dict[str, File]:
        return read_files(api.brain.settings, api.brain.cache)

    @cache
    def policy() -> str:
        return content_policy(files()[PAGE])

    @api.app.get("/", include_in_schema=False)
    def page(http: Request) -> Response:
        return part(http, PAGE)

    @api.app.get("/web/{name:path}", include_in_schema=False)
    def part(http: Request, name: str) -> Response:
        if not (file := files().get(name)):
            raise NotFound("The page has no such file.")
        headers = {
            "Content-Security-Policy": policy(),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cache-Control": KEEP if file.never_changes else "no-cache",
            "ETag": file.tag,
        }
        if http.headers.get("if-none-match") == file.tag:
            return Response(status_code=304, headers=headers)
        return Response(file.body, headers=headers, media_type=file.media_type)
