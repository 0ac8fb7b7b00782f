"""Puts a model's files in the cache: downloaded or taken from a folder, and converted once."""

import functools
import io
import json
import os
import shutil
import zlib
from pathlib import Path
from typing import Any

from filelock import FileLock

from edward.errors import BadInput, Unavailable
from edward.models.catalogue import Model
from edward.runtime.downloads import Progress, check_certificate, unreported

CONFIG_FILE = "config.json"
TOKENIZER_CONFIG_FILE = "tokenizer_config.json"
BPE_FILE, MERGES_FILE = "vocab.json", "merges.txt"
_CHECKPOINT_FILE = "model.safetensors"
_GRAPH_VERSION = 2  # raise it when conversion gives another graph


def converted_folder(model: Model, cache: Path) -> Path:
    """It exists only once it is complete."""
    return cache / "models" / _folder_name(model)


@functools.cache
def _folder_name(model: Model) -> str:
    tuned = "".join(f"-{zlib.crc32(file.read_bytes()):08x}" for file in (model.tuning, model.branch) if file)
    return f"{model.repository.replace('/', '--')}-{model.revision[:8]}{tuned}-{_GRAPH_VERSION}"


def prepare(
    model: Model, cache: Path, checkpoints: Path | None = None, progress: Progress = unreported
) -> Path:
    """The folder of the converted model. A checkpoint in `checkpoints` is used in place of a download."""
    folder = converted_folder(model, cache)
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _build(model, folder, checkpoints, progress)
    except OSError as error:
        raise Unavailable(f"Edward could not save the {model.name} model in {folder}: {error}.") from error
    return folder


def _build(model: Model, folder: Path, checkpoints: Path | None, progress: Progress) -> None:
    small_files = [CONFIG_FILE, TOKENIZER_CONFIG_FILE, model.tokenizer_file]
    small_files += [MERGES_FILE] * (model.tokenizer_file == BPE_FILE)
    downloads, staged = Path(f"{folder}.download"), Path(f"{folder}.new")
    source = checkpoints / model.repository.rpartition("/")[2] if checkpoints else downloads
    if source == downloads or not source.is_dir():
        source, step = downloads, f"downloading the {model.name} model ({model.download_mb} MB)"
        for file in small_files:
            download(model.repository, model.revision, file, source)
        try:
            download(model.repository, model.revision, _CHECKPOINT_FILE, source, progress, step)
        finally:
            progress(step, 1)
    for file in (*small_files, _CHECKPOINT_FILE):
        if not (source / file).is_file():
            raise BadInput(f"The model's folder {source} has no {file}.")

    from safetensors import SafetensorError

    from edward.models.conversion import convert

    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir()
    for file in small_files:
        shutil.copyfile(source / file, staged / file)
    try:
        config = json.loads((source / CONFIG_FILE).read_bytes())
        convert(source / _CHECKPOINT_FILE, config, model, staged)
    except (SafetensorError, KeyError, ValueError) as error:
        raise BadInput(
            f"The checkpoint in {source} cannot be read ({error}); delete or replace it."
        ) from error
    staged.rename(folder)
    shutil.rmtree(downloads, ignore_errors=True)


def download(
    repository: str,
    revision: str | None,
    file: str,
    folder: Path,
    progress: Progress = unreported,
    step: str = "",
) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        """The hub's client reports progress only to a tqdm bar. This one passes it on and draws nothing."""

        def __init__(self, *given: Any, **options: Any) -> None:
            super().__init__(
                *given, **options | {"file": io.StringIO(), "disable": False, "mininterval": 0.3}
            )

        def display(self, *given: Any, **options: Any) -> None:
            progress(step, min(self.n / self.total, 0.99) if self.total else None)

    try:
        hf_hub_download(repository, file, revision=revision, local_dir=folder, tqdm_class=Bar)
    except Exception as error:  # the hub's client passes on the errors of several transports
        check_certificate(f"the model {repository}", error)
        raise Unavailable(
            f"Edward could not download {file} of the model {repository} ({type(error).__name__}); "
            "check the network and the model's name."
        ) from error
