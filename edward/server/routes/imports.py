"""Importing a file that is sent for the daemon to read."""

from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import IO, Annotated, Any

import orjson
from fastapi import Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from edward.errors import EdwardError
from edward.importers.entries import Options
from edward.importers.files import Files
from edward.importers.run import Import, Sink
from edward.importers.times import zone_named
from edward.requests import base as requests
from edward.requests.transfer import BeginImport, FinishImport, ImportEvents, Names
from edward.server.api import Api
from edward.server.spool import RAW_BODY, received, reopen


class Upload(requests.Request):
    name: requests.Name
    """The file's name, which can date a note or name a chat."""
    me: Names = Field(default_factory=list)
    timezone: requests.Name | None = None
    day_first: bool | None = None
    dry_run: bool = False
    explain: bool = False
    """Lists each record that is left out."""


def add(api: Api) -> None:
    api.uploads.append("/imports/upload")

    @api.app.post("/imports/upload", operation_id="upload", openapi_extra=RAW_BODY, response_class=Response)
    async def upload(http: Request, request: Annotated[Upload, Query()]) -> Response:
        """Imports the file in the body. The reply is JSON Lines: a report after each batch, then the final
        one or an `error`. Closing the connection stops the import.

        The token needs `write`, and `edit` for `me`. Without `edit`, a changed entry keeps its old text."""
        api.admit(http, "write", request.mind)
        options = Options(zone_named(request.timezone), request.day_first, tuple(request.me))
        return _Progress(api, request, options)


class _Progress(Response):
    def __init__(self, api: Api, upload: Upload, options: Options) -> None:
        super().__init__()
        self._api, self._upload, self._options = api, upload, options

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        http = Request(scope, receive)
        async with received(http) as spool:
            headers = [(b"content-type", b"application/x-ndjson"), (b"x-content-type-options", b"nosniff")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            reports = self._reports(spool, partial(self._sink, http))
            try:
                while not await http.is_disconnected() and (
                    report := await run_in_threadpool(next, reports, None)
                ):
                    body = orjson.dumps(report) + b"\n"
                    await send({"type": "http.response.body", "body": body, "more_body": True})
            finally:
                await run_in_threadpool(reports.close)
            await send({"type": "http.response.body"})

    def _reports(self, spool: IO[bytes], sink: Sink) -> Generator[object, None, None]:
        upload = self._upload
        with closing(Files(self._options)) as files:
            files.add_upload(partial(reopen, spool), upload.name)
            run = Import(
                files,
                None if upload.dry_run else sink,
                upload.name,
                f"{files.size} {upload.name[:200]}",
                explain=upload.explain,
            )
            try:
                # The list of what was left out grows with the file, so only the last report has it.
                yield from (report | {"left_out_records": []} for report in run.steps())
                yield run.report
            except EdwardError as error:
                yield {"error": str(error)}

    def _sink(self, http: Request, step: str, fields: dict[str, Any]) -> Any:
        mind = self._upload.mind
        if step == "events" and "edit" not in http.scope["grant"].actions:
            fields = {**fields, "events": [{**event, "revise": False} for event in fields["events"]]}
        request = {"begin": BeginImport, "events": ImportEvents, "finish": FinishImport}[step](
            mind=mind, **fields
        )
        for needed in request.also_needs():
            self._api.admit(http, needed, mind)
        return self._api.brain.handle(request.sent_by(http.scope["grant"]))
