import pytest

from edward import Edward


@pytest.fixture
def memory(url, token, mind, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    with Edward(mind, url=url, token=token) as memory:
        yield memory


@pytest.fixture
def anyio_backend():
    return "asyncio"
