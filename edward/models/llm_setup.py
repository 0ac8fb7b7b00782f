"""Finding a language model on this machine, fetching one, and saving the choice."""

import ipaddress
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2
from dotenv import set_key, unset_key

from edward.errors import BadInput
from edward.home import Home, write_private
from edward.models.files import download
from edward.runtime.downloads import Progress

SETTINGS = ("LLM_URL", "LLM_MODEL", "LLM_KEY", "LLM_FILE")
USUAL_ADDRESSES = {"http://127.0.0.1:11434": "Ollama", "http://127.0.0.1:1234": "LM Studio"}
DEFAULT_MODEL = "Qwen/Qwen3-4B-GGUF/Qwen3-4B-Q4_K_M.gguf"
DEFAULT_TERMS = "2.5 GB, Apache-2.0; it takes about 4 GB of memory while it runs"
_DEFAULT_REVISION = "bc640142c66e1fdd12af0bd68f40445458f3869b"
_HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)/((?:\w[\w.-]*/)*\w[\w.-]*\.gguf)")
_MODEL_NAME = re.compile(r"[\w .:/@+-]+")
_PASSED_OVER = re.compile(r"embed|bert|minilm|bge-|rerank|[-:]cloud$", re.IGNORECASE)
_PROBE_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Offer:
    server: str
    url: str
    model: str


def offers(address: str) -> list[Offer]:
    """The chat models that a server on loopback runs on this machine. No text of the user's is sent."""
    base = address.rstrip("/").removesuffix("/v1")
    if not is_loopback(base):
        raise BadInput("That is no http address on this machine; for another, set EDWARD_LLM_URL yourself.")
    if listed := _listed(f"{base}/api/tags", "models"):
        # Ollama lists its cloud models beside the local ones, and sends their prompts to its own servers.
        server, names = "Ollama", [each.get("name") for each in listed if not each.get("remote_host")]
    else:
        server = USUAL_ADDRESSES.get(base, "a server")
        names = [each.get("id") for each in _listed(f"{base}/v1/models", "data")]
    return [
        Offer(server, f"{base}/v1", name)
        for name in names
        if isinstance(name, str) and _MODEL_NAME.fullmatch(name) and not _PASSED_OVER.search(name)
    ]


def is_loopback(address: str) -> bool:
    try:
        host = httpx2.URL(address).host
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except (ValueError, httpx2.InvalidURL):
        return False


def shown_address(address: str) -> str:
    """An address without the password or the query, which may hold a key."""
    return re.sub(r"(?<=//)[^/]*@|\?.*", "", address)


def downloads_folder(cache: Path) -> Path:
    return cache / "language-models"


def weights_file(model: str, cache: Path) -> Path:
    """Where the weights are or will be, given their path or their name on the hub."""
    if (path := Path(model).expanduser()).is_file():
        return path.resolve()
    if not _HUB_NAME.fullmatch(model):
        raise BadInput(f"{model!r} is neither a file nor a name such as {DEFAULT_MODEL}.")
    return downloads_folder(cache) / model


def fetch_weights(model: str, cache: Path, progress: Progress) -> None:
    if not weights_file(model, cache).is_file() and (name := _HUB_NAME.fullmatch(model)):
        revision, step = _DEFAULT_REVISION if model == DEFAULT_MODEL else None, "downloading the model"
        download(name[1], revision, name[2], downloads_folder(cache) / name[1], progress, step)
        progress(step, 1)


def overriding() -> Iterator[str]:
    """The variables of the environment that would win over what is saved."""
    return (f"EDWARD_{name}" for name in SETTINGS if os.environ.get(f"EDWARD_{name}"))


def save(home: Home, chosen: Mapping[str, str]) -> None:
    """Puts `chosen` in place of the model's settings in the home's `.env`. Its other rows stay."""
    saved = home.saved_settings()
    if chosen and not home.env_file.exists():
        write_private(home.env_file, "")
    for name in SETTINGS:
        if name in chosen:
            set_key(home.env_file, f"EDWARD_{name}", chosen[name])
        elif f"EDWARD_{name}" in saved:
            unset_key(home.env_file, f"EDWARD_{name}")


def _listed(url: str, field: str) -> list[dict[str, Any]]:
    try:
        found = httpx2.get(url, timeout=_PROBE_SECONDS, trust_env=False).json()[field]
        return [each for each in found if isinstance(each, dict)]
    except (httpx2.HTTPError, ValueError, LookupError, TypeError):
        return []  # nothing listens there, or another kind of program does
