"""Events as a client makes them."""

import os
from typing import Any


def new_id() -> str:
    return os.urandom(8).hex()


def new_event(text: str, **fields: Any) -> dict[str, Any]:
    """An event with an id minted here, so that sending it twice stores it once."""
    return {"text": text, "id": new_id()} | {
        name: value for name, value in fields.items() if value is not None
    }
