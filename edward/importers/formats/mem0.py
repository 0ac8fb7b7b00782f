"""What mem0's `get_all` returns."""

from collections.abc import Iterator

from edward.errors import BadInput
from edward.importers.document import HEAD_BYTES, Document
from edward.importers.entries import Event, Item, LeftOut, Note, Options, Reason, Record, attempt
from edward.importers.identity import stable_id
from edward.importers.records import tags_in
from edward.importers.times import Clock

NAME = "mem0"

_LISTS = ("results.item", "memories.item", "item")


def recognises(document: Document, options: Options) -> bool:
    return _list_in(document) is not None


def read(document: Document, options: Options) -> Iterator[Item]:
    path = _list_in(document) or ""
    users = {_user(record) for record in document.json_items(path)} - {None}
    chosen = _one_user({str(user) for user in users} | document.owners, options)
    document.owners.update(filter(None, [chosen]))
    if others := sorted(str(user) for user in users if user != chosen):
        yield Note(f"{document.name}: the memories of {_some(others)} were left out.")
    clock = Clock(options)
    for number, record in enumerate(document.json_items(path), 1):
        if _user(record) in (None, chosen):
            yield from attempt(document.place("memory", number), _event, record, clock)
        else:
            yield LeftOut(document.place("memory", number), Reason.OTHER_USER)
    # Looking for the word is far quicker than parsing the file a third time.
    if any('"next"' in piece for piece in _pieces(document)) and any(document.json_items("next")):
        yield Note(
            f"{document.name} is one page of a longer list; fetch the other pages and import them too."
        )


def _pieces(document: Document) -> Iterator[str]:
    """The file's text, in pieces that overlap by a word."""
    with document.text() as text:
        piece = ""
        while more := text.read(HEAD_BYTES):
            yield (piece := piece[-10:] + more)


def _list_in(document: Document) -> str | None:
    return next((path for path in _LISTS if {f"{path}.memory", f"{path}.id"} <= document.shape), None)


def _user(record: object) -> str | None:
    return str(record["user_id"]) if isinstance(record, dict) and record.get("user_id") else None


def _one_user(users: set[str], options: Options) -> str | None:
    if len(users) <= 1:
        return next(iter(users), None)
    named = [user for user in users if user.casefold() in {name.casefold() for name in options.me}]
    if len(named) != 1:
        raise BadInput(
            f"These are the memories of several users ({_some(sorted(users))}), which one mind must not mix; "
            "import each with --me USER --mind NAME."
        )
    return named[0]


def _some(users: list[str]) -> str:
    return ", ".join(users[:10]) + (f" and {len(users) - 10} more" if len(users) > 10 else "")


def _event(record: Record, clock: Clock) -> Event:
    own = {key: record.get(key) for key in ("user_id", "agent_id", "updated_at")}
    return {
        "id": stable_id(NAME, record["id"]),
        "text": record["memory"] or "",
        "at": clock.at(record.get("created_at")),
        "episode": record.get("run_id"),
        "source": NAME,
        "metadata": {"tags": tags_in(record.get("categories"))} | (record.get("metadata") or {}) | own,
        "revise": True,
    }
