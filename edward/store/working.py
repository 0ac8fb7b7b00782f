"""Redis: each mind's published revision, mood, working memory and last snapshot.

Nothing here is needed to restore a mind. A missing key is filled again from Neo4j.
"""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import orjson
import redis
from redis.backoff import ConstantBackoff
from redis.retry import Retry

from edward.errors import BadInput, Unavailable
from edward.model import Head, Progress
from edward.runtime.addresses import Addresses

# Two daemons may publish out of order, so neither number ever goes down, and older state is ignored.
PUBLISH = """
local held = redis.call('HMGET', KEYS[1], 'revision', 'graph', 'lost')
if tonumber(ARGV[2]) >= (tonumber(held[1]) or 0) then
  redis.call('HSET', KEYS[1], 'revision', ARGV[2], unpack(ARGV, 4))
end
if tonumber(ARGV[3]) >= (tonumber(held[2]) or 0) then redis.call('HSET', KEYS[1], 'graph', ARGV[3]) end
redis.call('PUBLISH', ARGV[1], '{"revision":' .. ARGV[2] .. ',"graph":' .. ARGV[3] .. '}')
return tonumber(held[3]) or 0
"""
RETIRED_SECONDS = 24 * 3600
TOKEN_ERA = "edward:token-era"
TOKEN_ERA_SECONDS = 60


class WorkingMemory:
    def __init__(self, addresses: Addresses) -> None:
        # Edward's own Redis is restarted when it dies, so it is worth waiting for.
        retry = Retry(ConstantBackoff(0.2), retries=40 if addresses.own_store else 2)
        try:
            self.redis = redis.Redis.from_url(addresses.redis_url, retry=retry, socket_timeout=5)
        except ValueError:
            raise BadInput("EDWARD_REDIS_URL is not an address such as redis://localhost:6379.") from None
        self._publish = self.redis.register_script(PUBLISH)

    def ping(self) -> None:
        with redis_errors():
            self.redis.ping()

    def published(self, uid: str) -> tuple[int, int] | None:
        """A mind's revision and graph version, as last published."""
        with redis_errors():
            revision, graph = self.redis.hmget(key(uid), ["revision", "graph"])
        return None if revision is None or graph is None else (int(revision), int(graph))

    def publish(self, head: Head, progress: Progress, state: Mapping[str, Any]) -> None:
        fields = [part for name, value in state.items() for part in (name, orjson.dumps(value))]
        with redis_errors():
            arguments = [channel(head.name), head.revision, progress.version, *fields]
            # Noted only once it is done, so a delete that was cut off is cleared at the next publication.
            if self._publish([key(head.uid)], arguments) < head.lost:
                self._drop_words(head.uid)
                self.redis.hset(key(head.uid), "lost", head.lost)

    def read(self, uid: str, field: str) -> Any:
        with redis_errors():
            value = self.redis.hget(key(uid), field)
        return None if value is None else orjson.loads(value)

    def retire(self, head: Head) -> None:
        """Leaves only a last revision, which makes other daemons look the name up again."""
        with redis_errors():
            self._drop_words(head.uid)
            self.redis.delete(key(head.uid))
            self.publish(head, Progress(), {})
            self.redis.expire(key(head.uid), RETIRED_SECONDS)

    def token_era(self) -> bytes:
        """A random value that each revocation replaces. It also expires, in case a revocation was cut off."""
        fresh = secrets.token_bytes(8)
        with redis_errors():
            held = self.redis.set(TOKEN_ERA, fresh, ex=TOKEN_ERA_SECONDS, nx=True, get=True)
        return held if isinstance(held, bytes) else fresh

    def end_token_era(self) -> None:
        with redis_errors():
            self.redis.delete(TOKEN_ERA)

    def close(self) -> None:
        self.redis.close()

    def _drop_words(self, uid: str) -> None:
        """Deletes all that may quote a mind's lines: two fields, and the keys that begin with its own."""
        self.redis.hdel(key(uid), "snapshot", "working")
        if others := list(self.redis.scan_iter(f"{key(uid)}:*", count=10_000)):
            self.redis.delete(*others)


def key(uid: str) -> str:
    return f"edward:{uid}"


def channel(name: str) -> str:
    """Where a mind's changes are announced. It goes by name, so a listener outlives a reset."""
    return f"edward:events:{name}"


@contextmanager
def redis_errors() -> Iterator[None]:
    try:
        yield
    except redis.AuthenticationError:
        raise Unavailable("Redis refused the password; check EDWARD_REDIS_URL.") from None
    except (redis.ConnectionError, redis.TimeoutError):
        raise Unavailable(
            "Redis cannot be reached; check EDWARD_REDIS_URL if it is set, or run `edward doctor`."
        ) from None
    except redis.RedisError as error:
        raise Unavailable(
            f"Redis cannot be used ({type(error).__name__}); check your own, or run `edward restart`."
        ) from None
