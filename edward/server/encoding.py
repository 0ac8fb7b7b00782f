"""A reply as JSON."""

import orjson


def to_json(reply: object) -> bytes:
    return orjson.dumps(reply, option=orjson.OPT_SERIALIZE_NUMPY)
