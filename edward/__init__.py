"""Edward: an episodic memory for one person and their agents."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from edward.errors import EdwardError
    from edward.library.awaitable import AsyncEdward
    from edward.library.blocking import Edward

__all__ = ["AsyncEdward", "Edward", "EdwardError"]

if not TYPE_CHECKING:
    # Every command imports this package, so the library is loaded only when it is asked for.
    def __getattr__(name: str) -> type:
        modules = {"AsyncEdward": "library.awaitable", "Edward": "library.blocking", "EdwardError": "errors"}
        if name not in modules:
            raise AttributeError(f"module 'edward' has no attribute {name!r}")
        return getattr(import_module(f"edward.{modules[name]}"), name)
