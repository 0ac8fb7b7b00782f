"""Redis: what askers last asked. Any delete clears it, with the mind's other keys.

Each key names its asker, so that no token sees or changes what another asked.
"""

from collections.abc import Sequence
from hashlib import blake2b

import orjson

from edward.replies.kept_answers import KeptAnswer
from edward.store.working import WorkingMemory, key, redis_errors

ANSWERS_KEPT = 30
CONVERSATION_SECONDS = 3600


class KeptAnswerList:
    """The last answers given on the explorer page."""

    def __init__(self, working: WorkingMemory, uid: str, asker: Sequence[str | None]) -> None:
        self._redis, self._key = working.redis, _key(uid, "answers", asker)

    def read(self) -> list[KeptAnswer]:
        """The latest first."""
        with redis_errors():
            return [orjson.loads(answer) for answer in self._redis.lrange(self._key, 0, -1)]

    def add(self, answer: KeptAnswer, replacing: KeptAnswer | None) -> None:
        with redis_errors(), self._redis.pipeline() as changes:
            changes.lrem(self._key, 1, orjson.dumps(replacing).decode())
            changes.lpush(self._key, orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY))
            changes.ltrim(self._key, 0, ANSWERS_KEPT - 1)
            changes.execute()

    def clear(self) -> None:
        with redis_errors():
            self._redis.delete(self._key)


class Conversation:
    """What a conversation last asked about, as line ids and places in their text."""

    def __init__(self, working: WorkingMemory, uid: str, asker: Sequence[str | None]) -> None:
        self._redis, self._key = working.redis, _key(uid, "conversation", asker)

    def read(self) -> list[tuple[str, int, int]]:
        with redis_errors():
            held = self._redis.get(self._key)
        return [(line_id, start, end) for line_id, start, end in orjson.loads(held or "[]")]

    def write(self, subjects: Sequence[tuple[str, int, int]]) -> None:
        with redis_errors():
            self._redis.set(self._key, orjson.dumps(subjects), ex=CONVERSATION_SECONDS)


def _key(uid: str, kind: str, asker: Sequence[str | None]) -> str:
    return f"{key(uid)}:{kind}:{blake2b(orjson.dumps(asker), digest_size=12).hexdigest()}"
