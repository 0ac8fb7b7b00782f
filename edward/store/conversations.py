"""Redis: what each conversation last asked about. It holds line ids and places, never text."""

from collections.abc import Sequence
from hashlib import blake2b

import orjson

from edward.store.working import WorkingMemory, key, redis_errors

KEPT_SECONDS = 3600


def read_subjects(working: WorkingMemory, uid: str, conversation: str) -> list[tuple[str, int, int]]:
    with redis_errors():
        held = working.redis.get(_key(uid, conversation))
    return [(line_id, start, end) for line_id, start, end in orjson.loads(held or "[]")]


def keep_subjects(
    working: WorkingMemory, uid: str, conversation: str, subjects: Sequence[tuple[str, int, int]]
) -> None:
    with redis_errors():
        working.redis.set(_key(uid, conversation), orjson.dumps(subjects), ex=KEPT_SECONDS)


def _key(uid: str, conversation: str) -> str:
    return f"{key(uid)}:conversation:{blake2b(conversation.encode(), digest_size=12).hexdigest()}"
