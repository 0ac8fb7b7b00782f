import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from edward.requests.answers import Ask
from tests.serving import running


@pytest.fixture
def told(tell):
    """Stores rows such as "2023-05-08 I ran" or "2023-05-08 @Ben I ran", each with its place as its id."""

    def event(place, row):
        at, text = row.strip().split(" ", 1)
        speaker, text = text[1:].split(" ", 1) if text.startswith("@") else ("user", text)
        return {"id": str(place), "at": at, "speaker": speaker, "text": text}

    return lambda rows: tell(*(event(place, row) for place, row in enumerate(rows.strip().splitlines())))


@pytest.fixture
def ask(brain, mind):
    return lambda question, **fields: brain.handle(Ask(mind=mind, question=question, **fields))


class StandIn(ThreadingHTTPServer):
    """Speaks OpenAI's streamed chat completions, and keeps what it is sent."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Completions)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reset()

    def reset(self):
        self.pieces, self.status, self.ending, self.requests = [], 200, "[DONE]", []


class Completions(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "key": self.headers["Authorization"], **body})
        self.send_response(self.server.status)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        deltas = [{"role": "assistant", "content": None}, *({"content": each} for each in self.server.pieces)]
        for data in filter(
            None, [*(json.dumps({"choices": [{"delta": d}]}) for d in deltas), self.server.ending]
        ):
            self.wfile.write(f"data: {data}\n\n".encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def model_server():
    with running(StandIn()) as server:
        yield server


@pytest.fixture
def model(model_server):
    model_server.reset()
    return model_server


@pytest.fixture(scope="session")
def writing_brain(open_brain, model_server):
    with open_brain(LLM_URL=model_server.url, LLM_MODEL="small", LLM_KEY="key-for-tests") as brain:
        yield brain
