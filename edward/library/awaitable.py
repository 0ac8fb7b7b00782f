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

    ingest = _awaitable(Edward.ingest)
    capture = _awaitable(Edward.capture)
    remember = _awaitable(Edward.remember)
    recall = _awaitable(Edward.recall)
    ask = _awaitable(Edward.ask)
    chat = _awaitable(Edward.chat)
    profile = _awaitable(Edward.profile)
    mood = _awaitable(Edward.mood)
    propose = _awaitable(Edward.propose)
    facts = _awaitable(Edward.facts)
    review = _awaitable(Edward.review)
    lines = _awaitable(Edward.lines)
    moments = _awaitable(Edward.moments)
    edit = _awaitable(Edward.edit)
    pin = _awaitable(Edward.pin)
    forget = _awaitable(Edward.forget)
    think = _awaitable(Edward.think)
    associations = _awaitable(Edward.associations)
    predict = _awaitable(Edward.predict)
    concepts = _awaitable(Edward.concepts)
    regions = _awaitable(Edward.regions)
    learn = _awaitable(Edward.learn)
    paths = _awaitable(Edward.paths)
    sleep = _awaitable(Edward.sleep)
    import_files = _awaitable(Edward.import_files)
    imports = _awaitable(Edward.imports)
    undo_import = _awaitable(Edward.undo_import)
    export = _awaitable(Edward.export)
    restore = _awaitable(Edward.restore)
    status = _awaitable(Edward.status)
    minds = _awaitable(Edward.minds)
    reset = _awaitable(Edward.reset)
    call = _awaitable(Edward.call)
    close = _awaitable(Edward.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        await self.close()

    def __repr__(self) -> str:
        return f"Async{self._edward!r}"
