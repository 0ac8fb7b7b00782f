"""The optional language model: any server that speaks OpenAI's chat completions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypedDict

import orjson

from edward.config import Settings
from edward.errors import Unavailable

# A model that loops would otherwise write until the client gives up.
LONGEST_REPLY = 32_000


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class LanguageModel:
    """Every failure is `Unavailable`. Its message holds nothing that was sent, and not the address."""

    settings: Settings

    @classmethod
    def configured(cls, settings: Settings) -> Self | None:
        return cls(settings) if settings.LLM_URL else None

    def complete(self, messages: Sequence[Message]) -> str:
        return "".join(self.stream(messages)).strip()

    def stream(self, messages: Sequence[Message]) -> Iterator[str]:
        """The reply, piece by piece as it is written."""
        length, blank = 0, True
        for piece in self._pieces(messages):
            length, blank = length + len(piece), blank and piece.isspace()
            if length > LONGEST_REPLY:
                raise Unavailable(f"The language model wrote more than {LONGEST_REPLY:,} characters.")
            yield piece
        if blank:
            raise Unavailable("The language model wrote nothing.")

    def _pieces(self, messages: Sequence[Message]) -> Iterator[str]:
        finished = False
        for data in self._events(messages):
            if data == "[DONE]":
                return
            try:
                for choice in orjson.loads(data)["choices"]:
                    finished = finished or bool(choice.get("finish_reason"))
                    if piece := choice.get("delta", {}).get("content"):
                        yield str(piece)
            except (ValueError, LookupError, TypeError, AttributeError):
                raise Unavailable("The language model's server sent an error in place of a reply.") from None
        if not finished:
            raise Unavailable("The language model's reply was cut off.")

    def _events(self, messages: Sequence[Message]) -> Iterator[str]:
        import httpx2  # most minds never use a model, and this import is slow

        settings = self.settings
        if not settings.LLM_MODEL:
            raise Unavailable("EDWARD_LLM_URL is set but EDWARD_LLM_MODEL is not.")
        body = {"model": settings.LLM_MODEL, "messages": list(messages), "stream": True}
        key = {"Authorization": f"Bearer {settings.LLM_KEY.get_secret_value()}"} if settings.LLM_KEY else {}
        try:
            url = httpx2.URL(settings.LLM_URL or "")
            base = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
            # A proxy named in the environment is for the internet; a local model's prompts stay local.
            remote = url.scheme == "https"
            with (
                httpx2.Client(timeout=settings.LLM_TIMEOUT, trust_env=remote, headers=key) as client,
                client.sse(
                    url.copy_with(path=f"{base}/chat/completions"), method="POST", json=body
                ) as events,
            ):
                if not events.response.is_success:
                    raise Unavailable(_refusal(events.response.status_code))
                yield from (event.data for event in events if event.data)
        except httpx2.TimeoutException:
            raise Unavailable(
                f"The language model was silent for {settings.LLM_TIMEOUT:g} seconds."
            ) from None
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
            raise Unavailable("EDWARD_LLM_URL is not an address such as http://localhost:11434/v1.") from None
        except (httpx2.HTTPError, UnicodeError) as error:
            raise Unavailable(
                f"The language model at EDWARD_LLM_URL cannot be used ({type(error).__name__})."
            ) from None


def _refusal(status: int) -> str:
    check = "EDWARD_LLM_KEY" if status in (401, 403) else "EDWARD_LLM_URL and EDWARD_LLM_MODEL"
    return f"The language model's server answered with status {status}; check {check}."
