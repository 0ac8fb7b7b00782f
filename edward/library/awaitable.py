"""The library for asyncio: each of `Edward`'s methods, run off the event loop."""

import asyncio
from collections.abc import Callable, Coroutine
from copy import copy
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from edward.library.blocking import Edward, FilePath

P = ParamSpec("P")
R = TypeVar("R")


def _awaitable(
    method: Callable[Concatenate[Edward, P], R],
) -> Callable[Concatenate["AsyncEdward", P], Coroutine[Any, Any, R]]:
    @wraps(method)
    async def awaited(self: "AsyncEdward", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await asyncio.to_thread(method, self._edward, *args, **kwargs)

    return awaited


class AsyncEdward:
    """As `Edward`, with methods to await. A cancelled call may still be carried out."""

    def __init__(
        self,
        mind: str | None = None,
        *,
        home: FilePath | None = None,
        url: str | None = None,
        token: str | None = None,
        timeout: float | None = None,
    ) -> None:
        self._edward = Edward(mind, home=home, url=url, token=token, timeout=timeout)

    @property
    def mind(self) -> str:
        return self._edward.mind

    def with_mind(self, mind: str) -> Self:
        """Another mind over the same connections."""
        other = copy(self)
        other._edward = self._edward.with_mind(mind)
        return other

    # scripts/write_library.py writes these.
    about = _awaitable(Edward.about)
    ask = _awaitable(Edward.ask)
    associations = _awaitable(Edward.associations)
    call = _awaitable(Edward.call)
    capture = _awaitable(Edward.capture)
    chat = _awaitable(Edward.chat)
    close = _awaitable(Edward.close)
    concepts = _awaitable(Edward.concepts)
    day = _awaitable(Edward.day)
    digest = _awaitable(Edward.digest)
    dismiss_note = _awaitable(Edward.dismiss_note)
    edit = _awaitable(Edward.edit)
    edit_note = _awaitable(Edward.edit_note)
    entities = _awaitable(Edward.entities)
    export = _awaitable(Edward.export)
    facts = _awaitable(Edward.facts)
    fetch_models = _awaitable(Edward.fetch_models)
    forget = _awaitable(Edward.forget)
    import_files = _awaitable(Edward.import_files)
    imports = _awaitable(Edward.imports)
    ingest = _awaitable(Edward.ingest)
    learn = _awaitable(Edward.learn)
    lines = _awaitable(Edward.lines)
    minds = _awaitable(Edward.minds)
    models = _awaitable(Edward.models)
    moments = _awaitable(Edward.moments)
    mood = _awaitable(Edward.mood)
    notes = _awaitable(Edward.notes)
    paths = _awaitable(Edward.paths)
    pin = _awaitable(Edward.pin)
    predict = _awaitable(Edward.predict)
    profile = _awaitable(Edward.profile)
    propose = _awaitable(Edward.propose)
    recall = _awaitable(Edward.recall)
    regions = _awaitable(Edward.regions)
    remember = _awaitable(Edward.remember)
    reset = _awaitable(Edward.reset)
    restore = _awaitable(Edward.restore)
    restore_note = _awaitable(Edward.restore_note)
    retire_note = _awaitable(Edward.retire_note)
    review = _awaitable(Edward.review)
    sleep = _awaitable(Edward.sleep)
    status = _awaitable(Edward.status)
    think = _awaitable(Edward.think)
    undo_import = _awaitable(Edward.undo_import)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        await self.close()

    def __repr__(self) -> str:
        return f"Async{self._edward!r}"
