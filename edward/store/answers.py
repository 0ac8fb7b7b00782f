"""Redis: the last answers given on the explorer page. Any delete clears them, with the mind's other keys."""

from collections.abc import Mapping
from typing import Any

import orjson

from edward.store.working import WorkingMemory, key, redis_errors

ANSWERS_KEPT = 30


def read_answers(working: WorkingMemory, uid: str) -> list[Any]:
    """The latest first."""
    with redis_errors():
        return [orjson.loads(answer) for answer in working.redis.lrange(_key(uid), 0, -1)]


def keep_answer(working: WorkingMemory, uid: str, answer: Mapping[str, Any], replacing: object) -> None:
    with redis_errors(), working.redis.pipeline() as changes:
        changes.lrem(_key(uid), 1, orjson.dumps(replacing).decode())
        changes.lpush(_key(uid), orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY))
        changes.ltrim(_key(uid), 0, ANSWERS_KEPT - 1)
        changes.execute()


def drop_answers(working: WorkingMemory, uid: str) -> None:
    with redis_errors():
        working.redis.delete(_key(uid))


def _key(uid: str) -> str:
    return f"{key(uid)}:answers"
