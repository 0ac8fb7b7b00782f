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
