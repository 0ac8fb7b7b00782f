"""Listing and fetching the models."""

from edward.errors import NotFound
from edward.models.catalogue import CATALOGUE, Model
from edward.models.pool import ModelPool
from edward.replies.models import ModelList, ModelReply
from edward.requests.models import FetchModels, ListModels


class ModelService:
    def __init__(self, pool: ModelPool) -> None:
        self._pool = pool

    def list(self, request: ListModels) -> ModelList:
        return {"models": [self._reply(model) for model in CATALOGUE]}

    def fetch(self, request: FetchModels) -> ModelList:
        known = {model.name: model for model in CATALOGUE}
        if unknown := [name for name in request.names if name not in known]:
            raise NotFound(f"There is no model named {unknown[0]!r}; there are {', '.join(known)}.")
        models = [known[name] for name in request.names or known]
        for model in models:
            self._pool.fetch_in_background(model)
        return {"models": [self._reply(model) for model in models]}

    def _reply(self, model: Model) -> ModelReply:
        state = self._pool.state(model)
        return {
            "name": model.name,
            "purpose": model.purpose,
            "repository": model.repository,
            "revision": model.revision,
            "licence": model.licence,
            "download_mb": model.download_mb,
            "state": state,
            "progress": self._pool.share_downloaded(model),
            "problem": self._pool.why_missing(model) if state == "missing" else None,
        }
