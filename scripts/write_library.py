"""Writes the library's methods and their argument types from the declared operations.

They are written out, not made at run time, so that they are typed and a client imports no pydantic.
"""

import re
import subprocess
import sys
from inspect import cleandoc
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from edward.requests import events, operations
from edward.requests.base import Period, Shape
from edward.requests.lines import Selection
from edward.requests.recall import Scope

LIBRARY = Path(__file__).parents[1] / "edward" / "library"
NOTICE = "scripts/write_library.py writes this file."
TIMES = ("at", "since", "until")
BASE = """
class Operations:
    def __init__(self, connection: Connection, mind: str) -> None:
        self._connection, self.mind = connection, mind

    def _send(self, route: str, arguments: dict[str, Any], *lists: str) -> Any:
        method, path = route.split()
        fields = request_fields(method, arguments, lists)
        return self._connection.call(method, path, {"mind": self.mind} | fields)
"""


def in_library() -> dict[str, type[Shape]]:
    """The operations that the library offers, by the name of their method."""
    return {shape.operation.library.split("(")[0]: shape for shape in operations() if shape.operation.library}


def type_of(name: str, hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return type_of(name, parts[0])
    if origin in (Union, UnionType):
        return " | ".join(type_of(name, part) for part in parts)
    if origin is Literal:
        return f"Literal{list(parts)!r}"
    if origin is list:
        inner = type_of(name, parts[0])
        return f"{inner} | Iterable[{inner}]"
    if origin is dict:
        return f"dict[{type_of('', parts[0])}, {type_of('', parts[1])}]"
    return "None" if hint is NoneType else "When" if name in TIMES else hint.__name__


def fields_of(shape: type[Shape]) -> dict[str, Any]:
    return {name: field for name, field in shape.model_fields.items() if name != "mind"}


def method(name: str, shape: type[Shape]) -> str:
    operation, fields = shape.operation, fields_of(shape)
    first = re.findall(r"\w+", operation.library)[1:]
    types = {field: type_of(field, fields[field].annotation) for field in fields}

    def parameter(field: str) -> str:
        if fields[field].is_required():
            return f"{field}: {types[field]}"
        default = () if fields[field].default_factory else fields[field].default
        return f"{field}: {types[field]} = {default!r}"

    rest = [parameter(field) for field in fields if field not in first]
    parameters = ", ".join(["self", *map(parameter, first), *(["*", *rest] if rest else [])])
    lists = "".join(f", {field!r}" for field in fields if "Iterable" in types[field])
    call = f"self._send({operation.route!r}, locals(){lists})"
    if "mind" not in shape.model_fields:
        call = f"self._connection.call{tuple(operation.route.split())}"
    mint = "        id = id or new_id()\n" * operation.mints_id
    reply = operation.reply.__name__
    doc = cleandoc(shape.__doc__).split("\n")[0]
    body = f'        """{doc}"""\n{mint}        return cast({reply}, {call})\n'
    return f"    def {name}({parameters}) -> {reply}:\n{body}"


def typed_dict(name: str, shape: type[Shape], without: str = "") -> str:
    types = {one: type_of(one, field.annotation) for one, field in fields_of(shape).items() if one != without}
    return f"class {name}(TypedDict, total=False):\n" + "".join(f"    {one}: {types[one]}\n" for one in types)


def formatted(file: str, doc: str, body: str) -> str:
    """Ruff drops the imports that are not needed."""
    replies = {shape.operation.reply for shape in in_library().values()}
    imports = [
        "from collections.abc import Iterable",
        "from typing import Any, Literal, Required, TypedDict, cast",
        "from edward.client.connection import Connection",
        "from edward.client.events import new_id",
        "from edward.library.sending import request_fields",
        *(f"from {reply.__module__} import {reply.__name__}" for reply in replies),
        "from edward.library.sending import When as When"
        if file == "shapes.py"
        else "from edward.library.shapes import GivenVad, When",
    ]
    source = "\n".join([f'"""{doc} {NOTICE}"""\n', *imports, body])
    for command in (["check", "--fix-only"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--quiet", "--stdin-filename", LIBRARY / file]
        source = subprocess.check_output(ruff, input=source, text=True)
    return source


def awaitable() -> str:
    own = re.findall(r"^    def (\w+)", (LIBRARY / "blocking.py").read_text(), re.MULTILINE)
    names = sorted(name for name in [*own, *in_library()] if name != "with_mind" and not name.startswith("_"))
    block = "".join(f"    {name} = _awaitable(Edward.{name})\n" for name in names)
    return re.sub(r"(    \w+ = _awaitable.*\n)+", block, (LIBRARY / "awaitable.py").read_text())


def current_files() -> dict[Path, str]:
    methods = "\n".join(method(name, shape) for name, shape in in_library().items())
    shapes = [
        typed_dict("GivenVad", events.GivenVad),
        typed_dict("About", events.Event, without="text"),
        "class Event(About, total=False):\n    text: Required[str]\n",
        *(typed_dict(shape.__name__, shape) for shape in (Period, Scope, Selection)),
    ]
    return {
        LIBRARY / "operations.py": formatted(
            "operations.py", "A method for each operation.", BASE + "\n" + methods
        ),
        LIBRARY / "shapes.py": formatted("shapes.py", "What the library's methods take.", "\n".join(shapes)),
        LIBRARY / "awaitable.py": awaitable(),
    }
