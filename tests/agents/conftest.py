import itertools
import json
import subprocess

import pytest


@pytest.fixture
def repository(tmp_path):
    def repository(name):
        folder = tmp_path / name
        subprocess.run(["git", "init", "-q", folder], check=True)
        return folder.resolve()

    return repository


@pytest.fixture
def texts(call):
    return lambda **fields: [
        line["text"] for line in call("GET /lines", oldest_first=True, **fields)["lines"]
    ]


@pytest.fixture
def turn(http, mind):
    def turn(text, session="one", speaker="user", **fields):
        body = {"mind": mind, "session": session, "speaker": speaker, "text": text, **fields}
        parts = [json.loads(row) for row in http.post("/hook/turn", json=body).iter_lines()]
        assert "stored" in parts[-1], parts
        return parts[0].get("context", "")

    return turn


@pytest.fixture
def play(turn):
    """Plays a new session, in which the user speaks first."""
    numbers = itertools.count()

    def play(*texts, project="/code/shop"):
        session = f"played {next(numbers)}"
        for text, speaker in zip(texts, itertools.cycle(["user", "assistant"])):
            turn(text, session, speaker, project=project)

    return play
