"""The arguments of the library's methods, as fields of a request."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from edward.errors import BadInput

When = datetime | date | str
"""A datetime with no zone is in this machine's. A string is ISO 8601."""


def listed(names: str | Iterable[str]) -> list[str]:
    """A lone string is one name, and not its letters."""
    return [names] if isinstance(names, str) else list(names)


def request_fields(method: str, arguments: dict[str, Any], lists: Iterable[str]) -> dict[str, Any]:
    """`arguments` are a method's, with its `self`. Those named in `lists` are sent as lists."""
    fields = sendable({name: value for name, value in arguments.items() if name != "self"})
    for name in fields.keys() & lists:
        fields[name] = listed(fields[name])
        if method == "GET" and not fields[name]:
            raise BadInput(
                f"{name} is empty."
            )  # A query string cannot carry it, so it would pick everything.
    return fields


def sendable(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields that are given, with times in ISO 8601."""
    return {name: _iso(value) for name, value in fields.items() if value is not None}


def _iso(value: Any) -> Any:
    if isinstance(value, datetime) and value.utcoffset() is None:
        value = value.astimezone()  # The daemon may run in another zone.
    return value.isoformat() if isinstance(value, date) else value
