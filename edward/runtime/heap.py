"""The daemon's own memory."""

import ctypes
import gc


def calm_garbage_collector() -> None:
    """The collector need never walk what exists by now, nor a mind's million small objects so often."""
    gc.freeze()
    gc.set_threshold(20_000)


def return_free_memory() -> None:
    """Loading a model or a mind frees much that glibc would keep. Other C libraries have no such call."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
