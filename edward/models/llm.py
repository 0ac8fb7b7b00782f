"""The optional language model: any server that speaks OpenAI's chat completions, or Edward's own."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from email.utils import parsedate_to_datetime
from itertools import count
from pathlib import Path
from time import monotonic, sleep, time
from typing import Literal, Self, TypedDict

from edward.config import Settings
from edward.errors import Unavailable
from edward.home import Home
from edward.models.llm_replies import UNOPENED_END, answer, content
from edward.runtime.folders import llama_folder
from edward.runtime.llama import LLAMA, Llama, OnDemand

_BUSY = (429, 503)
_MOST_TRIES = 5
_FIRST_PAUSE_SECONDS = 0.5
# With no GPU, reading a long prompt can take minutes, during which the server is silent.
_OWN_TIMEOUT_SECONDS = 300


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class LanguageModel:
    """Every failure is `Unavailable`. Its message holds nothing that was sent, and not the address."""

    def __init__(self, settings: Settings, own: OnDemand | None = None) -> None:
        self._settings, self._own = settings, own
        self.name = settings.LLM_FILE.stem if own and settings.LLM_FILE else settings.LLM_MODEL or ""

    @classmethod
    def configured(cls, settings: Settings, home: Home | None = None) -> Self | None:
        """None if no model is set. Nothing starts until it is used; `close` stops what did."""
        if settings.LLM_URL:
            return cls(settings)
        if not (home and (weights := settings.LLM_FILE)):
            return None
        idle = settings.LLM_IDLE_SECONDS
        return cls(settings, OnDemand(lambda: _llama(home, weights.expanduser().resolve(), idle), idle))

    def close(self) -> None:
        if self._own:
            self._own.close()

    def complete(self, messages: Sequence[Message]) -> str:
        written = "".join(self._answer(messages))
        return "".join(answer(iter([written.rpartition(UNOPENED_END)[2]]))).strip()

    def stream(self, messages: Sequence[Message]) -> Iterator[str]:
        """The answer, piece by piece as it is written. If this raises, the pieces so far are void."""
        recent = ""
        for piece in self._answer(messages):
            recent = recent[-len(UNOPENED_END) :] + piece
            if UNOPENED_END in recent:
                raise Unavailable(
                    "The language model's server mixes reasoning into the answer; turn its reasoning off."
                )
            yield piece

    def _answer(self, messages: Sequence[Message]) -> Iterator[str]:
        with closing(self._events(messages)) as events:
            yield from answer(content(events))

    @contextmanager
    def _endpoint(self) -> Iterator[tuple[str, str | None, float]]:
        """The address, the key and the timeout."""
        settings = self._settings
        if self._own:
            chosen = "LLM_TIMEOUT" in settings.model_fields_set
            with self._own.running() as server:
                yield server.url, server.key, settings.LLM_TIMEOUT if chosen else _OWN_TIMEOUT_SECONDS
        elif not settings.LLM_MODEL:
            raise Unavailable("EDWARD_LLM_URL is set but EDWARD_LLM_MODEL is not.")
        else:
            key = settings.LLM_KEY.get_secret_value() if settings.LLM_KEY else None
            yield settings.LLM_URL or "", key, settings.LLM_TIMEOUT

    def _events(self, messages: Sequence[Message]) -> Generator[str, None, None]:
        import httpx2  # most minds never use a model, and these imports are slow
        from socksio import SOCKSError

        body = {"model": self.name, "messages": list(messages), "stream": True}
        with self._endpoint() as (address, key, timeout):
            try:
                yield from self._request(address, key, timeout, body)
            except httpx2.TimeoutException:
                raise Unavailable(f"The language model was silent for {timeout:g} seconds.") from None
            except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
                raise Unavailable(
                    "EDWARD_LLM_URL is not an address such as http://localhost:11434/v1."
                ) from None
            except (httpx2.ProxyError, SOCKSError):
                raise Unavailable("The proxy did not connect Edward to the language model.") from None
            except (httpx2.HTTPError, UnicodeError) as error:
                where = "that Edward runs" if self._own else "at EDWARD_LLM_URL"
                raise Unavailable(
                    f"The language model {where} cannot be used ({type(error).__name__})."
                ) from None

    def _request(self, address: str, key: str | None, timeout: float, body: object) -> Iterator[str]:
        import httpx2

        url = httpx2.URL(address)
        base = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        try:
            # A proxy named in the environment is for the internet; a local model's prompts stay local.
            client = httpx2.Client(timeout=timeout, trust_env=url.scheme == "https")
        except ValueError:
            raise Unavailable("A proxy variable holds no http, https or socks5 address.") from None
        url = url.copy_with(path=f"{base}/chat/completions")
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        deadline = monotonic() + timeout
        with client:
            for tries in count(1):
                with client.sse(url, method="POST", json=body, headers=headers) as events:
                    if events.response.is_success:
                        yield from (event.data for event in events if event.data)
                        return
                status = events.response.status_code
                pause = _pause(events.response.headers.get("Retry-After", ""), tries)
                if status not in _BUSY or tries == _MOST_TRIES or monotonic() + pause > deadline:
                    raise Unavailable(self._refusal(status))
                sleep(pause)

    def _refusal(self, status: int) -> str:
        if status in _BUSY:
            return f"The language model's server is busy or over its quota (status {status}); try later."
        if self._own:
            return f"llama.cpp answered with status {status}; the prompt may be too long for the model."
        check = "EDWARD_LLM_KEY" if status in (401, 403) else "EDWARD_LLM_URL and EDWARD_LLM_MODEL"
        return f"The language model's server answered with status {status}; check {check}."


def _llama(home: Home, weights: Path, idle_seconds: float) -> Llama:
    # A question must not set off a download of gigabytes.
    if not (weights.is_file() and LLAMA.is_installed(home.cache)):
        raise Unavailable("The language model's files are missing; run `edward llm setup`.")
    return Llama(llama_folder(home), LLAMA.folder(home.cache) / LLAMA.executable, weights, idle_seconds)


def _pause(retry_after: str, tries: int) -> float:
    """The seconds to wait. The header gives a number of them or a date; without it, each wait doubles."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time())
    return _FIRST_PAUSE_SECONDS * 2.0 ** (tries - 1)
