"""Listening for a mind's changes, which every daemon announces in Redis."""

from collections.abc import AsyncGenerator

from redis.asyncio import Redis

from edward.runtime.addresses import Addresses
from edward.store.working import channel, redis_errors

QUIET_SECONDS = 15


async def changes(addresses: Addresses, name: str) -> AsyncGenerator[bytes | None, None]:
    """Each announcement, as JSON. It gives None once it is listening, and again whenever all is quiet."""
    with redis_errors():
        async with Redis.from_url(addresses.redis_url) as redis, redis.pubsub() as listener:
            await listener.subscribe(channel(name))
            while True:
                message = await listener.get_message(timeout=QUIET_SECONDS)
                yield message["data"] if message and message["type"] == "message" else None
