"""The examples in the README and the manual run as written."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("page", "blocks"),
    [("README.md", slice(1)), ("docs/library.md", slice(None)), ("docs/agents.md", slice(None))],
)
def test_the_examples_print_what_they_say(page, blocks, client_env, mind, tmp_path):
    code = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[blocks])
    promised = re.findall(r"^ *print\(.*\)  # (.*)$", code, re.MULTILINE)
    own_minds = re.sub(r'(mind[=(]|Edward\()"', rf'\1"{mind}-', code)
    printed = subprocess.check_output(
        [sys.executable, "-c", own_minds], env=client_env, cwd=tmp_path, text=True
    )
    assert promised and all(each in printed for each in promised), printed
