"""The daemon's own memory."""

import ctypes


def return_free_memory() -> None:
    """Loading a model or a mind frees much that glibc would keep. Other C libraries have no such call."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
