"""Holds the catalogue's models: each is fetched and loaded when first needed, and unloaded when idle."""

import logging
import time
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock, Thread, Timer
from typing import Literal

from edward.config import Settings
from edward.errors import EdwardError, Unavailable
from edward.models.catalogue import Model
from edward.models.encoder import Encoder
from edward.models.files import converted_folder, prepare
from edward.runtime.downloads import Progress, unreported

log = logging.getLogger(__name__)

RETRY_SECONDS = 300
State = Literal["missing", "downloading", "ready", "loaded"]


@dataclass(slots=True)
class _Slot:
    lock: Lock = field(default_factory=Lock)
    encoder: Encoder | None = None
    used: float = 0.0
    fetching: bool = False
    share: float | None = None
    failure: str | None = None
    retry_at: float = 0.0


class ModelPool:
    """Safe to share between threads. Ask it for a model at each use: one that is kept is never unloaded."""

    def __init__(self, settings: Settings, cache: Path, progress: Progress = unreported) -> None:
        self._settings, self._cache, self._progress = settings, cache, progress
        self._slots: dict[Model, _Slot] = {}

    def get(self, model: Model) -> Encoder:
        """Waits for the download, if one is needed. After one that failed, it fails at once for a while."""
        slot = self._slot(model)
        if slot.failure and time.monotonic() < slot.retry_at and not self.is_fetched(model):
            raise Unavailable(slot.failure)
        folder = self.fetch(model) if slot.encoder is None else converted_folder(model, self._cache)
        with slot.lock:
            slot.used = time.monotonic()
            if slot.encoder is None:
                slot.encoder = Encoder(folder, model.tokenizer_file)
                self._unload_later(slot, self._settings.MODEL_IDLE_SECONDS)
            return slot.encoder

    def get_if_fetched(self, model: Model) -> Encoder | None:
        """Never waits for the network: a model that is not here is fetched in the background."""
        slot = self._slot(model)
        if slot.encoder or self.is_fetched(model):
            return self.get(model)
        if time.monotonic() >= slot.retry_at:
            self.fetch_in_background(model)
        return None

    def fetch_in_background(self, model: Model) -> None:
        slot = self._slot(model)
        if not slot.fetching and not self.is_fetched(model):
            slot.fetching = True
            Thread(target=self._fetch_or_log, args=[model], name="model download", daemon=True).start()

    def fetch(self, model: Model) -> Path:
        """Download and convert a model, unless that is done. It is not loaded."""
        slot = self._slot(model)

        def report(step: str, share: float | None) -> None:
            slot.share = share
            self._progress(step, share)

        slot.fetching = True
        try:
            folder = prepare(model, self._cache, self._settings.MODEL_DIR, report)
        except EdwardError as error:
            slot.failure = f"The {model.name} model, for {model.purpose}, is missing. {error}"
            slot.retry_at = time.monotonic() + RETRY_SECONDS
            raise Unavailable(slot.failure) from error
        finally:
            slot.fetching, slot.share = False, None
        slot.failure = None
        return folder

    def is_fetched(self, model: Model) -> bool:
        return converted_folder(model, self._cache).is_dir()

    def state(self, model: Model) -> State:
        slot = self._slot(model)
        if self.is_fetched(model):
            return "loaded" if slot.encoder else "ready"
        return "downloading" if slot.fetching else "missing"

    def share_downloaded(self, model: Model) -> float | None:
        return self._slot(model).share

    def why_missing(self, model: Model) -> str | None:
        """A sentence for the user, if the model has been asked for and is not here."""
        slot = self._slot(model)
        if self.state(model) == "downloading":
            done = f" ({slot.share:.0%} of {model.download_mb} MB)" if slot.share else ""
            return f"The {model.name} model, for {model.purpose}, is still being downloaded{done}."
        return None if self.is_fetched(model) else slot.failure

    def _slot(self, model: Model) -> _Slot:
        return self._slots.get(model) or self._slots.setdefault(model, _Slot())

    def _fetch_or_log(self, model: Model) -> None:
        try:
            self.fetch(model)
        except Unavailable as error:
            log.warning("%s", error)

    def _unload_later(self, slot: _Slot, seconds: float) -> None:
        timer = Timer(seconds, self._unload_if_idle, [slot])
        timer.daemon = True
        timer.start()

    def _unload_if_idle(self, slot: _Slot) -> None:
        with slot.lock:
            left = slot.used + self._settings.MODEL_IDLE_SECONDS - time.monotonic()
            if left > 0:
                self._unload_later(slot, left)
            else:
                slot.encoder = None
