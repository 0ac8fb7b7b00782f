"""Exports, backups and restores, as streams."""

from functools import partial
from typing import Annotated

from fastapi import Query, Request, Response
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool

from edward.replies.imports import Restored
from edward.requests import base as requests
from edward.requests.transfer import Export, RestoreBackup
from edward.server.api import Api
from edward.server.spool import RAW_BODY, download, received

# The ending and the media type of each format.
_FILES = {
    "mind": ("jsonl", "application/x-ndjson"),
    "mind.gz": ("jsonl.gz", "application/gzip"),
    "markdown": ("md", "text/markdown"),
    "days": ("days.zip", "application/zip"),
    "csv": ("csv", "text/csv"),
    "graphml": ("graphml", "application/octet-stream"),
    "dataset": ("dataset.zip", "application/zip"),
}


def add(api: Api) -> None:
    app, brain = api.app, api.brain
    api.uploads += ["/restore", "/restore/backup"]

    @app.get("/export", operation_id="export", response_class=Response)
    def export(http: Request, request: Annotated[Export, Query()]) -> Response:
        """A mind as a file.

        The token needs `export`."""
        api.admit(http, "export", request.mind)
        ending, media_type = _FILES[request.format]
        return download(partial(brain.exports.export, request), f"{request.mind}.{ending}", media_type)[0]

    @app.get("/backup", operation_id="back_up", response_class=Response)
    def back_up(http: Request) -> Response:
        """Every mind, in one zip.

        The token needs `export`, for every mind."""
        api.admit(http, "export", None)
        response, uids = download(brain.backups.back_up, "edward.zip", "application/zip")
        response.background = BackgroundTask(brain.backups.note_backup, uids)
        return response

    @app.post("/restore", operation_id="restore", openapi_extra=RAW_BODY)
    async def restore(http: Request, request: Annotated[requests.Request, Query()]) -> Restored:
        """Restores the export in the body into a mind that is empty or does not exist.

        The token needs `admin`."""
        api.admit(http, "admin", request.mind)
        async with received(http) as file:
            return await run_in_threadpool(brain.restores.restore, request, file)

    @app.post("/restore/backup", operation_id="restore_backup", openapi_extra=RAW_BODY)
    async def restore_backup(http: Request, request: Annotated[RestoreBackup, Query()]) -> Restored:
        """Restores the minds of the backup in the body: all of them, or none.

        The token needs `admin`, for every mind."""
        api.admit(http, "admin", None)
        async with received(http) as file:
            return await run_in_threadpool(brain.restores.restore_backup, request, file)
