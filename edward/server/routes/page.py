"""The explorer page's files, which hold nothing of any mind and so need no token."""

from functools import cache

from fastapi import Request, Response

from edward.errors import NotFound
from edward.server.doors import Doors
from edward.web.files import File, content_policy, read_files

PAGE = "index.html"


def add(doors: Doors) -> None:
    doors.public += ["/", "/web/*"]

    @cache
    def files() -> dict[str, File]:
        return read_files(doors.brain.settings, doors.brain.cache)

    @doors.app.get("/", include_in_schema=False)
    def page(http: Request) -> Response:
        return part(http, PAGE)

    @doors.app.get("/web/{name:path}", include_in_schema=False)
    def part(http: Request, name: str) -> Response:
        if not (file := files().get(name)):
            raise NotFound("The page has no such file.")
        headers = {
            "Content-Security-Policy": content_policy(files()[PAGE]),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cache-Control": "no-cache",
            "ETag": file.tag,
        }
        if http.headers.get("if-none-match") == file.tag:
            return Response(status_code=304, headers=headers)
        return Response(file.body, headers=headers, media_type=file.media_type)
